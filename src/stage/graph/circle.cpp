#include "stage/graph/circle.h"

#include "base/contract.h"

namespace hitmark {

std::string nameCircle(std::span<const std::string> names) {
    HITMARK_ASSERT(!names.empty());
    constexpr std::size_t mostNamed = 20;
    std::string chain;
    for (const std::string& name : names.first(std::min(names.size(), mostNamed))) {
        chain += name + " -> ";
    }
    if (names.size() > mostNamed) {
        chain += "... -> ";
    }
    return chain + names.front();
}

} // namespace hitmark
