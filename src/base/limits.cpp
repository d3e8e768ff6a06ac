#include "base/limits.h"

#include "base/result.h"

#include <fmt/format.h>

namespace hitmark::limits {

std::string tooMany(std::size_t limit, std::string_view things) {
    std::string digits = std::to_string(limit);
    for (std::size_t end = digits.size(); end > 3; end -= 3) {
        digits.insert(end - 3, 1, ',');
    }
    return fmt::format("there are more than {} {}, which is the limit", digits, things);
}

void require(std::size_t count, std::size_t limit, std::string_view things, int line) {
    if (count > limit) {
        throw FileError(tooMany(limit, things), line);
    }
}

} // namespace hitmark::limits
