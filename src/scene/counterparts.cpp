#include "scene/counterparts.h"

#include <map>

namespace hitmark {

namespace {

/// Pairs the children of two counterparts.
class ChildPairing {
public:
    ChildPairing(const Element& own, const Element& other)
        : m_own(own.children), m_others(other.children), m_found(m_own.size()), m_isTaken(m_others.size()) {
        const auto named = [](const Element& child) { return child.has(prop::id); };
        const auto unnamed = [](const Element& child) { return !child.has(prop::id); };
        pairBy(&Element::id, named);
        pairBy(&Element::uid, [](const Element& /*child*/) { return true; });
        pairBy(&Element::id, unnamed);
    }

    /// Null if it has none.
    const ElementPtr& counterpartOf(std::size_t child) const { return m_found[child]; }

private:
    /// Among those that are still unpaired. Those with equal keys pair off in order.
    template <class Key, class Filter>
    void pairBy(const Key& key, const Filter& counts) {
        const auto keyOf = [&](const Element& child) { return std::pair(child.kind, std::invoke(key, child)); };
        std::map<decltype(keyOf(Element())), std::vector<std::size_t>> waiting;
        for (std::size_t i = m_others.size(); i-- > 0;) {
            if (!m_isTaken[i] && counts(*m_others[i])) {
                waiting[keyOf(*m_others[i])].push_back(i);
            }
        }
        for (std::size_t i = 0; i < m_own.size(); ++i) {
            const auto match = !m_found[i] && counts(*m_own[i]) ? waiting.find(keyOf(*m_own[i])) : waiting.end();
            if (match != waiting.end() && !match->second.empty()) {
                m_found[i] = m_others[match->second.back()];
                m_isTaken[match->second.back()] = true;
                match->second.pop_back();
            }
        }
    }

    const std::vector<ElementPtr>& m_own;
    const std::vector<ElementPtr>& m_others;
    std::vector<ElementPtr> m_found;
    std::vector<bool> m_isTaken;
};

Element underUidsOf(Element element, const Element& counterpart) {
    element.uid = counterpart.uid;
    const ChildPairing pairing(element, counterpart);
    for (std::size_t i = 0; i < element.children.size(); ++i) {
        ElementPtr& child = element.children[i];
        // One with no counterpart gets a new uid, since its own may now be another's.
        if (const ElementPtr& other = pairing.counterpartOf(i); other != child) {
            child = (other ? underUidsOf(*child, *other) : underUidsOf(*child, Element::make(child->kind))).share();
        }
    }
    return element;
}

} // namespace

Scene withUidsOf(const Scene& scene, const Scene& other) {
    if (&scene.root() == &other.root()) {
        return scene;
    }
    Element document = scene.document();
    *std::ranges::find(document.children, Kind(kinds::scene), &Element::kind) =
        underUidsOf(scene.root(), other.root()).share();
    return Scene(document.share());
}

} // namespace hitmark
