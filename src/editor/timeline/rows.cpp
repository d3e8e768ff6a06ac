#include "editor/timeline/rows.h"

#include "editor/qt_text.h"
#include "stage/features/action/schema.h"
#include "stage/features/camera/schema.h"
#include "stage/features/crowd/schema.h"
#include "stage/features/frame/schema.h"
#include "stage/features/keys/schema.h"
#include "stage/features/move/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/say/schema.h"

#include <unordered_set>
#include <utility>

namespace hitmark {

/// What an actor's rows were built from.
struct RowSource {
    ElementPtr actor;
    double fps = 0;
    bool collapsed = false;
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

void sortByStart(std::vector<TimelineItem>& items) {
    const auto start = [](const TimelineItem& item) { return item.span.start; };
    if (!std::ranges::is_sorted(items, {}, start)) {
        std::ranges::stable_sort(items, {}, start);
    }
}

/// Adds as many copies of `blank` as it takes to keep the items apart. Keys and marks always share one.
void addStackedRows(std::vector<TimelineRow>& rows, const TimelineRow& blank, std::vector<TimelineItem> items) {
    sortByStart(items);
    const auto first = static_cast<std::ptrdiff_t>(rows.size());
    for (TimelineItem& item : items) {
        const auto hasRoom = [&](const TimelineRow& row) {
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

/// In the order in which they first speak.
void addSpeakerRows(std::vector<TimelineRow>& rows, const std::vector<ElementPtr>& things,
                    const std::vector<TimelineItem>& lines) {
    std::map<Uid, const Element*> elements;
    std::map<std::string, const Element*> byId;
    for (const ElementPtr& thing : things) {
        elements.emplace(thing->uid, thing.get());
        byId.emplace(thing->id(), thing.get());
    }
    Names speakers;
    std::map<std::string, std::vector<TimelineItem>> bySpeaker;
    for (TimelineItem item : lines) {
        const Element& line = *elements.at(item.element);
        const std::string speaker = line.value(prop::speaker).actor;
        if (!bySpeaker.contains(speaker)) {
            speakers.push_back(speaker);
        }
        item.label = toQt(line.value(prop::lineText)).simplified();
        bySpeaker[speaker].push_back(std::move(item));
    }
    for (const std::string& speaker : speakers) {
        const QString name = !speaker.empty() && byId.contains(speaker) ? labelOf(*byId[speaker]) : toQt(speaker);
        addStackedRows(rows, {.label = name + " says"}, std::move(bySpeaker[speaker]));
    }
}

class RowBuilder {
public:
    RowBuilder(const std::vector<ElementPtr>& things, const Stage& stage) : m_stage(stage) {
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

    /// Of the things that have a time and no rows of their own, kind by kind.
    std::vector<TimelineRow> sceneRows(const std::vector<ElementPtr>& things) const {
        std::map<std::pair<std::size_t, Kind>, std::vector<TimelineItem>> byKind;
        for (const ElementPtr& thing : things) {
            if (!hasRowsOfItsOwn(*thing) && m_stage.times.contains(thing->uid)) {
                add(byKind[{rankOf(thing->kind), thing->kind}], *thing);
            }
        }
        std::vector<TimelineRow> rows;
        for (auto& [order, items] : byKind) {
            const KindStyle& style = styleOf(order.second);
            sortByStart(items);
            if (style.glyph == Glyph::Cut) {
                endEachAtTheNext(items);
                rows.push_back({.label = style.rowTitle(), .items = items});
                rows.push_back({.items = items, .isLowerHalf = true});
            } else if (order.second == kinds::say) {
                addSpeakerRows(rows, things, items);
            } else if (items.front().isBar()) {
                addStackedRows(rows, {.label = style.rowTitle()}, std::move(items));
            } else {
                rows.push_back({.type = RowType::Moments, .label = style.rowTitle(), .items = std::move(items)});
            }
        }
        std::ranges::stable_partition(rows, [](const TimelineRow& row) { return row.type != RowType::Moments; });
        return rows;
    }

    std::vector<TimelineRow> rowsOf(const ElementPtr& actor, bool collapsed) const {
        RowSource source{actor, m_stage.fps, collapsed};
        visitParts(*actor, *actor, [&](const Element& part, const Element& /*holder*/) {
            if (part.kind != kinds::key || part.value(prop::time).isTied()) {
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

    bool stillHolds(const RowSource& source, const ElementPtr& actor, bool collapsed) const {
        const auto timing = [](const TimelineItem& item) {
            return std::tuple(item.element, item.span.start, item.span.end, item.beat, item.anchorElement);
        };
        return source.actor == actor && source.fps == m_stage.fps && source.collapsed == collapsed &&
               std::ranges::equal(source.items, itemsOf(source.dependents), {}, timing, timing);
    }

private:
    void add(std::vector<TimelineItem>& items, const Element& element) const {
        const std::optional<TimeSpan> span = m_stage.timeOf(element.uid);
        if (!span) {
            return;
        }
        TimelineItem item{element.uid, &styleOf(element.kind), *span};
        const bool isNamedByItsRow = element.kind == kinds::key || hasRowsOfItsOwn(element);
        if (!isNamedByItsRow && !(item.style->takesTies && element.id().empty())) {
            item.label = labelOf(element);
        }
        if (isAction(element.kind)) {
            item.beat = m_stage.beats.at(element.uid);
            item.label = labelOf(element);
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
        for (std::size_t i = 0; i + 1 < items.size(); ++i) {
            items[i].span.end = items[i + 1].span.start;
        }
        items.back().span.end = std::max(m_stage.duration, items.back().span.start);
    }

    const Stage& m_stage;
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

QString labelOf(const Element& element) {
    if (isAction(element.kind)) {
        const std::string* move = element.text("move");
        const std::string thing = element.get(prop::item).value_or(targetOfAction(element)).actor;
        const std::string_view verb = element.kind == kinds::strike ? "punch" : element.tag();
        const char* joint = element.kind == kinds::sit || element.kind == kinds::lie ? " on " : " ";
        return (toQt(move ? std::string_view(*move) : verb) + joint + toQt(thing)).trimmed();
    }
    if (element.kind == kinds::say) {
        return toQt(element.value(prop::speaker).actor + ": " + element.value(prop::lineText)).simplified();
    }
    if (element.kind == kinds::frame) {
        return toQt(element.value(prop::shotSize) + " · " + element.value(prop::framedSubject).actor);
    }
    if (element.kind == kinds::cameraMove) {
        return toQt(labelOfMove(element));
    }
    if (const std::string name = element.kind->property(prop::name.name) ? element.value(prop::name) : "";
        !name.empty()) {
        return toQt(name).simplified();
    }
    for (const ValueType naming : {ValueType::Id, ValueType::ClipName, ValueType::Target, ValueType::BoneName,
                                   ValueType::File, ValueType::Text}) {
        for (const PropertyInfo* property : element.kind->properties()) {
            const std::string* text = property->type == naming ? element.text(property->name) : nullptr;
            if (text && !text->empty()) {
                return naming == ValueType::File ? toQt(*text).section('/', -1) : toQt(*text).simplified();
            }
        }
    }
    return toQt(element.kind->label);
}

QString trackLabel(const std::string& part, Keyable keyable) {
    const QString property = toQt(keyable->label);
    return part.empty() ? property : toQt(part) + " " + property.toLower();
}

std::vector<TimelineRow> buildRows(const Scene& scene, const Stage& stage, const UidSet& collapsed,
                                   std::vector<TimelineRow> earlier) {
    const std::vector<ElementPtr> things = scene.things();
    const RowBuilder builder(things, stage);
    std::unordered_map<Uid, std::size_t> earlierIndex;
    for (std::size_t index = 0; index < earlier.size(); ++index) {
        if (earlier[index].source) {
            earlierIndex.emplace(earlier[index].actor, index);
        }
    }
    std::vector<TimelineRow> rows{{RowType::Summary, "Summary"}};
    std::vector<TimelineItem> added;
    const auto append = [&](std::vector<TimelineRow> fresh) {
        for (TimelineRow& row : fresh) {
            if (row.type != RowType::Detail) {
                added.insert(added.end(), row.items.begin(), row.items.end());
            }
            rows.push_back(std::move(row));
        }
    };
    append(builder.sceneRows(things));
    for (const ElementPtr& thing : things) {
        if (!hasRowsOfItsOwn(*thing) || isStatic(*thing, stage)) {
            continue;
        }
        const bool isCollapsed = collapsed.contains(thing->uid);
        const auto known = earlierIndex.find(thing->uid);
        if (known == earlierIndex.end() || !builder.stillHolds(*earlier[known->second].source, thing, isCollapsed)) {
            append(builder.rowsOf(thing, isCollapsed));
            continue;
        }
        for (std::size_t index = known->second; index < earlier.size() && earlier[index].actor == thing->uid; ++index) {
            rows.push_back(std::exchange(earlier[index], {}));
        }
    }
    if (!earlier.empty()) {
        rows.front().items = std::exchange(earlier.front().items, {});
    }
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
