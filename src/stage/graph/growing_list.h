/// An immutable list for a chain of nodes that each add one item, which as vectors would take quadratic time.
#pragma once

#include <memory>
#include <span>
#include <vector>

namespace hitmark {

/// A longer list shares the items of the one that it grew from. Other threads may read while one thread grows it, since
/// items never move or change once they are in.
template <class T>
class GrowingList {
public:
    std::span<const T> items() const { return m_items; }

    [[nodiscard]] GrowingList with(T item) const {
        GrowingList longer = *this;
        const bool hasRoomAtEnd =
            m_storage && m_storage->size() == m_items.size() && m_storage->size() < m_storage->capacity();
        if (!hasRoomAtEnd) {
            longer.m_storage = std::make_shared<std::vector<T>>();
            longer.m_storage->reserve(2 * m_items.size() + 1);
            longer.m_storage->assign(m_items.begin(), m_items.end());
        }
        longer.m_storage->push_back(std::move(item));
        longer.m_items = *longer.m_storage;
        return longer;
    }

private:
    std::shared_ptr<std::vector<T>> m_storage;
    std::span<const T> m_items;
};

} // namespace hitmark
