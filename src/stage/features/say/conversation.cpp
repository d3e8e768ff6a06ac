#include "stage/features/say/conversation.h"

#include "stage/compiler/figure.h"
#include "stage/features/action/staging.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/path/timetable.h"
#include "stage/features/place/place.h"
#include "stage/features/say/script.h"
#include "stage/features/set/set.h"

namespace hitmark {

namespace {

/// A look is held across a silence up to this long.
constexpr double longestHeldSilence = 2.5;
/// One who has been left out for longer is no longer in the conversation.
constexpr double longestLeftOut = 12;
constexpr double headTurnSeconds = 1;

/// A look that no line calls for.
struct Glance {
    Uid looker = 0;
    Uid target = 0;
    double seconds = 0;
};

class Conversations {
public:
    explicit Conversations(Graph& graph) : m_graph(graph) {}

    /// In the order in which the lines start.
    void add(const ScriptEntry& line, double start, double end) {
        std::erase_if(m_members, [&](const auto& entry) {
            return entry.second.involvedUntil < start - longestLeftOut ||
                   m_endOfGroup[entry.second.group] < start - longestHeldSilence;
        });
        // Two who were not yet talking begin a conversation of their own.
        const auto known =
            m_members.contains(line.speaker) ? m_members.find(line.speaker) : m_members.find(line.listener);
        const std::size_t group = known == m_members.end() ? m_endOfGroup.size() : known->second.group;
        m_endOfGroup.resize(std::max(m_endOfGroup.size(), group + 1), end);
        m_endOfGroup[group] = std::max(m_endOfGroup[group], end);
        m_members[line.speaker] = {group, end};
        m_all[line.speaker].spoken.push_back(line.element);
        m_speaksUntil[line.speaker] = end;
        if (line.listener == 0) {
            return;
        }
        m_members[line.listener] = {group, end};
        // A voice with no body, such as a narrator's, is looked at only by the author's wish.
        const auto isSeen = [&](Uid actor) { return line.isAddressed || likenessOf(m_graph, actor).model; };
        if (isSeen(line.listener)) {
            attend(line.speaker, line.listener, start - 0.9 * headTurnSeconds, end);
        }
        for (const auto& [actor, member] : m_members) {
            const bool isSpeaking = m_speaksUntil.contains(actor) && m_speaksUntil[actor] >= end;
            if (member.group == group && !isSpeaking && isSeen(line.speaker)) {
                m_all[actor].heard.push_back(line.element);
                attend(actor, line.speaker, start + (actor == line.listener ? -0.45 : -0.1), end);
            }
        }
    }

    /// In order among the lines. Someone who is in the middle of one goes on with it.
    void addGlance(const Glance& glance, double time) {
        if (!m_attendsUntil.contains(glance.looker) || m_attendsUntil.at(glance.looker) < time) {
            attend(glance.looker, glance.target, time, time + glance.seconds);
        }
    }

    std::map<Uid, Involvement> finish() {
        for (const auto& [actor, until] : m_attendsUntil) {
            letGo(actor, until);
        }
        return std::move(m_all);
    }

private:
    struct Member {
        std::size_t group = 0;
        double involvedUntil = 0;
    };

    /// From when it sets off until it gets to its next mark, if it stands at `time` and goes soon after.
    std::optional<TimeSpan> goingAfter(Uid actor, double time) const {
        if (actor == 0 || !hasPath(m_graph, actor)) {
            return std::nullopt;
        }
        const std::vector<MarkTiming>& marks = trajectoryOf(m_graph, actor, Timing::Unturned).solved().marks;
        const auto stay = std::ranges::lower_bound(marks, time - 1e-6, {}, &MarkTiming::leave);
        const bool goesSoon = marks.end() - stay > 1 && stay->arrive <= time && stay->leave < time + longestHeldSilence;
        return goesSoon ? std::optional(TimeSpan{stay->leave, std::next(stay)->arrive}) : std::nullopt;
    }

    /// One who is about to go holds the look until then. One who stays watches the other go, until `latest`.
    double endOfLook(Uid actor, double lastEnd, double latest) const {
        constexpr double longestWatch = 5;
        const double usual = lastEnd + 0.9;
        if (const std::optional<TimeSpan> own = goingAfter(actor, lastEnd)) {
            return std::max(usual, own->start);
        }
        const std::optional<TimeSpan> others = goingAfter(m_all.at(actor).regards.back().target, lastEnd);
        return others ? std::max(usual, std::min({others->end, others->start + longestWatch, latest})) : usual;
    }

    void letGo(Uid actor, double lastEnd, double latest = infinity) {
        std::vector<Regard>& regards = m_all[actor].regards;
        const double start = std::max(endOfLook(actor, lastEnd, latest), regards.back().end);
        regards.push_back({start, start + 1.3});
    }

    void attend(Uid actor, Uid target, double from, double until) {
        std::vector<Regard>& regards = m_all[actor].regards;
        double& attendsUntil = m_attendsUntil.try_emplace(actor, until).first->second;
        if (from > attendsUntil + longestHeldSilence) {
            letGo(actor, attendsUntil, from - headTurnSeconds);
        }
        if (regards.empty() || regards.back().target != target) {
            from = regards.empty() ? from : std::max(from, regards.back().start + headTurnSeconds / 2);
            regards.push_back({from, from + headTurnSeconds, target});
        }
        attendsUntil = std::max(attendsUntil, until);
    }

    Graph& m_graph;
    std::map<Uid, Involvement> m_all;
    std::map<Uid, Member> m_members;
    std::vector<double> m_endOfGroup;
    std::map<Uid, double> m_speaksUntil;
    std::map<Uid, double> m_attendsUntil;
};

std::vector<MarkIndex> listDoorOpenings(Graph& graph, const WholeScene& /*key*/) {
    std::vector<MarkIndex> openings;
    for (const Listing& listing : rosterOf(graph)) {
        for (const WrittenAction& action : actionsNaming(graph, listing.element)) {
            if (action.kind == kinds::open) {
                openings.push_back(action.mark);
            }
        }
    }
    return openings;
}

/// It cannot ask for the model, which waits on the answer.
bool mayWitnessEntrance(Graph& graph, Uid actor) {
    const auto isByAnother = [&](const MarkIndex& opening) { return opening.element != actor; };
    return sceneHasActions(graph) && std::ranges::any_of(graph.get<listDoorOpenings>(), isByAnother) &&
           kindsIn(graph, actor).front() == kinds::actor;
}

bool hasHumanShape(Graph& graph, Uid actor) {
    return kindsIn(graph, actor).front() == kinds::actor && likenessOf(graph, actor).skeleton().isHumanoid;
}

/// Nothing if it is on the move just then.
std::optional<Vec3> restingPlaceAt(Graph& graph, Uid actor, double time) {
    if (!hasPath(graph, actor)) {
        return isStill(graph, actor) ? std::optional(restingFrameOf(graph, actor).position) : std::nullopt;
    }
    const PathState state = trajectoryOf(graph, actor, Timing::Unturned).stateAt(time);
    return solvesPathInWorld(graph, actor) && state.velocity == Vec3(0) ? std::optional(state.position) : std::nullopt;
}

/// Whether the door opens into the room in which one is at `place`.
bool seesEntrance(Graph& graph, const Staging& opening, const Vec3& place) {
    constexpr double farthest = 12;
    const Transform& door = required(opening.swing).frame;
    const double inward = door.unapply(opening.stance.position).z > 0 ? -1 : 1;
    const Vec3 inside = door.apply({0, 1.2, 0.3 * inward});
    const Vec3 way = place + unitY * 1.2 - inside;
    const auto isShell = [&](const Ground::Hit& hit) {
        return hit.owner != 0 &&
               (kindsIn(graph, hit.owner).front() == kinds::wall || kindsIn(graph, hit.owner).front() == kinds::floor);
    };
    return door.unapply(place).z * inward > 0 && glm::length(way) < farthest &&
           !groundOf(graph).hitBy({inside, unitOr(way, unitY)}, glm::length(way), isShell);
}

/// Who looks up, and at whom, by when.
std::multimap<double, Glance> entrancesIn(Graph& graph) {
    // The door has begun to move by then.
    constexpr double reaction = 0.5;
    constexpr double glanceSeconds = 2.5;
    std::multimap<double, Glance> entrances;
    for (const MarkIndex& opening : sceneHasActions(graph) ? graph.get<listDoorOpenings>() : std::vector<MarkIndex>()) {
        const Staging& staging = stagingOf(graph, opening);
        if (!staging.swing || staging.miss || !solvesPathInWorld(graph, opening.element)) {
            continue;
        }
        const double time = timeOfMark(graph, opening, MarkMoment::Beat) + reaction;
        for (const Listing& listing : rosterOf(graph)) {
            const Uid actor = listing.element;
            const bool mayLook = listing.actorCount == 1 && actor != opening.element && hasHumanShape(graph, actor);
            if (const std::optional<Vec3> place = mayLook ? restingPlaceAt(graph, actor, time) : std::nullopt;
                place && seesEntrance(graph, staging, *place)) {
                entrances.emplace(time, Glance{actor, opening.element, glanceSeconds});
            }
        }
    }
    return entrances;
}

/// From when the actor of a `give` sets off to fetch the thing, if the partner is there by then. It is in short
/// glances, so that a line can take over.
void addWatchingOfFetch(Graph& graph, const WrittenAction& meeting, std::multimap<double, Glance>& glances) {
    constexpr double longestFetch = 25;
    constexpr double glanceSeconds = 1;
    const std::vector<const Element*>& steps = required(writtenPathOf(graph, meeting.mark.element)).marks;
    if (meeting.mark.mark < 2 || steps[meeting.mark.mark - 1]->kind != kinds::take) {
        return;
    }
    const double beat = timeOfMark(graph, meeting.mark, MarkMoment::Beat);
    double from = std::max(beat - longestFetch,
                           timeOfMark(graph, {meeting.mark.element, meeting.mark.mark - 2}, MarkMoment::Departure));
    if (hasPath(graph, meeting.target)) {
        from = std::max(from,
                        timeOfMark(graph, required(stagingOf(graph, meeting.mark).partner).mark, MarkMoment::Arrival));
    }
    for (int glance = 0; from + glanceSeconds * (glance + 1) < beat; ++glance) {
        glances.emplace(from + glanceSeconds * glance,
                        Glance{meeting.target, meeting.mark.element, 0.9 * glanceSeconds});
    }
}

/// Two who have just met hands look at each other, so that one sees the other off.
void addMeetings(Graph& graph, std::multimap<double, Glance>& glances) {
    for (const Listing& listing : rosterOf(graph)) {
        for (const WrittenAction& action : actionsNaming(graph, listing.element)) {
            const bool isFriendly = action.kind == kinds::give || action.kind == kinds::greet;
            if (isFriendly && action.target == listing.element && stagingOf(graph, action.mark).partner) {
                const double time = timeOfMark(graph, action.mark, MarkMoment::Beat);
                glances.emplace(time, Glance{action.mark.element, action.target});
                glances.emplace(time, Glance{action.target, action.mark.element});
                addWatchingOfFetch(graph, action, glances);
            }
        }
    }
}

std::map<Uid, Involvement> followConversations(Graph& graph, const WholeScene& /*key*/) {
    std::multimap<double, const ScriptEntry*> byStart;
    for (const ScriptEntry& line : scriptOf(graph)) {
        if (line.speaker != 0) {
            byStart.emplace(startOfLine(graph, line.element), &line);
        }
    }
    Conversations conversations(graph);
    std::multimap<double, Glance> glances = entrancesIn(graph);
    addMeetings(graph, glances);
    auto glance = glances.begin();
    const auto addGlancesBefore = [&](double time) {
        for (; glance != glances.end() && glance->first < time; ++glance) {
            conversations.addGlance(glance->second, glance->first);
        }
    };
    for (const auto& [start, line] : byStart) {
        addGlancesBefore(start);
        conversations.add(*line, start, std::max(start, endOfLine(graph, line->element)));
    }
    addGlancesBefore(infinity);
    return conversations.finish();
}

std::set<Uid> listTalkers(Graph& graph, const WholeScene& /*key*/) {
    std::set<Uid> talkers;
    for (const ScriptEntry& line : scriptOf(graph)) {
        talkers.insert({line.speaker, line.listener});
    }
    return talkers;
}

Involvement lookUpInvolvement(Graph& graph, const Uid& actor) {
    if (!graph.get<listTalkers>().contains(actor) && !hasHumanShape(graph, actor)) {
        return {};
    }
    const std::map<Uid, Involvement>& all = graph.get<followConversations>();
    return all.contains(actor) ? all.at(actor) : Involvement();
}

bool lookUpTalker(Graph& graph, const Uid& actor) {
    return graph.get<listTalkers>().contains(actor) || mayWitnessEntrance(graph, actor);
}

} // namespace

bool isInDialogue(Graph& graph, Uid actor) {
    return graph.get<lookUpTalker>(actor);
}

const Involvement& involvementOf(Graph& graph, Uid actor) {
    return graph.get<lookUpInvolvement>(actor);
}

} // namespace hitmark
