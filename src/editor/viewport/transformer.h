/// Moves, turns and scales the selection.
#pragma once

#include "editor/viewport/handles.h"

namespace hitmark {

/// The selection as it was when a drag began, and the scenes that transforming it gives. What is under a selected
/// thing, or rides on one, is left to follow it.
class Transformer {
public:
    Transformer(Editor& editor, const Vec3& pivot);

    Scene moved(const Vec3& by) const;
    /// How far a free drag gets, since one piece of furniture stops at walls.
    Vec3 stoppedAtWalls(const Vec3& by) const;
    /// One thing turns where it stands, and several about the pivot.
    Scene turned(const Quat& by);
    Scene scaled(const Vec3& by) const;

private:
    struct Item {
        Subject subject;
        Transform parent; ///< Its own place, with the axes and scale that its values are in.
        Vec3 startAngles;
        Vec3 angles;
    };

    /// Whether it is moved by moving the marks of its path.
    bool goesByMarks(const Item& item) const;
    /// Those that are selected, and those of the items that go by them.
    UidSet allMarks() const;
    /// Where it comes to rest if it stood on the set, and is slid to `position`.
    Vec3 settled(const Item& item, const Vec3& position) const;
    void moveTo(Snapshot& next, const Item& item, const Vec3& position) const;
    void set(Snapshot& next, const Item& item, Keyable keyable, const Vec3& value) const;

    Snapshot m_from;
    UidSet m_family; ///< The selected actors, and all that is under them.
    UidSet m_marks;
    Vec3 m_pivot;
    bool m_autoKey;
    std::vector<Item> m_items;
};

} // namespace hitmark
