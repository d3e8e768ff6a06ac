/// Sums that are typed in place of a number.
#pragma once

#include "base/result.h"

#include <string_view>

namespace hitmark {

/// Of quantities in `unit`, with `+ - * /` and brackets: `0.1+1.5`, `(2m - 30cm) / 2`. Frames count at `fps`.
Result<double> evaluateSum(std::string_view text, std::string_view unit, double fps);

} // namespace hitmark
