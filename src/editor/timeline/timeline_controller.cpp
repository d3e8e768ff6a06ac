#include "editor/timeline/timeline_controller.h"

#include "base/numbers.h"
#include "edit/action_edits.h"
#include "edit/element_edits.h"
#include "edit/mark_edits.h"
#include "edit/tidy_time.h"
#include "edit/time_edits.h"
#include "stage/features/path/schema.h"
#include "stage/features/say/schema.h"

namespace hitmark {

namespace {

constexpr double itemReach = 7;
constexpr double edgeReach = 5;
constexpr double mostOfHeightFixed = 0.65;
/// An edit reads all the keys of the actors that it touches, which for more than this takes longer than a frame.
constexpr std::size_t mostItemsPreviewed = 5000;

/// An action that is dragged past another step of its path changes places with it. Nothing if it is not.
std::optional<Scene> reorderedAt(const Snapshot& from, Uid action, double time) {
    const ActorPath& path = *from.actor(required(from.scene.enclosing(action, kinds::actor)).uid).path;
    const std::size_t own = placeInPath(from.scene, action).first;
    std::size_t index = 0;
    for (const Uid step : path.markElements) {
        const TimeSpan span = required(from.stage->timeOf(step));
        // The mark that starts the path stays first.
        const bool startsPath = step == path.markElements.front() && !from.stage->beats.contains(step);
        index += step != action && (startsPath || (span.start + span.end) / 2 < time) ? 1 : 0;
    }
    return index == own ? std::nullopt : std::optional(reorderStep(from.scene, action, index));
}

/// All the steps of the path that the element is in, if it is in one.
UidSet stepsBeside(const Scene& scene, Uid element) {
    UidSet steps;
    if (const Element* path = scene.enclosing(element, kinds::path)) {
        visitBelow(*path, [&](const Element& step) { steps.insert(step.uid); });
    }
    return steps;
}

} // namespace

double snappedTime(Editor& editor, const Pointer& pointer, double time) {
    return editor.modes().snapToFrames != pointer.control() ? editor.playback().nearestFrame(time) : roundTo(time, 3);
}

const std::vector<TimelineRow>& TimelineController::rows() const {
    if (m_stale) {
        m_rows = buildRows(m_editor.scene(), m_editor.stage(), m_collapsed, std::exchange(m_rows, {}),
                           static_cast<std::size_t>(mostOfHeightFixed * m_height / rowHeight));
        m_fixedRows =
            static_cast<std::size_t>(std::ranges::find(m_rows, false, &TimelineRow::staysInSight) - m_rows.begin());
        if (static_cast<double>(m_fixedRows + 1) * rowHeight > m_height) {
            m_fixedRows = 0;
        }
        m_stale = false;
    }
    return m_rows;
}

void TimelineController::setArea(double top, double height) {
    m_top = top;
    m_height = std::max(height, 0.0);
    invalidate();
}

std::size_t TimelineController::fixedRows() const {
    return rows().empty() ? 0 : m_fixedRows;
}

double TimelineController::rowCenter(std::size_t index) const {
    return m_top + (static_cast<double>(index) + 0.5) * rowHeight - (index < fixedRows() ? 0 : scroll);
}

void TimelineController::toggleCollapsed(Uid actor) {
    if (m_collapsed.erase(actor) == 0) {
        m_collapsed.insert(actor);
    }
    invalidate();
}

const TimelineRow* TimelineController::rowAt(double y) const {
    const double index = std::floor((y - m_top + (y < fixedBottom() ? 0 : scroll)) / rowHeight);
    return index >= 0 && index < static_cast<double>(rows().size()) ? &rows()[static_cast<std::size_t>(index)]
                                                                    : nullptr;
}

std::optional<TimelineController::Hit> TimelineController::hitAt(const Vec2& pixel) const {
    const TimelineRow* row = rowAt(pixel.y);
    if (!row) {
        return std::nullopt;
    }
    const bool detailed = row->type == TimelineRow::Type::Detail;
    std::optional<Hit> best;
    double nearest = itemReach;
    for (const TimelineItem& item : row->items) {
        const double fromStart = pixel.x - m_axis.xOf(item.span.start);
        const double fromEnd = pixel.x - m_axis.xOf(item.span.end);
        if (fromStart < -itemReach || std::min(fromStart, fromEnd) > itemReach) {
            continue;
        }
        const auto consider = [&](Hit::Part part, double distance) {
            if (distance < nearest && !m_editor.isLocked(item.element)) {
                nearest = distance;
                best = Hit{{item.element}, item, part};
            }
        };
        if (!detailed || !item.isBar()) {
            consider(Hit::Part::Body, std::abs(fromStart));
        }
        if (detailed && item.canBeTrimmed() && fromStart - fromEnd > 2 * edgeReach + (item.isBar() ? 4 : 0)) {
            // From inside, the end of an action wins over the start of one that follows at once.
            const bool isJustInside = !item.isBar() && fromEnd < 0 && fromEnd > -edgeReach;
            consider(Hit::Part::End, isJustInside ? -0.9 * fromEnd : std::abs(fromEnd) + itemReach - edgeReach);
            // A line has no first words to give up.
            const bool trimsStart = item.isBar() && item.kind() != kinds::say;
            consider(Hit::Part::Start, trimsStart ? std::abs(fromStart) + itemReach - edgeReach : infinity);
        }
        if (detailed && item.style->glyph == Glyph::Cut && &item == &row->items.back() && fromStart > edgeReach) {
            consider(Hit::Part::End, std::abs(fromEnd) + itemReach - edgeReach - 1);
        }
        if (detailed && fromStart > -edgeReach && fromEnd < edgeReach) {
            // At a cut, the shot that starts there.
            const bool startsHere = item.style->glyph == Glyph::Cut && fromStart < edgeReach;
            consider(Hit::Part::Body, itemReach - (startsHere ? 0.2 : 0.1));
        }
    }
    for (const TimelineItem& item : row->items) {
        if (best && !detailed && std::abs(item.span.start - best->item.span.start) < 1e-6 &&
            !m_editor.isLocked(item.element)) {
            best->elements.insert(item.element);
        }
    }
    return best;
}

std::optional<TimelineController::TieTarget> TimelineController::tieTargetAt(const Vec2& pixel,
                                                                             const UidSet& excluded) const {
    const TimelineRow* row = rowAt(pixel.y);
    std::optional<TieTarget> best;
    double nearest = itemReach + 2;
    for (std::size_t i = 0; row && row->type != TimelineRow::Type::Summary && i < row->items.size(); ++i) {
        const TimelineItem& item = row->items[i];
        if (!item.style->takesTies || excluded.contains(item.element)) {
            continue;
        }
        for (const auto& [moment, time] : {std::pair(MarkMoment::Beat, item.beat.value_or(infinity)),
                                           {MarkMoment::Arrival, item.span.start},
                                           {MarkMoment::Departure, item.span.end}}) {
            const Vec2 at(m_axis.xOf(time), rowCenter(static_cast<std::size_t>(row - rows().data())));
            if (std::abs(at.x - pixel.x) < nearest) {
                nearest = std::abs(at.x - pixel.x);
                best = TieTarget{item.element, moment, at};
            }
        }
    }
    return best;
}

std::optional<TimeSpan> TimelineController::selectedSpan() const {
    TimeSpan span{infinity, -infinity};
    for (const Uid element : m_editor.selection().elements()) {
        if (const std::optional<TimeSpan> own = m_editor.stage().timeOf(element)) {
            span = {std::min(span.start, own->start), std::max(span.end, own->start)};
        }
    }
    return span.end > span.start ? std::optional(span) : std::nullopt;
}

void TimelineController::press(const Pointer& pointer) {
    if (std::optional<Gesture> scaling = scaleGesture(pointer)) {
        m_editor.beginGesture(std::move(*scaling), pointer);
        return;
    }
    const std::optional<Hit> hit = hitAt(pointer.pixel);
    if (!hit) {
        m_editor.beginGesture(
            m_editor.boxSelection(m_marquee, pointer, [this](const Marquee& box) { return itemsIn(box); }), pointer);
        return;
    }
    Selection& selection = m_editor.selection();
    const bool wasSelected = std::ranges::includes(selection.elements(), hit->elements);
    UidSet chosen = wasSelected || pointer.shift() ? selection.elements() : UidSet();
    for (const Uid element : hit->elements) {
        if (wasSelected && pointer.shift()) {
            chosen.erase(element);
        } else {
            chosen.insert(element);
        }
    }
    selection.set(std::move(chosen), hit->item.element);
    Gesture gesture = hit->part == Hit::Part::Body ? moveGesture(*hit, pointer) : trimGesture(*hit);
    if (!pointer.shift()) {
        gesture.click = [&selection, clicked = *hit] { selection.set(clicked.elements, clicked.item.element); };
    }
    m_editor.beginGesture(std::move(gesture), pointer);
}

std::shared_ptr<const TimelineController> TimelineController::tieTargetsNow() const {
    auto copy = std::make_shared<TimelineController>(m_editor, m_axis);
    copy->m_top = m_top;
    copy->scroll = scroll;
    copy->m_fixedRows = fixedRows();
    copy->m_stale = false;
    for (const TimelineRow& row : rows()) {
        std::ranges::copy_if(row.items, std::back_inserter(copy->m_rows.emplace_back(TimelineRow{row.type}).items),
                             [](const TimelineItem& item) { return item.style->takesTies; });
    }
    return copy;
}

Gesture TimelineController::moveGesture(const Hit& hit, const Pointer& start) {
    UidSet moving = m_editor.editable();
    std::erase_if(moving, [&](Uid element) { return !m_editor.stage().times.contains(element); });
    const std::shared_ptr<const TimelineController> before = tieTargetsNow();
    UidSet noTargets = stepsBeside(m_editor.scene(), hit.item.element);
    noTargets.insert(moving.begin(), moving.end());
    // Nor are the lines that follow a dragged one, since that would go round in a circle.
    Uid previous = 0;
    for (const Element* line : m_editor.scene().all(kinds::say)) {
        const std::optional<TimeRef> own = line->get(prop::lineStart);
        const Element* leader = own && own->isTied() ? m_editor.scene().withId(kinds::say, own->owner) : nullptr;
        if (own ? leader && noTargets.contains(leader->uid) : noTargets.contains(previous)) {
            noTargets.insert(line->uid);
        }
        previous = line->uid;
    }
    const double grabbed = m_axis.timeAt(start.pixel.x) - hit.item.grip();
    return retimeGesture(
        hit.item.kind() == kinds::mark ? "Pin Arrival" : "Move in Time", moving,
        [this, before, moving, noTargets, grabbed, start, item = hit.item,
         from = m_editor.snapshot()](const Pointer& pointer) -> TimeMap {
            const bool leftItsRow = before->rowAt(pointer.pixel.y) != before->rowAt(start.pixel.y);
            m_tieTarget = leftItsRow ? before->tieTargetAt(pointer.pixel, noTargets) : std::nullopt;
            if (m_tieTarget) {
                const TieTarget target = *m_tieTarget;
                Snapshot next = from;
                for (const Uid element : moving) {
                    next.scene = tie(next, element, target.element, target.moment,
                                     from.stage->times.at(element).start - item.span.start);
                }
                m_editor.document().preview(next.scene);
                return {};
            }
            if (const std::optional<Scene> reordered =
                    item.beat && moving.size() == 1 ? reorderedAt(from, item.element, m_axis.timeAt(pointer.pixel.x))
                                                    : std::nullopt) {
                m_editor.document().preview(*reordered);
                return {};
            }
            const double shift =
                std::max(0.0, snappedTime(m_editor, pointer, m_axis.timeAt(pointer.pixel.x) - grabbed)) - item.grip();
            return [shift](double time) { return time + shift; };
        });
}

Gesture TimelineController::retimeGesture(const QString& label, const UidSet& moving,
                                          std::function<TimeMap(const Pointer&)> retimingAt) {
    std::size_t touched = 0;
    for (const TimelineRow& row : rows()) {
        const auto moves = [&](const TimelineItem& item) { return moving.contains(item.element); };
        touched += row.type == TimelineRow::Type::Actor && std::ranges::any_of(row.items, moves) ? row.items.size() : 0;
    }
    const Snapshot from = m_editor.snapshot();
    return {.label = label,
            .update =
                [this, from, moving, touched, retimingAt = std::move(retimingAt)](const Pointer& pointer) {
                    const TimeMap retiming = retimingAt(pointer);
                    m_landing = touched > mostItemsPreviewed ? retiming : TimeMap();
                    if (m_landing) {
                        m_editor.document().cancelPreview();
                    } else if (retiming) {
                        m_editor.document().preview(retime(from, moving, retiming));
                    }
                },
            .finish =
                [this, from, moving, label](bool cancelled) {
                    m_tieTarget.reset();
                    if (const TimeMap landing = std::exchange(m_landing, {}); landing && !cancelled) {
                        m_editor.apply(label, retime(from, moving, landing));
                    }
                }};
}

Gesture TimelineController::trimGesture(const Hit& hit) {
    const bool isWait = isKindOf(hit.item.kind(), kinds::mark);
    const std::shared_ptr<const TimelineController> before = isWait ? tieTargetsNow() : nullptr;
    return {.label = isWait ? "Set Hold" : "Trim",
            .update =
                [this, hit, before, own = stepsBeside(m_editor.scene(), hit.item.element),
                 from = m_editor.snapshot()](const Pointer& pointer) {
                    m_tieTarget = before ? before->tieTargetAt(pointer.pixel, own) : std::nullopt;
                    // The ends of lines draw a wait to them from its own row too.
                    for (std::size_t row = 0;
                         before && !m_tieTarget && !pointer.control() && row < before->m_rows.size(); ++row) {
                        const std::vector<TimelineItem>& items = before->m_rows[row].items;
                        if (!items.empty() && items.front().kind() == kinds::say && !before->isCovered(row)) {
                            m_tieTarget = before->tieTargetAt({pointer.pixel.x, before->rowCenter(row)}, own);
                        }
                    }
                    m_editor.document().preview(
                        m_tieTarget ? waitFor(from, hit.item.element, m_tieTarget->element, m_tieTarget->moment)
                                    : trim(from, hit.item.element, hit.part == Hit::Part::End,
                                           snappedTime(m_editor, pointer, m_axis.timeAt(pointer.pixel.x))));
                },
            .finish = [this](bool /*cancelled*/) { m_tieTarget.reset(); }};
}

std::optional<Gesture> TimelineController::scaleGesture(const Pointer& start) {
    const std::optional<TimeSpan> span = selectedSpan();
    const TimelineRow* row = rowAt(start.pixel.y);
    if (!span || !row || row->type != TimelineRow::Type::Summary) {
        return std::nullopt;
    }
    const bool atEnd = std::abs(start.pixel.x - m_axis.xOf(span->end) - bracketGap) < edgeReach;
    if (!atEnd && std::abs(start.pixel.x - m_axis.xOf(span->start) + bracketGap) >= edgeReach) {
        return std::nullopt;
    }
    return retimeGesture("Scale in Time", m_editor.editable(),
                         [this, start, fixed = atEnd ? span->start : span->end,
                          held = atEnd ? span->end : span->start](const Pointer& pointer) -> TimeMap {
                             const double dragged = held + (pointer.pixel.x - start.pixel.x) / m_axis.pixelsPerSecond;
                             const double factor = std::max(0.01, (dragged - fixed) / (held - fixed));
                             return [this, pointer, fixed, factor](double time) {
                                 return time == fixed ? time
                                                      : snappedTime(m_editor, pointer, fixed + (time - fixed) * factor);
                             };
                         });
}

UidSet TimelineController::itemsIn(const Marquee& box) const {
    UidSet found;
    for (std::size_t index = 0; index < rows().size(); ++index) {
        if (isCovered(index) || rowCenter(index) + 4 < box.low().y || rowCenter(index) - 4 > box.high().y) {
            continue;
        }
        for (const TimelineItem& item : rows()[index].items) {
            const double end =
                rows()[index].type == TimelineRow::Type::Detail && item.isBar() ? item.span.end : item.span.start;
            if (m_axis.xOf(end) >= box.low().x && m_axis.xOf(item.span.start) <= box.high().x &&
                !m_editor.isLocked(item.element)) {
                found.insert(item.element);
            }
        }
    }
    return found;
}

Uid TimelineController::lineAt(const Vec2& pixel) const {
    const std::optional<Hit> hit = hitAt(pixel);
    return hit && hit->item.kind() == kinds::say ? hit->item.element : 0;
}

void TimelineController::dropClip(const std::string& clip, const Vec2& pixel) {
    const TimelineRow* row = rowAt(pixel.y);
    const StageActor* actor = m_editor.stage().actor(row ? row->actor : 0);
    const bool hasClip = actor && actor->asset && actor->asset->clip(clip);
    if (const Element* active = m_editor.activeActor(); active && !hasClip) {
        actor = m_editor.stage().actor(active->uid);
    }
    if (!actor || m_editor.isLocked(actor->element)) {
        return;
    }
    Snapshot from = m_editor.snapshot();
    const std::optional<TieTarget> target = tieTargetAt(pixel, {});
    const TimeRef start =
        target ? anchorOf(from.scene, target->element, target->moment)
               : tidyTime({}, std::max(0.0, snappedTime(m_editor, {}, m_axis.timeAt(pixel.x))), from.stage->fps);
    m_editor.apply("Add Clip Strip", addStrip(from, actor->element, clip, start));
}

} // namespace hitmark
