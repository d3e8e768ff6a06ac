/// Colours as the web writes them.
#pragma once

#include "base/math.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hitmark {

/// sRGB from 0 to 1, of `#rrggbb`, `#rgb` or one of CSS's names in any letter case.
std::optional<Vec3> parseWebColor(std::string_view text);
std::vector<std::string> webColorNames();

} // namespace hitmark
