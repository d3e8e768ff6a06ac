#include "editor/timeline/curve_controller.h"

#include "base/numbers.h"
#include "edit/mark_edits.h"
#include "edit/time_edits.h"
#include "editor/timeline/timeline_controller.h"
#include "stage/features/keys/schema.h"
#include "stage/features/path/schema.h"

namespace hitmark {

std::vector<CurveGraph> CurveController::graphs() const {
    const Element* active = m_editor.activeActor();
    const StageActor* actor = active ? m_editor.stage().actor(active->uid) : nullptr;
    std::vector<CurveGraph> found;
    if (!actor) {
        return found;
    }
    if (actor->path) {
        found.push_back({"Path", {actor->element}, std::nullopt});
    }
    std::vector<const Element*> owners{active};
    for (const ElementPtr& part : active->children) {
        if (part->kind != kinds::key && part->kind->holds(kinds::key)) {
            owners.push_back(part.get());
        }
    }
    const std::map<TrackId, VectorTrack>& tracks = m_editor.stage().tracks;
    for (const Element* owner : owners) {
        for (auto track = tracks.lower_bound({owner->uid}); track != tracks.end() && track->first.owner == owner->uid;
             ++track) {
            const TrackId& id = track->first;
            found.push_back(
                {trackLabel(owner == active ? id.part : owner->id(), id.keyable), {id.owner, id.part}, id.keyable});
        }
    }
    return found;
}

std::optional<CurveGraph> CurveController::graph() const {
    const std::vector<CurveGraph> all = graphs();
    if (m_chosen && std::ranges::count(all, *m_chosen) > 0) {
        return m_chosen;
    }
    return all.empty() ? std::nullopt : std::optional(all.front());
}

void CurveController::followSelection() {
    const Element* primary = m_editor.scene().find(m_editor.selection().primary());
    const auto holdsPrimary = [&](const CurveGraph& candidate) {
        if (!candidate.keyable) {
            return isKindOf(primary->kind, kinds::mark);
        }
        if (primary->kind == kinds::key) {
            const std::vector<const Element*> lineage = m_editor.scene().lineage(primary->uid);
            return lineage.size() > 1 && lineage[lineage.size() - 2]->uid == candidate.subject.owner &&
                   keyHolds(*primary, *candidate.keyable) &&
                   partKeyedBy(*primary, *candidate.keyable) == candidate.subject.part;
        }
        return !candidate.subject.part.empty() && candidate.subject.part == m_editor.selection().bone();
    };
    const std::optional<CurveGraph> present = graph();
    if (primary && present && !holdsPrimary(*present)) {
        const std::vector<CurveGraph> all = graphs();
        if (const auto found = std::ranges::find_if(all, holdsPrimary); found != all.end()) {
            m_chosen = *found;
        }
    }
}

Vec3 CurveController::valueAt(const CurveGraph& graph, double time) const {
    if (graph.keyable) {
        return valueOf({m_editor.scene(), m_editor.snapshot().stage, time}, graph.subject, *graph.keyable);
    }
    const StageActor* actor = m_editor.stage().actor(graph.subject.owner);
    const PathState state = actor && actor->path ? actor->path->trajectory->stateAt(time) : PathState();
    return {glm::length(state.velocity), glm::length(state.acceleration), 0};
}

std::vector<CurveController::Point> CurveController::points() const {
    const std::optional<CurveGraph> shownGraph = graph();
    std::vector<Point> found;
    if (!shownGraph) {
        return found;
    }
    if (!shownGraph->keyable) {
        const std::shared_ptr<const ActorPath>& path = required(m_editor.stage().actor(shownGraph->subject.owner)).path;
        for (std::size_t i = 0; path && shown[0] && i < path->markElements.size(); ++i) {
            const double time = path->trajectory->solved().marks[i].arrive;
            found.push_back({Point::Type::Mark,
                             path->markElements[i],
                             i,
                             0,
                             {m_axis.xOf(time), yOf(valueAt(*shownGraph, time).x)}});
        }
        return found;
    }
    const VectorTrack& track = required(trackOf(m_editor.stage(), shownGraph->subject, *shownGraph->keyable));
    const std::vector<VectorKey>& keys = track.keys();
    const std::vector<const Element*> elements = keysOf(m_editor.snapshot(), shownGraph->subject, *shownGraph->keyable);
    for (std::size_t i = 0; i < std::min(keys.size(), elements.size()); ++i) {
        for (int c = 0; c < shownGraph->curveCount(); ++c) {
            if (!shown[static_cast<std::size_t>(c)]) {
                continue;
            }
            const Vec2 pixel(m_axis.xOf(keys[i].time), yOf(keys[i].value[c]));
            found.push_back({Point::Type::Key, elements[i]->uid, i, c, pixel});
            // A handle reaches a third of the way to the next key, as a Bézier control point does.
            const auto addHandle = [&](Point::Type type, std::size_t other, const Vec3& slope) {
                const double reach = (keys[other].time - keys[i].time) / 3;
                const bool straight = keys[std::min(i, other)].ease == Ease::Linear;
                const double rise = straight ? (keys[other].value[c] - keys[i].value[c]) / 3 : slope[c] * reach;
                found.push_back({type,
                                 elements[i]->uid,
                                 i,
                                 c,
                                 {m_axis.xOf(keys[i].time + reach), yOf(keys[i].value[c] + rise)},
                                 pixel});
            };
            if (m_editor.selection().contains(elements[i]->uid) && i > 0) {
                addHandle(Point::Type::HandleIn, i - 1, track.slopes(i).in);
            }
            if (m_editor.selection().contains(elements[i]->uid) && i + 1 < keys.size()) {
                addHandle(Point::Type::HandleOut, i + 1, track.slopes(i).out);
            }
        }
    }
    return found;
}

std::optional<CurveController::Point> CurveController::pointAt(const Vec2& pixel) const {
    std::optional<Point> best;
    double nearest = 9;
    for (const Point& point : points()) {
        if (const double distance = glm::distance(point.pixel, pixel);
            distance < nearest && !m_editor.isLocked(point.element)) {
            nearest = distance;
            best = point;
        }
    }
    return best;
}

void CurveController::fitValues(double top, double bottom) {
    const std::optional<CurveGraph> shownGraph = graph();
    if (!shownGraph || m_editor.isDragging()) {
        return;
    }
    constexpr int samples = 200;
    Bounds values;
    for (int i = 0; i <= samples; ++i) {
        values.add(valueAt(*shownGraph, glm::mix(m_axis.start, m_axis.end(), static_cast<double>(i) / samples)));
    }
    double low = shownGraph->keyable ? infinity : 0;
    double high = shownGraph->keyable ? -infinity : 2;
    if (!shownGraph->keyable && shown[0]) {
        // One sharp corner must not flatten the speed, which is what can be edited.
        values.max.y = std::min(values.max.y, 2 * std::max(values.max.x, 1.0));
    }
    for (int c = 0; c < shownGraph->curveCount(); ++c) {
        if (shown[static_cast<std::size_t>(c)]) {
            low = std::min(low, values.min[c]);
            high = std::max(high, values.max[c]);
        }
    }
    const double middle = low <= high ? (low + high) / 2 : 0;
    const double range = 1.2 * std::max(high - low, shownGraph->keyable == prop::euler ? 20 : 0.5);
    m_pixelsPerUnit = std::max(bottom - top, 1.0) / range;
    m_zeroY = (top + bottom) / 2 + middle * m_pixelsPerUnit;
}

void CurveController::press(const Pointer& pointer) {
    const std::optional<CurveGraph> shownGraph = graph();
    const std::optional<Point> point = pointAt(pointer.pixel);
    if (!shownGraph) {
        return;
    }
    choose(*shownGraph);
    if (!point) {
        // The actor stays selected when no point is, or its curves would vanish.
        const UidSet actor{required(m_editor.activeActor()).uid};
        Gesture box = m_editor.boxSelection(m_marquee, pointer, [this, actor](const Marquee& area) {
            UidSet inside;
            for (const Point& each : points()) {
                if (area.contains(each.pixel) && (each.type == Point::Type::Key || each.type == Point::Type::Mark)) {
                    inside.insert(each.element);
                }
            }
            return inside.empty() ? actor : inside;
        });
        box.click = [this, actor] { m_editor.selection().set(actor); };
        m_editor.beginGesture(std::move(box), pointer);
        return;
    }
    const bool isHandle = point->type == Point::Type::HandleIn || point->type == Point::Type::HandleOut;
    m_editor.selection().click(point->element, pointer.shift() && !isHandle);
    if (point->type == Point::Type::Mark) {
        m_editor.beginGesture(
            {"Set Speed",
             [this, marks = m_editor.editable(kinds::mark), scene = m_editor.scene()](const Pointer& now) {
                 m_editor.document().preview(
                     setMarkSpeed(scene, marks, roundTo(std::max(0.0, valueAtY(now.pixel.y)), 1)));
             }},
            pointer);
    } else {
        m_editor.beginGesture(isHandle ? handleDrag(*shownGraph, *point) : keyDrag(*shownGraph, *point, pointer),
                              pointer);
    }
}

Gesture CurveController::keyDrag(const CurveGraph& graph, const Point& point, const Pointer& start) {
    const Keyable keyable = required(graph.keyable);
    const Snapshot from = m_editor.snapshot();
    const std::vector<VectorKey>& keys = required(trackOf(*from.stage, graph.subject, keyable)).keys();
    const std::vector<const Element*> elements = keysOf(from, graph.subject, keyable);
    UidSet moving;
    std::map<Uid, Vec3> values;
    for (std::size_t i = 0; i < std::min(keys.size(), elements.size()); ++i) {
        if (m_editor.selection().contains(elements[i]->uid)) {
            moving.insert(elements[i]->uid);
            values[elements[i]->uid] = keys[i].value;
        }
    }
    return {"Move Key", [this, from, keyable, moving, values, start, component = point.component,
                         time = keys[point.index].time](const Pointer& pointer) {
                Vec2 moved = pointer.pixel - start.pixel;
                // A drag that is mostly one way is taken as only that way.
                moved *= Vec2(glm::greaterThan(glm::abs(moved), 0.2 * Vec2(std::abs(moved.y), std::abs(moved.x))));
                const double shift =
                    moved.x == 0 ? 0 : snappedTime(m_editor, pointer, time + moved.x / m_axis.pixelsPerSecond) - time;
                const Scene retimed = retime(from, moving, [&](double each) { return each + shift; });
                m_editor.document().preview(moved.y == 0 ? retimed : retimed.update(moving, [&](Element& key) {
                    Vec3 value = values.at(key.uid);
                    value[component] =
                        roundTo(value[component] - moved.y / m_pixelsPerUnit, keyable == prop::euler ? 1 : 3);
                    writeValue(key, keyable, value);
                }));
            }};
}

Gesture CurveController::handleDrag(const CurveGraph& graph, const Point& point) {
    const Keyable keyable = required(graph.keyable);
    const bool outgoing = point.type == Point::Type::HandleOut;
    const Slopes slopes = required(trackOf(m_editor.stage(), graph.subject, keyable)).slopes(point.index);
    return {"Move Handle",
            [this, graph, keyable, point, outgoing, slopes, from = m_editor.snapshot()](const Pointer& pointer) {
                const Vec2 arm = pointer.pixel - point.keyPixel;
                const double run = (outgoing ? std::max(arm.x, 4.0) : std::min(arm.x, -4.0)) / m_axis.pixelsPerSecond;
                Snapshot next = from;
                // Both sides turn together, for a smooth curve, unless Alt breaks them apart.
                for (const bool side : {outgoing, !outgoing}) {
                    Vec3 slope = side ? slopes.out : slopes.in;
                    slope[point.component] = -arm.y / m_pixelsPerUnit / run;
                    if (side == outgoing || !pointer.alt()) {
                        next.scene = setHandle(next, graph.subject, keyable, point.index, side, slope);
                    }
                }
                m_editor.document().preview(next.scene);
            }};
}

} // namespace hitmark
