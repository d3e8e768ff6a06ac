/// Numbers as text, the same in every locale.
#pragma once

#include "base/math.h"
#include "base/result.h"

#include <functional>
#include <string_view>
#include <vector>

namespace hitmark {

/// Refuses NaN, infinities and trailing junk.
Result<double> parseNumber(std::string_view text);

/// Separated by spaces or commas. Refuses what may be decimal commas, such as `1,5 2`.
Result<std::vector<double>>
parseNumbers(std::string_view text, const std::function<Result<double>(std::string_view)>& parseEach = parseNumber);

/// The fewest digits that read back exactly.
std::string formatNumber(double value);
std::string formatVector(const Vec3& vector);

double roundTo(double value, int decimals);
Vec3 roundTo(const Vec3& vector, int decimals);

} // namespace hitmark
