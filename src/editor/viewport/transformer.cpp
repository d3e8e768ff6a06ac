#include "editor/viewport/transformer.h"

#include "base/numbers.h"
#include "edit/action_edits.h"
#include "edit/dressing_edits.h"
#include "edit/mark_edits.h"
#include "edit/place_edits.h"
#include "edit/set_edits.h"
#include "stage/features/architecture/architecture.h"
#include "stage/features/path/schema.h"
#include "stage/features/set/set.h"
#include "stage/vehicle.h"

namespace hitmark {

Transformer::Transformer(Editor& editor, const Vec3& pivot)
    : m_from(editor.snapshot()), m_marks(editor.editable(kinds::mark)), m_pivot(pivot),
      m_autoKey(editor.modes().autoKey) {
    const UidSet topmost = topmostOf(editor.stage(), editor.editable(kinds::actor));
    for (const Subject& subject : selectedSubjects(editor)) {
        if (topmost.contains(subject.owner)) {
            const Transform place = placeOf(editor, subject);
            const Vec3 angles = valueOf(m_from, subject, prop::euler);
            m_items.push_back({subject,
                               {place.position, place.rotation * glm::conjugate(fromEulerDegrees(angles)), place.scale},
                               angles,
                               angles});
        }
    }
    m_family = familyOf(m_from.scene, topmost);
}

bool Transformer::goesByMarks(const Item& item) const {
    return m_from.actor(item.subject.owner).path && !changesMakeKeys(m_from, item.subject, prop::position, m_autoKey);
}

UidSet Transformer::allMarks() const {
    UidSet marks = m_marks;
    for (const Item& item : m_items) {
        if (goesByMarks(item)) {
            // Its tied marks stay with what they ride on.
            const ActorPath& path = *m_from.actor(item.subject.owner).path;
            for (std::size_t mark = 0; mark < path.markElements.size(); ++mark) {
                if (!path.ties.contains(mark)) {
                    marks.insert(path.markElements[mark]);
                }
            }
        }
    }
    const UidSet moving = marks;
    for (const StageActor& actor : m_from.stage->actors) {
        if (!actor.path) {
            continue;
        }
        for (const auto& [index, tie] : actor.path->ties) {
            const Uid mark = actor.path->markElements[index];
            const Element* path = moving.contains(mark) ? m_from.element(tie.thing).first(kinds::path) : nullptr;
            const Element* anchor =
                path ? path->withId(kinds::mark, m_from.element(mark).value(prop::at).mark) : nullptr;
            if (m_family.contains(tie.thing) || (anchor && !anchor->id().empty() && moving.contains(anchor->uid))) {
                marks.erase(mark);
            }
        }
    }
    return marks;
}

Vec3 Transformer::settled(const Item& item, const Vec3& position) const {
    const Vec3& start = item.parent.position;
    if (!m_from.stage->ground.hasSet() || position.y != start.y || !item.subject.part.empty() ||
        m_from.actor(item.subject.owner).kind != kinds::actor) {
        return position;
    }
    const Ground floors = m_from.stage->ground.filtered([&](const SetPiece& piece) {
        return !m_family.contains(piece.owner) && !furnishingOf(m_from.actor(piece.owner).asset.get());
    });
    if (std::abs(floors.clearanceOf(start)) < 1e-3) {
        return floors.pointReached(start, position);
    }
    // Someone who stands on furniture steps down at its edge.
    const Ground& all = m_from.stage->ground;
    if (canAct(m_from.actor(item.subject.owner)) && std::abs(all.clearanceOf(start)) < 1e-3) {
        const Vec3 floor = floors.pointReached(floors.pointUnder(start), position);
        return all.pointUnder({floor.x, std::max(floor.y, start.y), floor.z});
    }
    return position;
}

void Transformer::moveTo(Snapshot& next, const Item& item, const Vec3& position) const {
    if (item.subject.part.empty() && openingOf(m_from.actor(item.subject.owner))) {
        next.scene = slideOpening(next, item.subject.owner, position);
    } else {
        set(next, item, prop::position, valueOf(m_from, item.subject, prop::position) + item.parent.unapply(position));
    }
}

void Transformer::set(Snapshot& next, const Item& item, Keyable keyable, const Vec3& value) const {
    if (!item.subject.part.empty() || m_from.element(item.subject.owner).kind->has(*keyable)) {
        next.scene = setValue(next, item.subject, keyable, value, m_autoKey);
    }
}

Scene Transformer::moved(const Vec3& by) const {
    Snapshot next = m_from;
    for (const Item& item : m_items) {
        if (!goesByMarks(item)) {
            moveTo(next, item, settled(item, item.parent.position + by));
        }
    }
    return moveMarks(next, allMarks(), [&](const Vec3& point) { return point + by; });
}

Vec3 Transformer::stoppedAtWalls(const Vec3& by) const {
    const bool isAlone = m_items.size() == 1 && m_marks.empty() && m_items.front().subject.part.empty();
    return isAlone ? slideStoppedAtWalls(m_from, m_items.front().subject.owner, by) : by;
}

Scene Transformer::turned(const Quat& by) {
    // Turned alone, a vehicle would drive sideways, so its path turns with it.
    const bool isDriven = m_items.size() == 1 && mayBeDriven(m_from.actor(m_items.front().subject.owner)) &&
                          angleBetween(by * unitY, unitY) < 1e-6;
    const bool isAlone = m_items.size() + m_marks.size() == 1 && !isDriven;
    const auto swung = [&](const Vec3& point) { return m_pivot + by * (point - m_pivot); };
    Snapshot next = m_from;
    for (Item& item : m_items) {
        if (!isAlone && goesByMarks(item)) {
            continue;
        }
        const Quat local =
            glm::conjugate(item.parent.rotation) * by * item.parent.rotation * fromEulerDegrees(item.startAngles);
        // From the angles of a moment ago, so that a drag round and round counts its turns.
        item.angles = toEulerDegrees(local, item.angles);
        set(next, item, prop::euler, roundTo(item.angles, 2));
        if (glm::distance(item.parent.position, m_pivot) > 1e-6) {
            moveTo(next, item, swung(item.parent.position));
        }
    }
    return moveMarks(next, isAlone ? m_marks : allMarks(), swung, yawOf(by * unitZ));
}

Scene Transformer::scaled(const Vec3& by) const {
    Snapshot next = m_from;
    for (const Item& item : m_items) {
        set(next, item, prop::scale, roundTo(valueOf(m_from, item.subject, prop::scale) * by, 3));
    }
    return moveMarks(next, m_marks, [&](const Vec3& point) { return m_pivot + by * (point - m_pivot); });
}

} // namespace hitmark
