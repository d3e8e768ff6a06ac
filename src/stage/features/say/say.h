/// Lines of dialogue on the scene's clock.
#pragma once

#include "stage/stage.h"

namespace hitmark {

struct SpokenLine {
    Uid element = 0;
    std::string id;          ///< May be empty.
    std::size_t speaker = 0; ///< An actor.
    std::optional<std::size_t> listener;
    std::string text;
    double start = 0;
    double end = 0;
};

/// In the order in which they start.
std::vector<SpokenLine> linesOf(const Stage& stage);

} // namespace hitmark
