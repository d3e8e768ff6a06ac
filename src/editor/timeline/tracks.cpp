#include "editor/timeline/tracks.h"

#include "editor/edits/key_edits.h"
#include "editor/qt_text.h"

namespace hitmark {

namespace {

class TrackBuilder {
public:
    TrackBuilder(const Scene& scene, const Stage& stage) : m_stage(stage) {
        scene.visit([&](const Element& element, const Element& top) {
            if (element.kind == Kind::Mark || element.kind == Kind::Cue) {
                m_anchors.emplace(&element == &top ? top.id() : top.id() + "." + element.id(), element.uid);
            }
        });
    }

    void add(std::vector<TrackItem>& items, const Element& element) const {
        const std::optional<TimeSpan> span = m_stage.timeOf(element.uid);
        if (!span) {
            return;
        }
        const bool isNameless = element.kind == Kind::Key || (element.kind == Kind::Mark && element.id().empty());
        TrackItem item{element.uid, element.kind, *span, isNameless ? QString() : labelOf(element)};
        const TimeRef start = element.value(item.isBar() ? prop::start : prop::time);
        if (const auto anchor = m_anchors.find(TimeRef{start.owner, start.mark}.anchor());
            start.isTied() && anchor != m_anchors.end()) {
            item.anchor = start.text();
            item.anchorElement = anchor->second;
            item.anchorTime = span->start - start.offset(m_stage.fps);
        }
        item.pinned = element.kind == Kind::Mark && element.has(prop::arrival);
        items.push_back(std::move(item));
    }

    std::vector<Track> detailsOf(const Element& actor) const {
        // The number keeps the rows in one order, whatever the file's is.
        std::map<std::pair<int, QString>, std::vector<TrackItem>> rows;
        std::string tentacle;
        visitBelow(actor, [&](const Element& element) {
            tentacle = element.kind == Kind::Tentacle ? element.id() : tentacle;
            if (element.kind == Kind::Key) {
                for (const Keyable keyable : allKeyables) {
                    if (keyHolds(element, keyable)) {
                        const std::string part =
                            infoOf(keyable).owner == Kind::Tentacle ? tentacle : partKeyedBy(element, keyable);
                        add(rows[{part.empty() ? 1 : 2, trackLabel(part, keyable)}], element);
                    }
                }
            } else if (m_stage.times.contains(element.uid)) {
                const bool isMark = element.kind == Kind::Mark;
                add(rows[{isMark ? 0 : static_cast<int>(element.kind),
                          isMark ? "Marks"
                                 : (element.kind == Kind::Play ? "Clips" : toQt(infoOf(element.kind).label))}],
                    element);
            }
        });
        std::vector<Track> details;
        for (auto& [key, items] : rows) {
            addLanes(details, {Track::Type::Detail, key.second, actor.uid}, std::move(items));
        }
        return details;
    }

    static void sort(std::vector<TrackItem>& items) {
        std::ranges::stable_sort(items, {}, [](const TrackItem& item) { return item.span.start; });
    }

private:
    /// Bars that overlap, and forces at one time, go on rows of their own.
    static void addLanes(std::vector<Track>& tracks, const Track& lane, std::vector<TrackItem> items) {
        sort(items);
        const auto first = static_cast<std::ptrdiff_t>(tracks.size());
        for (TrackItem& item : items) {
            const auto hasRoom = [&](const Track& track) {
                const double gap = item.span.start - track.items.back().span.end;
                return item.isBar() ? gap >= -1e-9 : item.kind != Kind::Force || gap > 1e-9;
            };
            const auto found = std::find_if(tracks.begin() + first, tracks.end(), hasRoom);
            (found == tracks.end() ? tracks.emplace_back(lane) : *found).items.push_back(std::move(item));
        }
    }

    const Stage& m_stage;
    std::map<std::string, Uid> m_anchors;
};

} // namespace

QString labelOf(const Element& element) {
    for (const PropertyInfo* naming : std::initializer_list<const PropertyInfo*>{
             &prop::name, &prop::id, &prop::clip, &prop::target, &prop::carrier, &prop::bone, &prop::file}) {
        const std::string* text = infoOf(element.kind).property(naming->name) ? element.text(naming->name) : nullptr;
        if (text && !text->empty()) {
            return toQt(*text).simplified();
        }
    }
    return toQt(infoOf(element.kind).label);
}

QString trackLabel(const std::string& part, Keyable keyable) {
    const QString property = toQt(infoOf(keyable).value.label);
    return part.empty() ? property : toQt(part) + " " + property.toLower();
}

std::vector<Track> buildTracks(const Scene& scene, const Stage& stage, const UidSet& collapsed) {
    const TrackBuilder builder(scene, stage);
    std::vector<Track> tracks{{Track::Type::Summary, "Summary"}};
    if (const std::vector<const Element*> cues = scene.root().all(Kind::Cue); !cues.empty()) {
        tracks.push_back({Track::Type::Cues, "Cues"});
        for (const Element* cue : cues) {
            builder.add(tracks.back().items, *cue);
        }
        tracks.front().items = tracks.back().items;
    }
    for (const Element* actor : scene.root().all(Kind::Actor)) {
        std::vector<Track> details = builder.detailsOf(*actor);
        Track whole{Track::Type::Actor, labelOf(*actor), actor->uid};
        for (const Track& detail : details) {
            whole.items.insert(whole.items.end(), detail.items.begin(), detail.items.end());
        }
        tracks.front().items.insert(tracks.front().items.end(), whole.items.begin(), whole.items.end());
        tracks.push_back(std::move(whole));
        if (!collapsed.contains(actor->uid)) {
            std::ranges::move(details, std::back_inserter(tracks));
        }
    }
    for (Track& track : tracks) {
        TrackBuilder::sort(track.items);
    }
    return tracks;
}

std::optional<double> adjacentEvent(const Scene& scene, const Stage& stage, Uid actor, double time, int direction) {
    double nearest = infinity;
    double found = 0;
    scene.visit([&](const Element& element, const Element& top) {
        const std::optional<TimeSpan> span = stage.timeOf(element.uid);
        const double ahead = span ? (span->start - time) * direction : 0;
        if (span && ahead > 1e-6 && ahead < nearest && (actor == 0 || top.uid == actor || top.kind == Kind::Cue)) {
            nearest = ahead;
            found = span->start;
        }
    });
    return nearest < infinity ? std::optional(found) : std::nullopt;
}

} // namespace hitmark
