/// Whom a line is said to where it does not say.
#pragma once

#include <utility>
#include <vector>

namespace hitmark {

/// Gives each line that has no `listener`, unless it `isAddressed`, whoever else spoke last or else speaks next. A
/// `speaker` or a `listener` of 0, or an empty one, is nobody.
template <class Line>
void inferListeners(std::vector<Line>& lines) {
    using Person = decltype(Line::speaker);
    const auto lookBack = [](auto first, const auto& end) {
        Person last{};
        Person other{};
        for (; first != end; ++first) {
            if (first->speaker != last && first->speaker != Person()) {
                other = std::exchange(last, first->speaker);
            }
            if (!first->isAddressed && first->listener == Person()) {
                first->listener = other;
            }
        }
    };
    lookBack(lines.begin(), lines.end());
    lookBack(lines.rbegin(), lines.rend());
}

} // namespace hitmark
