/// Lines of dialogue on the scene's clock.
#pragma once

#include "stage/stage.h"

namespace hitmark {

struct SpokenLine {
    Uid element = 0;
    std::string id;          ///< May be empty.
    std::size_t speaker = 0; ///< An actor.
    std::string speakerName; ///< Its `name`, or else its id.
    /// Its `to`, or else whoever else spoke last or speaks next.
    std::optional<std::size_t> listener;
    std::string text;
    double start = 0;
    double end = 0;
    std::string voice; ///< The scratch voice's name, or `none`. Empty for a recording.
};

/// In the order in which they start. A line whose speaker is not known is left out.
std::vector<SpokenLine> linesOf(const Stage& stage);

/// Nothing if no line has that id.
std::optional<TimeSpan> spanOfLine(const Stage& stage, std::string_view id);

} // namespace hitmark
