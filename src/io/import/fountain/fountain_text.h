/// The part of Fountain's markup that lies within and across lines: notes, the boneyard and emphasis.
#pragma once

#include "base/diagnostic.h"

#include <string_view>

namespace hitmark {

struct FountainLine {
    std::string text;
    int number = 0;
    bool followsOmission = false; ///< A note or a boneyard was all of the line before it.
};

/// Without notes and boneyards. One that is never closed stays as text, with a warning.
std::vector<FountainLine> visibleLinesOf(std::string_view script, Diagnostics& warnings);

/// Without the `*` and `_` that pair up, or the backslashes that escape them.
std::string withoutEmphasis(std::string_view line);

} // namespace hitmark
