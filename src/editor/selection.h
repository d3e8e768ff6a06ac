/// What the user has selected.
#pragma once

#include "scene/scene.h"

#include <QObject>

namespace hitmark {

/// The chosen elements, and perhaps one bone of the chosen actor.
class Selection : public QObject {
    Q_OBJECT

public:
    const UidSet& elements() const { return m_elements; }
    bool contains(Uid element) const { return m_elements.contains(element); }
    /// The one chosen last, which the inspector shows; 0 if there is none.
    Uid primary() const { return m_primary; }
    const std::string& bone() const { return m_bone; }

    /// Of the crowd that is the primary selection.
    const std::optional<std::size_t>& agent() const { return m_agent; }

    void selectAgent(std::size_t agent) {
        m_agent = agent;
        emit changed();
    }
    void select(Uid element, const std::string& bone = {});
    void set(UidSet elements, Uid primary = 0);
    void toggle(Uid element);
    /// What a click does: with `extend` it toggles, and otherwise it keeps a selection that it falls inside.
    void click(Uid element, bool extend);
    void clear() { set({}); }
    /// Drops what is no longer in the scene.
    void prune(const Scene& scene);

signals:
    void changed();

private:
    void assign(UidSet elements, Uid primary, const std::string& bone);

    UidSet m_elements;
    Uid m_primary = 0;
    std::string m_bone;
    std::optional<std::size_t> m_agent;
};

} // namespace hitmark
