/// A look-up from a time to the key, arc or span that it falls in.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

namespace hitmark {

/// Finds a time among sorted ones. Even slices of their range point into them, so a search has few left to try.
class TimeIndex {
public:
    TimeIndex() = default;
    /// `timeOf` reads the time of each of `items`, which are in time order.
    template <class Item, class Projection = std::identity>
    explicit TimeIndex(const std::vector<Item>& items, Projection timeOf = {}) {
        m_times.reserve(items.size());
        for (const Item& item : items) {
            m_times.push_back(std::invoke(timeOf, item));
        }
        slice();
    }

    const std::vector<double>& times() const { return m_times; }

    /// The last at or before `time`, or 0 if there is none. Needs at least one time.
    std::size_t lastBy(double time) const {
        const std::size_t slice = sliceOf(time);
        std::size_t found = m_starts[slice];
        std::size_t last = m_starts[slice + 1];
        // Most slices hold one time or none, and take no branch that could be mispredicted.
        while (last - found > 1) {
            const std::size_t middle = (found + last) / 2;
            (m_times[middle] <= time ? found : last) = middle;
        }
        return found + (last - found) * static_cast<std::size_t>(m_times[last] <= time);
    }

private:
    static constexpr std::size_t slicesPerTime = 2;

    void slice();
    std::size_t sliceOf(double time) const {
        const double place = (time - m_first) * m_slicesPerSecond;
        return place > 0 ? static_cast<std::uint32_t>(std::min(place, m_lastSlice)) : 0;
    }

    std::vector<double> m_times;
    std::vector<std::uint32_t> m_starts; ///< The last time before each slice, and then the last of all.
    double m_first = 0;
    double m_slicesPerSecond = 0;
    double m_lastSlice = 0;
};

} // namespace hitmark
