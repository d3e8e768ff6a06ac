#include "editor/timeline/rows.h"

#include "editor/qt_text.h"
#include "stage/features/action/schema.h"
#include "stage/features/camera/schema.h"
#include "stage/features/crowd/schema.h"
#include "stage/features/cue/schema.h"
#include "stage/features/keys/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/say/schema.h"
#include "stage/features/shot/schema.h"

#include <unordered_set>
#include <utility>

namespace hitmark {

/// What an actor's rows were built from.
struct RowSource {
    ElementPtr actor;
    double fps = 0;
    bool collapsed = false;
    bool isOnStage = false;
    /// All that it holds but keys with plain times, which nothing outside the actor can move; and their items.
    std::vector<const Element*> dependents;
    std::vector<TimelineItem> items;
};

namespace {

using RowType = TimelineRow::Type;

bool hasRowsOfItsOwn(const Element& thing) {
    return isKindOf(thing.kind, kinds::actor) || thing.kind->holds(kinds::key);
}

/// A character or a camera has a row to drop things on. Anything else has one only once it does something.
bool isStatic(const Element& thing, const Stage& stage) {
    bool isTimed = stage.times.contains(thing.uid) || thing.first(kinds::key);
    for (std::size_t i = 0; !isTimed && i < thing.children.size(); ++i) {
        visitBelow(*thing.children[i], [&](const Element& part) {
            isTimed = isTimed || (!thing.kind->holdsThings && stage.times.contains(part.uid));
        });
    }
    const auto asset = thing.has(prop::model) ? stage.assets.find(thing.value(prop::model)) : stage.assets.end();
    const bool hasClips = asset != stage.assets.end() && asset->second && !asset->second->clipNames().empty();
    return !isTimed && !hasClips && thing.kind != kinds::camera && thing.kind != kinds::crowd;
}

/// An element and its parts, each with what holds it. Things that are written inside it are no parts of it.
template <class Visitor>
void visitParts(const Element& element, const Element& holder, const Visitor& visitor) {
    visitor(element, holder);
    if (!element.kind->holdsThings) {
        for (const ElementPtr& child : element.children) {
            visitParts(*child, element, visitor);
        }
    }
}

/// Keys at one time go by their uids, so that one can be put in its place without a look at the file.
std::pair<double, Uid> orderOnRow(const TimelineItem& item) {
    return {item.span.start, item.kind() == kinds::key ? item.element : 0};
}

void sortByStart(std::vector<TimelineItem>& items) {
    if (!std::ranges::is_sorted(items, {}, orderOnRow)) {
        std::ranges::stable_sort(items, {}, orderOnRow);
    }
}

bool isPlainKey(const Element& element) {
    return element.kind == kinds::key && !element.value(prop::time).isTied();
}

struct KeyChanges {
    std::vector<const Element*> gone;
    std::vector<const Element*> come;
};

/// Nothing unless what the two hold differs only by a few plain keys.
std::optional<KeyChanges> keyChangesBetween(const Element& before, const Element& after) {
    constexpr std::size_t few = 32;
    KeyChanges changes;
    std::span<const ElementPtr> was = before.children;
    std::span<const ElementPtr> now = after.children;
    while (!was.empty() || !now.empty()) {
        const bool arePaired = !was.empty() && !now.empty() && (was[0] == now[0] || was[0]->uid == now[0]->uid);
        const bool isSame = arePaired && was[0] == now[0];
        const bool hasGone = was.size() > now.size();
        for (const auto& [children, changed, moves] :
             {std::tuple(&was, &changes.gone, arePaired || hasGone), {&now, &changes.come, arePaired || !hasGone}}) {
            if (moves && !isSame) {
                if (!isPlainKey(*children->front()) || changed->size() == few) {
                    return std::nullopt;
                }
                changed->push_back(children->front().get());
            }
            *children = children->subspan(moves ? 1 : 0);
        }
    }
    return changes;
}

/// Of the rows that one of an actor's own keys is on.
QStringList rowLabelsOf(const Element& key) {
    QStringList labels;
    for (const Keyable keyable : allKeyables()) {
        if (keyHolds(key, keyable)) {
            labels << trackLabel(partKeyedBy(key, keyable), keyable);
        }
    }
    return labels;
}

/// Adds as many copies of `blank` as it takes to keep the items apart. Keys and marks always share one.
void addStackedRows(std::vector<TimelineRow>& rows, const TimelineRow& blank, std::vector<TimelineItem> items) {
    sortByStart(items);
    const auto first = static_cast<std::ptrdiff_t>(rows.size());
    for (TimelineItem& item : items) {
        const auto hasRoom = [&](const TimelineRow& row) {
            if (item.beat) {
                // An action that takes no time, such as a sit at the start, would be hidden by the next.
                return item.span.start > row.items.back().span.start + 1e-9;
            }
            if (item.kind() == kinds::key || (item.style->takesTies && !item.isBar())) {
                return true;
            }
            const double gap = item.span.start - row.items.back().span.end;
            return item.isBar() ? gap >= -1e-9 : gap > 1e-9;
        };
        const auto found = std::find_if(rows.begin() + first, rows.end(), hasRoom);
        TimelineRow& row = found == rows.end() ? rows.emplace_back(blank) : *found;
        row.items.push_back(std::move(item));
    }
}

/// A row for each speaker, in the order in which they first speak; or one for all, if those would be more than `room`.
std::vector<TimelineRow> rowsOfLines(const std::vector<ElementPtr>& things, const ThingNames& names,
                                     std::vector<TimelineItem> lines, std::size_t room) {
    std::map<Uid, const Element*> elements;
    std::map<std::string, std::optional<Vec3>> colorOf;
    for (const ElementPtr& thing : things) {
        elements.emplace(thing->uid, thing.get());
        if (thing->kind == kinds::actor) {
            colorOf.emplace(thing->id(), thing->get(prop::color));
        }
    }
    Names speakers;
    std::map<std::string, std::vector<TimelineItem>> bySpeaker;
    for (TimelineItem& item : lines) {
        const Element& line = *elements.at(item.element);
        const std::string speaker = line.value(prop::speaker).actor;
        if (!bySpeaker.contains(speaker)) {
            speakers.push_back(speaker);
        }
        item.tint = colorOf[speaker];
        bySpeaker[speaker].emplace_back(item).label = toQt(line.value(prop::lineText)).simplified();
    }
    std::vector<TimelineRow> rows;
    for (const std::string& speaker : speakers) {
        addStackedRows(rows, {.label = withName(speaker, names) + " says"}, std::move(bySpeaker[speaker]));
    }
    if (rows.size() > std::max<std::size_t>(room, 1)) {
        return {{.label = styleOf(kinds::say).rowTitle(), .items = std::move(lines)}};
    }
    return rows;
}

class RowBuilder {
public:
    RowBuilder(const std::vector<ElementPtr>& things, ThingNames names, const Stage& stage)
        : m_stage(stage), m_names(std::move(names)) {
        for (const ElementPtr& thing : things) {
            visitParts(*thing, *thing, [&](const Element& part, const Element& /*holder*/) {
                if (part.kind != kinds::key && styleOf(part.kind).takesTies) {
                    m_anchors.emplace(&part == thing.get() ? part.id() : thing->id() + "." + part.id(), part.uid);
                }
                if (part.kind == kinds::say) {
                    m_anchors.emplace(part.id() + ".end", part.uid);
                }
            });
        }
    }

    /// Of the things that have a time and no rows of their own, kind by kind. `room` is for those that stay in sight.
    std::vector<TimelineRow> sceneRows(const std::vector<ElementPtr>& things, std::size_t room) const {
        constexpr std::array<Kind, 3> inSight{kinds::shot, kinds::say, kinds::cue};
        std::map<std::tuple<std::ptrdiff_t, std::size_t, Kind>, std::vector<TimelineItem>> byKind;
        for (const ElementPtr& thing : things) {
            if (!hasRowsOfItsOwn(*thing) && m_stage.times.contains(thing->uid)) {
                add(byKind[{std::ranges::find(inSight, thing->kind) - inSight.begin(), rankOf(thing->kind),
                            thing->kind}],
                    *thing);
            }
        }
        // Each kind has one row, and what is left goes first to the shots' pictures and then to the speakers.
        for (const auto& [order, items] : byKind) {
            room -= room > 0 && std::get<0>(order) < std::ssize(inSight) ? 1 : 0;
        }
        std::vector<TimelineRow> rows;
        for (auto& [order, items] : byKind) {
            const KindStyle& style = styleOf(std::get<Kind>(order));
            const std::size_t first = rows.size();
            sortByStart(items);
            if (style.glyph == Glyph::Cut) {
                endEachAtTheNext(items);
                rows.push_back({.label = style.rowTitle(), .items = items});
                if (room > 0) {
                    --room;
                    rows.push_back({.items = items, .isLowerHalf = true});
                }
            } else if (style.kind == kinds::say) {
                std::ranges::move(rowsOfLines(things, m_names, std::move(items), room + 1), std::back_inserter(rows));
            } else if (items.front().isBar()) {
                addStackedRows(rows, {.label = style.rowTitle()}, std::move(items));
            } else {
                rows.push_back({.type = RowType::Moments, .label = style.rowTitle(), .items = std::move(items)});
            }
            for (std::size_t index = first; index < rows.size(); ++index) {
                rows[index].staysInSight = std::get<0>(order) < std::ssize(inSight);
            }
        }
        return rows;
    }

    std::vector<TimelineRow> rowsOf(const ElementPtr& actor, bool collapsed) const {
        RowSource source{actor, m_stage.fps, collapsed, m_stage.actor(actor->uid) != nullptr};
        visitParts(*actor, *actor, [&](const Element& part, const Element& /*holder*/) {
            if (!isPlainKey(part)) {
                source.dependents.push_back(&part);
            }
        });
        source.items = itemsOf(source.dependents);
        std::vector<TimelineRow> rows = detailsOf(*actor);
        TimelineRow whole{RowType::Actor, labelOf(*actor), actor->uid};
        whole.source = std::make_shared<const RowSource>(std::move(source));
        // A key is on a row for each thing that it holds.
        std::unordered_set<Uid> seen;
        for (const TimelineRow& detail : rows) {
            std::ranges::copy_if(detail.items, std::back_inserter(whole.items),
                                 [&](const TimelineItem& item) { return seen.insert(item.element).second; });
        }
        sortByStart(whole.items);
        if (collapsed) {
            rows.clear();
        }
        rows.insert(rows.begin(), std::move(whole));
        return rows;
    }

    /// Brings an actor's earlier rows up to date, if no more than a few plain keys have changed, and notes what that
    /// takes from and adds to the summary. Otherwise it changes nothing, and returns false.
    bool carryOver(std::span<TimelineRow> rows, const ElementPtr& actor, bool collapsed,
                   std::vector<TimelineItem>& gone, std::vector<TimelineItem>& added) const {
        const auto timing = [](const TimelineItem& item) {
            return std::tie(item.element, item.span.start, item.span.end, item.beat, item.anchorElement, item.label);
        };
        TimelineRow& whole = rows.front();
        const std::shared_ptr<const RowSource> source = whole.source;
        const std::optional<KeyChanges> changes =
            source->actor == actor ? KeyChanges() : keyChangesBetween(*source->actor, *actor);
        if (!changes || source->fps != m_stage.fps || source->collapsed != collapsed) {
            return false;
        }
        std::vector<const Element*> dependents = source->dependents;
        dependents.front() = actor.get();
        std::vector<TimelineItem> items = itemsOf(dependents);
        if (!std::ranges::equal(source->items, items, {}, timing, timing) || !keepsItsRows(rows, *actor, *changes)) {
            return false;
        }
        for (const Element* key : changes->gone) {
            for (TimelineRow* row : rowsWith(rows, *key)) {
                if (const auto item = std::ranges::find(row->items, key->uid, &TimelineItem::element);
                    item != row->items.end()) {
                    if (row == &whole) {
                        gone.push_back(*item);
                    }
                    row->items.erase(item);
                }
            }
        }
        for (const Element* key : changes->come) {
            const TimelineItem item = itemsOf({key}).front();
            for (TimelineRow* row : rowsWith(rows, *key)) {
                row->items.insert(std::ranges::upper_bound(row->items, orderOnRow(item), {}, orderOnRow), item);
                if (row == &whole) {
                    added.push_back(item);
                }
            }
        }
        whole.label = labelOf(*actor);
        whole.source = std::make_shared<const RowSource>(
            RowSource{actor, m_stage.fps, collapsed, source->isOnStage, std::move(dependents), std::move(items)});
        return true;
    }

private:
    /// The actor's own row, and those of the key's details that are there.
    static std::vector<TimelineRow*> rowsWith(std::span<TimelineRow> rows, const Element& key) {
        const QStringList labels = rowLabelsOf(key);
        std::vector<TimelineRow*> found;
        for (TimelineRow& row : rows) {
            if (row.type == RowType::Actor ? !labels.isEmpty() : labels.contains(row.label)) {
                found.push_back(&row);
            }
        }
        return found;
    }

    /// Whether the changes add no row and empty none, and the actor has neither left the stage nor come on to it.
    bool keepsItsRows(std::span<TimelineRow> rows, const Element& actor, const KeyChanges& changes) const {
        const auto hasRows = [&](const Element* key) {
            const std::vector<TimelineRow*> found = rowsWith(rows, *key);
            return (rows.front().source->collapsed || std::ssize(found) == rowLabelsOf(*key).size() + 1) &&
                   std::ranges::all_of(found,
                                       [&](const TimelineRow* row) { return row->items.size() > changes.gone.size(); });
        };
        const auto isTimed = [&](const Element* key) { return m_stage.times.contains(key->uid); };
        const bool isOnStage = m_stage.actor(actor.uid) != nullptr;
        return isOnStage == rows.front().source->isOnStage && std::ranges::all_of(changes.gone, hasRows) &&
               std::ranges::all_of(changes.come, hasRows) && std::ranges::all_of(changes.come, isTimed);
    }

    void add(std::vector<TimelineItem>& items, const Element& element) const {
        const std::optional<TimeSpan> span = m_stage.timeOf(element.uid);
        if (!span) {
            return;
        }
        TimelineItem item{element.uid, &styleOf(element.kind), *span};
        const bool isNamedByItsRow = element.kind == kinds::key || hasRowsOfItsOwn(element);
        if (!isNamedByItsRow && !(item.style->takesTies && element.id().empty())) {
            item.label = labelOf(element, m_names);
        }
        if (isAction(element.kind)) {
            item.beat = m_stage.beats.at(element.uid);
            item.label = labelOf(element, m_names);
        }
        const bool goesByBeat = item.beat && !element.has(prop::arrival);
        const Property<TimeRef>& usual = item.isBar() ? prop::start : prop::time;
        const TimeRef start = element.value(goesByBeat ? prop::beat : usual);
        if (const auto anchor = m_anchors.find(TimeRef{start.owner, start.mark}.anchor());
            start.isTied() && anchor != m_anchors.end()) {
            item.anchor = start.text();
            item.anchorElement = anchor->second;
            item.anchorTime = (goesByBeat ? *item.beat : span->start) - start.offset(m_stage.fps);
        }
        item.pinned = isKindOf(element.kind, kinds::mark) && (element.has(prop::arrival) || element.has(prop::beat));
        items.push_back(std::move(item));
    }

    std::vector<TimelineItem> itemsOf(const std::vector<const Element*>& elements) const {
        std::vector<TimelineItem> items;
        for (const Element* element : elements) {
            add(items, *element);
        }
        return items;
    }

    std::vector<TimelineRow> detailsOf(const Element& actor) const {
        // In the table's order, whatever the file's is. The actor's own keys come before those of its parts.
        std::map<std::tuple<std::size_t, bool, QString>, std::vector<TimelineItem>> byRow;
        const std::size_t keyRank = rankOf(kinds::key);
        visitParts(actor, actor, [&](const Element& element, const Element& holder) {
            if (element.kind == kinds::key) {
                for (const Keyable keyable : allKeyables()) {
                    if (keyHolds(element, keyable)) {
                        const std::string part = &holder == &actor ? partKeyedBy(element, keyable) : holder.id();
                        add(byRow[{keyRank, !part.empty(), trackLabel(part, keyable)}], element);
                    }
                }
            } else if (m_stage.times.contains(element.uid)) {
                // The actions share one row.
                add(byRow[{rankOf(isAction(element.kind) ? kinds::sit : element.kind), false,
                           styleOf(element.kind).rowTitle()}],
                    element);
            }
        });
        std::vector<TimelineRow> details;
        for (auto& [order, items] : byRow) {
            addStackedRows(details, {RowType::Detail, std::get<QString>(order), actor.uid}, std::move(items));
        }
        return details;
    }

    void endEachAtTheNext(std::vector<TimelineItem>& items) const {
        std::unordered_map<Uid, double> playsFrom;
        for (const Shot& shot : m_stage.shots) {
            playsFrom.emplace(shot.element, shot.start);
        }
        double end = std::max(m_stage.duration, items.back().span.start);
        for (auto item = items.rbegin(); item != items.rend(); ++item) {
            item->span.end = item->span.start;
            if (const auto plays = playsFrom.find(item->element); plays != playsFrom.end()) {
                item->span.end = std::max(end, item->span.start);
                item->playsFrom = end = plays->second;
            }
        }
    }

    const Stage& m_stage;
    ThingNames m_names;
    std::map<std::string, Uid> m_anchors;
};

/// Takes the items of the rows that have gone out of the summary, and merges the new ones in.
void updateSummary(std::vector<TimelineItem>& summary, const std::vector<TimelineRow>& gone,
                   std::vector<TimelineItem> added) {
    const auto before = [](const TimelineItem& a, const TimelineItem& b) {
        return std::pair(a.span.start, a.element) < std::pair(b.span.start, b.element);
    };
    std::vector<bool> goes(summary.size());
    for (const TimelineRow& row : gone) {
        for (std::size_t i = 0; row.type != RowType::Detail && i < row.items.size(); ++i) {
            const auto [first, last] = std::ranges::equal_range(summary, row.items[i], before);
            std::fill(goes.begin() + (first - summary.begin()), goes.begin() + (last - summary.begin()), true);
        }
    }
    std::erase_if(summary,
                  [&](const TimelineItem& item) { return goes[static_cast<std::size_t>(&item - summary.data())]; });
    std::ranges::sort(added, before);
    const auto middle =
        summary.insert(summary.end(), std::move_iterator(added.begin()), std::move_iterator(added.end()));
    std::ranges::inplace_merge(summary, middle, before);
}

} // namespace

std::vector<TimelineRow> buildRows(const Scene& scene, const Stage& stage, const UidSet& collapsed,
                                   std::vector<TimelineRow> earlier, std::size_t roomInSight) {
    const std::vector<ElementPtr> things = scene.things();
    const RowBuilder builder(things, namesOfThings(scene, stage), stage);
    std::unordered_map<Uid, std::size_t> earlierIndex;
    for (std::size_t index = 0; index < earlier.size(); ++index) {
        if (earlier[index].source) {
            earlierIndex.emplace(earlier[index].actor, index);
        }
    }
    std::vector<TimelineRow> rows{{.type = RowType::Summary, .label = "Summary", .staysInSight = true}};
    std::vector<TimelineItem> added;
    TimelineRow goneKeys{RowType::Actor};
    const auto append = [&](std::vector<TimelineRow> fresh) {
        for (TimelineRow& row : fresh) {
            if (row.type != RowType::Detail) {
                added.insert(added.end(), row.items.begin(), row.items.end());
            }
            rows.push_back(std::move(row));
        }
    };
    append(builder.sceneRows(things, std::max<std::size_t>(roomInSight, 1) - 1));
    for (const ElementPtr& thing : things) {
        if (!hasRowsOfItsOwn(*thing) || isStatic(*thing, stage)) {
            continue;
        }
        const bool isCollapsed = collapsed.contains(thing->uid);
        const auto known = earlierIndex.find(thing->uid);
        const auto first =
            known == earlierIndex.end() ? earlier.end() : earlier.begin() + static_cast<std::ptrdiff_t>(known->second);
        const std::span own(
            first, std::find_if(first, earlier.end(), [&](const TimelineRow& row) { return row.actor != thing->uid; }));
        if (own.empty() || !builder.carryOver(own, thing, isCollapsed, goneKeys.items, added)) {
            append(builder.rowsOf(thing, isCollapsed));
            continue;
        }
        for (TimelineRow& row : own) {
            rows.push_back(std::exchange(row, {}));
        }
    }
    if (!earlier.empty()) {
        rows.front().items = std::exchange(earlier.front().items, {});
    }
    earlier.push_back(std::move(goneKeys));
    updateSummary(rows.front().items, earlier, std::move(added));
    return rows;
}

std::optional<double> adjacentEvent(const Scene& scene, const Stage& stage, Uid actor, double time, int direction) {
    double nearest = infinity;
    std::optional<double> found;
    for (const ElementPtr& thing : scene.things()) {
        if (actor != 0 && thing->uid != actor && !styleOf(thing->kind).takesTies) {
            continue;
        }
        visitParts(*thing, *thing, [&](const Element& part, const Element& /*holder*/) {
            const std::optional<TimeSpan> span = stage.timeOf(part.uid);
            const double ahead = span ? (span->start - time) * direction : 0;
            if (span && ahead > 1e-6 && ahead < nearest) {
                nearest = ahead;
                found = span->start;
            }
        });
    }
    return found;
}

} // namespace hitmark
