/// A shot: a cut to a camera.
#pragma once

#include "base/diagnostic.h"

namespace hitmark {

/// Lasts until the next one.
struct Shot {
    Uid element = 0;
    std::size_t camera = 0; ///< An actor.
    double start = 0;
    std::string name; ///< Never empty.
    std::string note;
    std::vector<std::size_t> subjects;
};

} // namespace hitmark
