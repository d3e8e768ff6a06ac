/// A shot: a cut to a camera.
#pragma once

#include "base/diagnostic.h"

namespace hitmark {

/// Lasts until the next one.
struct Shot {
    /// One element makes several if it cuts away to a reaction.
    enum class Piece { Written, Reaction, Return };
    struct Reaction {
        std::size_t camera = 0;
        std::string name;

        bool operator==(const Reaction&) const = default;
    };

    Uid element = 0;
    std::size_t camera = 0; ///< An actor.
    double start = 0;
    std::string name; ///< Never empty.
    std::string note;
    std::vector<std::size_t> subjects;
    bool mustBeOnTime = false; ///< Its start is tied to that of a line, or to a beat.
    std::optional<double> shortest;
    std::optional<Reaction> reaction;
    Piece piece = Piece::Written;

    bool isWritten() const { return piece == Piece::Written; }
    bool operator==(const Shot&) const = default;
};

} // namespace hitmark
