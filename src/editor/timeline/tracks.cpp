#include "editor/timeline/tracks.h"

#include "edit/key_edits.h"
#include "editor/qt_text.h"
#include "stage/features/attach/schema.h"
#include "stage/features/audio/schema.h"
#include "stage/features/cue/schema.h"
#include "stage/features/force/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/play/schema.h"
#include "stage/features/projectile/schema.h"
#include "stage/features/registry.h"
#include "stage/features/shot/schema.h"
#include "stage/features/tentacle/schema.h"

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
    std::vector<TrackItem> items;
};

namespace {

class TrackBuilder {
public:
    TrackBuilder(const Scene& scene, const Stage& stage) : m_stage(stage) {
        scene.visit([&](const Element& element, const Element& top) {
            if (element.kind == kinds::mark || element.kind == kinds::cue) {
                m_anchors.emplace(&element == &top ? top.id() : top.id() + "." + element.id(), element.uid);
            }
        });
    }

    void add(std::vector<TrackItem>& items, const Element& element) const {
        const std::optional<TimeSpan> span = m_stage.timeOf(element.uid);
        if (!span) {
            return;
        }
        const bool isNameless = element.kind == kinds::key || element.kind == kinds::projectile ||
                                (element.kind == kinds::mark && element.id().empty());
        TrackItem item{element.uid, element.kind, *span, isNameless ? QString() : labelOf(element)};
        const TimeRef start = element.value(item.isBar() ? prop::start : prop::time);
        if (const auto anchor = m_anchors.find(TimeRef{start.owner, start.mark}.anchor());
            start.isTied() && anchor != m_anchors.end()) {
            item.anchor = start.text();
            item.anchorElement = anchor->second;
            item.anchorTime = span->start - start.offset(m_stage.fps);
        }
        item.pinned = element.kind == kinds::mark && element.has(prop::arrival);
        items.push_back(std::move(item));
    }

    std::vector<Track> detailsOf(const Element& actor) const {
        // The number keeps the rows in one order, whatever the file's is.
        std::map<std::pair<int, QString>, std::vector<TrackItem>> rows;
        std::string tentacle;
        visitBelow(actor, [&](const Element& element) {
            tentacle = element.kind == kinds::tentacle ? element.id() : tentacle;
            if (element.kind == kinds::key) {
                for (const Keyable keyable : allKeyables()) {
                    if (keyHolds(element, keyable)) {
                        const std::string part =
                            keyable.owner() == kinds::tentacle ? tentacle : partKeyedBy(element, keyable);
                        add(rows[{part.empty() ? 1 : 2, trackLabel(part, keyable)}], element);
                    }
                }
            } else if (m_stage.times.contains(element.uid)) {
                const bool isMark = element.kind == kinds::mark;
                const auto rank = std::ranges::find(allKinds(), element.kind) - allKinds().begin();
                add(rows[{isMark ? 0 : static_cast<int>(rank),
                          isMark ? "Marks"
                                 : (element.kind == kinds::play
                                        ? "Clips"
                                        : (element.kind == kinds::projectile ? "Flight" : toQt(element.kind->label)))}],
                    element);
            }
        });
        std::vector<Track> details;
        for (auto& [key, items] : rows) {
            addLanes(details, {Track::Type::Detail, key.second, actor.uid}, std::move(items));
        }
        return details;
    }

    void addFilmRows(std::vector<Track>& tracks, const Element& root) const {
        std::vector<TrackItem> shots = itemsOf(root.all(kinds::shot));
        sort(shots);
        for (std::size_t i = 0; i < shots.size(); ++i) {
            shots[i].span.end =
                i + 1 < shots.size() ? shots[i + 1].span.start : std::max(m_stage.duration, shots[i].span.start);
        }
        if (!shots.empty()) {
            tracks.push_back({.label = "Shots", .items = shots});
            tracks.push_back({.items = shots, .isLowerHalf = true});
        }
        addLanes(tracks, {.label = "Sound"}, itemsOf(root.all(kinds::audio)));
    }

    std::vector<Track> rowsOf(const ElementPtr& actor, bool collapsed) const {
        RowSource source{actor, m_stage.fps, collapsed};
        visitBelow(*actor, [&](const Element& element) {
            if (element.kind != kinds::key || element.value(prop::time).isTied()) {
                source.dependents.push_back(&element);
            }
        });
        source.items = itemsOf(source.dependents);
        std::vector<Track> rows = detailsOf(*actor);
        Track whole{Track::Type::Actor, labelOf(*actor), actor->uid};
        whole.source = std::make_shared<const RowSource>(std::move(source));
        // A key is on a row for each thing that it holds.
        std::unordered_set<Uid> seen;
        for (const Track& detail : rows) {
            std::ranges::copy_if(detail.items, std::back_inserter(whole.items),
                                 [&](const TrackItem& item) { return seen.insert(item.element).second; });
        }
        sort(whole.items);
        rows.resize(collapsed ? 0 : rows.size());
        rows.insert(rows.begin(), std::move(whole));
        return rows;
    }

    bool stillHolds(const RowSource& source, const ElementPtr& actor, bool collapsed) const {
        const auto timing = [](const TrackItem& item) {
            return std::tuple(item.element, item.span.start, item.span.end, item.anchorElement);
        };
        return source.actor == actor && source.fps == m_stage.fps && source.collapsed == collapsed &&
               std::ranges::equal(source.items, itemsOf(source.dependents), {}, timing, timing);
    }

    static void sort(std::vector<TrackItem>& items) {
        const auto start = [](const TrackItem& item) { return item.span.start; };
        if (!std::ranges::is_sorted(items, {}, start)) {
            std::ranges::stable_sort(items, {}, start);
        }
    }

private:
    std::vector<TrackItem> itemsOf(const std::vector<const Element*>& elements) const {
        std::vector<TrackItem> items;
        for (const Element* element : elements) {
            add(items, *element);
        }
        return items;
    }

    /// Bars that overlap, and forces at one time, go on rows of their own.
    static void addLanes(std::vector<Track>& tracks, const Track& lane, std::vector<TrackItem> items) {
        sort(items);
        const auto first = static_cast<std::ptrdiff_t>(tracks.size());
        for (TrackItem& item : items) {
            const auto hasRoom = [&](const Track& track) {
                const double gap = item.span.start - track.items.back().span.end;
                return item.isBar() ? gap >= -1e-9 : item.kind != kinds::force || gap > 1e-9;
            };
            const auto found = std::find_if(tracks.begin() + first, tracks.end(), hasRoom);
            (found == tracks.end() ? tracks.emplace_back(lane) : *found).items.push_back(std::move(item));
        }
    }

    const Stage& m_stage;
    std::map<std::string, Uid> m_anchors;
};

/// Takes the items of the rows that have gone out of the summary, and merges the new ones in.
void updateSummary(std::vector<TrackItem>& summary, const std::vector<Track>& gone, std::vector<TrackItem> added) {
    const auto before = [](const TrackItem& a, const TrackItem& b) {
        return std::pair(a.span.start, a.element) < std::pair(b.span.start, b.element);
    };
    std::vector<bool> goes(summary.size());
    for (const Track& track : gone) {
        for (std::size_t i = 0; track.type != Track::Type::Detail && i < track.items.size(); ++i) {
            const auto [first, last] = std::ranges::equal_range(summary, track.items[i], before);
            std::fill(goes.begin() + (first - summary.begin()), goes.begin() + (last - summary.begin()), true);
        }
    }
    std::erase_if(summary,
                  [&](const TrackItem& item) { return goes[static_cast<std::size_t>(&item - summary.data())]; });
    std::ranges::sort(added, before);
    const auto middle =
        summary.insert(summary.end(), std::move_iterator(added.begin()), std::move_iterator(added.end()));
    std::ranges::inplace_merge(summary, middle, before);
}

} // namespace

QString labelOf(const Element& element) {
    for (const PropertyInfo* naming :
         std::initializer_list<const PropertyInfo*>{&prop::name, &prop::id, &prop::clip, &prop::target, &prop::carrier,
                                                    &prop::shotCamera, &prop::bone, &prop::file}) {
        const std::string* text = element.kind->property(naming->name) ? element.text(naming->name) : nullptr;
        if (text && !text->empty()) {
            return element.kind == kinds::audio ? toQt(*text).section('/', -1) : toQt(*text).simplified();
        }
    }
    return toQt(element.kind->label);
}

QString trackLabel(const std::string& part, Keyable keyable) {
    const QString property = toQt(keyable->label);
    return part.empty() ? property : toQt(part) + " " + property.toLower();
}

std::vector<Track> buildTracks(const Scene& scene, const Stage& stage, const UidSet& collapsed,
                               std::vector<Track> earlier) {
    const TrackBuilder builder(scene, stage);
    std::vector<Track> tracks{{Track::Type::Summary, "Summary"}};
    std::unordered_map<Uid, std::size_t> earlierRow;
    for (std::size_t row = 0; row < earlier.size(); ++row) {
        if (earlier[row].source) {
            earlierRow.emplace(earlier[row].actor, row);
        }
    }
    builder.addFilmRows(tracks, scene.root());
    std::vector<TrackItem> added;
    if (const std::vector<const Element*> cues = scene.all(kinds::cue); !cues.empty()) {
        for (const Element* cue : cues) {
            builder.add(added, *cue);
        }
        TrackBuilder::sort(added);
        tracks.push_back({Track::Type::Cues, "Cues", 0, added});
    }
    auto child = scene.root().children.begin();
    for (const Element* actor : scene.all(kinds::actor)) {
        child = std::ranges::find(child, scene.root().children.end(), actor, &ElementPtr::get);
        const auto known = earlierRow.find(actor->uid);
        if (known != earlierRow.end() &&
            builder.stillHolds(*earlier[known->second].source, *child, collapsed.contains(actor->uid))) {
            for (std::size_t row = known->second; row < earlier.size() && earlier[row].actor == actor->uid; ++row) {
                tracks.push_back(std::exchange(earlier[row], {}));
            }
        } else {
            std::vector<Track> rows = builder.rowsOf(*child, collapsed.contains(actor->uid));
            added.insert(added.end(), rows.front().items.begin(), rows.front().items.end());
            std::ranges::move(rows, std::back_inserter(tracks));
        }
    }
    if (!earlier.empty()) {
        tracks.front().items = std::exchange(earlier.front().items, {});
    }
    updateSummary(tracks.front().items, earlier, std::move(added));
    return tracks;
}

std::optional<double> adjacentEvent(const Scene& scene, const Stage& stage, Uid actor, double time, int direction) {
    double nearest = infinity;
    double found = 0;
    scene.visit([&](const Element& element, const Element& top) {
        const std::optional<TimeSpan> span = stage.timeOf(element.uid);
        const double ahead = span ? (span->start - time) * direction : 0;
        if (span && ahead > 1e-6 && ahead < nearest && (actor == 0 || top.uid == actor || top.kind == kinds::cue)) {
            nearest = ahead;
            found = span->start;
        }
    });
    return nearest < infinity ? std::optional(found) : std::nullopt;
}

} // namespace hitmark
