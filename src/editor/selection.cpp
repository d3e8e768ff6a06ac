#include "editor/selection.h"

namespace hitmark {

void Selection::select(Uid element, const std::string& bone) {
    assign({element}, element, bone);
}

void Selection::set(UidSet elements, Uid primary) {
    assign(std::move(elements), primary, {});
}

void Selection::toggle(Uid element) {
    UidSet toggled = m_elements;
    if (toggled.erase(element) == 0) {
        toggled.insert(element);
    }
    set(std::move(toggled), element);
}

void Selection::click(Uid element, bool extend) {
    if (extend) {
        toggle(element);
    } else {
        set(contains(element) ? m_elements : UidSet{element}, element);
    }
}

void Selection::prune(const Scene& scene) {
    UidSet kept;
    scene.visit(m_elements, [&](const Element& element, const Element& /*top*/) { kept.insert(element.uid); });
    const bool keepsBone = kept.contains(m_primary);
    assign(std::move(kept), m_primary, keepsBone ? m_bone : "");
}

void Selection::assign(UidSet elements, Uid primary, const std::string& bone) {
    if (!elements.contains(primary)) {
        primary = elements.empty() ? 0 : *elements.rbegin();
    }
    if (elements != m_elements || primary != m_primary || bone != m_bone) {
        m_elements = std::move(elements);
        if (primary != m_primary) {
            m_agent.reset();
        }
        m_primary = primary;
        m_bone = bone;
        emit changed();
    }
}

} // namespace hitmark
