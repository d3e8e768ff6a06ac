/// How a kind of element is described. The reader, the checks, the inspector and the XSD all work from these
/// descriptions. Each feature declares its own kinds; only the scene itself is declared here.
#pragma once

#include "base/diagnostic.h"
#include "scene/properties.h"

#include <algorithm>
#include <span>

namespace hitmark {

struct Element;

inline constexpr int formatVersion = 1;

/// The most of something that one scene may hold. Kinds with the same `things` are counted together.
struct SizeLimit {
    std::size_t most = 0;
    std::string_view things;
    const Property<double>* countedBy = nullptr; ///< Without it, each element counts as one.
};

/// One kind of element. There is one of each, so it is compared by address and cannot be copied.
struct ElementInfo {
    struct Unique {
        constexpr Unique() = default;
        Unique(const Unique&) = delete;
    };

    std::string_view tag; ///< Empty for what the format does not define, such as a comment.
    std::string_view label;
    /// In the order in which they are written. One with no label has no row of its own in the inspector.
    std::initializer_list<const PropertyInfo*> attributes;

    /// Either side may say that one holds the other, so that a new kind needs no change to an older one.
    std::initializer_list<const ElementInfo*> parents;
    std::initializer_list<const ElementInfo*> children;
    const ElementInfo* sharesChildrenOf = nullptr;
    /// Its children stand in the scene in their own right, as the root's do: their ids are the scene's.
    bool holdsThings = false;

    const ElementInfo* base = nullptr; ///< What it also is, as a camera is an actor.
    bool single = false;               ///< A parent may hold only one.
    bool leads = false;                ///< The first is added before its parent's other children.
    SizeLimit limit;
    /// Reports attributes that are each right, but wrong together.
    void (*check)(const Element& element, Diagnostics& found) = nullptr;
    /// For a kind that takes more than `attributes`, from other features.
    std::span<const PropertyInfo* const> (*allAttributes)() = nullptr;
    Unique unique{};

    bool isInFormat() const { return !tag.empty(); }
    std::span<const PropertyInfo* const> properties() const;
    /// Ignores letter case. Null if there is none.
    const PropertyInfo* property(std::string_view name) const;
    bool has(const PropertyInfo& property) const { return std::ranges::count(properties(), &property) > 0; }
    bool holds(const ElementInfo& child) const;

    bool operator==(const ElementInfo& other) const { return this == &other; }
};

namespace kinds {

// What a file holds besides the format's elements, kept so that a save loses nothing.
inline constexpr ElementInfo document{.label = "Document"};
inline constexpr ElementInfo unknown{.label = "Unknown"};
inline constexpr ElementInfo comment{.label = "Comment"};
inline constexpr ElementInfo text{.label = "Text"};
/// A declaration or a doctype.
inline constexpr ElementInfo verbatim{.label = "Verbatim"};

inline constexpr ElementInfo scene{
    .tag = "scene",
    .label = "Scene",
    .attributes = {&prop::version, &prop::fps, &prop::duration, &prop::aspect},
    .parents = {&document},
    .holdsThings = true,
};

} // namespace kinds

/// Which kind an element is: a reference to its description that can be copied and assigned.
class Kind {
public:
    constexpr Kind(const ElementInfo& info = kinds::unknown) : m_info(&info) {}

    const ElementInfo& operator*() const { return *m_info; }
    const ElementInfo* operator->() const { return m_info; }

    friend bool operator==(const Kind&, const Kind&) = default;
    friend bool operator==(const Kind& kind, const ElementInfo& info) { return kind.m_info == &info; }
    /// In no order that means anything, for use as a key.
    friend std::strong_ordering operator<=>(const Kind& a, const Kind& b) {
        return std::compare_three_way()(a.m_info, b.m_info);
    }

private:
    const ElementInfo* m_info;
};

inline bool isKindOf(Kind kind, Kind wanted) {
    return kind == wanted || kind->base == &*wanted;
}

} // namespace hitmark
