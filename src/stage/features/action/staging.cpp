#include "stage/features/action/staging.h"

#include "stage/compiler/figure.h"
#include "stage/features/action/meeting.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/architecture/walls.h"
#include "stage/features/path/bystanders.h"
#include "stage/features/path/estimate.h"
#include "stage/features/path/path_plan.h"
#include "stage/features/path/spots.h"
#include "stage/features/place/place.h"
#include "stage/features/set/set.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// A person at one of their marks, after its own action and the first `met` of those in which they are the partner.
struct Juncture {
    Uid element = 0;
    std::size_t mark = 0;
    std::size_t met = 0;

    auto operator<=>(const Juncture&) const = default;
};

std::vector<MarkIndex> orderVisitors(Graph& graph, const MarkIndex& mark) {
    std::vector<MarkIndex> visitors;
    if (const Engagements& all = engagementsOf(graph, mark.element); all.contains(mark.mark)) {
        std::ranges::transform(all.at(mark.mark), std::back_inserter(visitors), &WrittenAction::mark);
    }
    if (visitors.size() > 1) {
        std::ranges::stable_sort(visitors, {}, [&](const MarkIndex& action) { return roughArrivalAt(graph, action); });
    }
    return visitors;
}

/// The actions in which it is the partner at that mark, in about the order in which they come.
const std::vector<MarkIndex>& visitorsOf(Graph& graph, const MarkIndex& mark) {
    return graph.get<orderVisitors>(mark);
}

bool isActionAt(Graph& graph, const MarkIndex& mark) {
    return hasPath(graph, mark.element) && isAction(markElementOf(graph, mark).kind);
}

Hands findHands(Graph& graph, const Juncture& key) {
    const MarkIndex mark{key.element, key.mark};
    const std::vector<MarkIndex>& visitors = visitorsOf(graph, mark);
    for (std::size_t met = std::min(key.met, visitors.size()); met-- > 0;) {
        if (markElementOf(graph, visitors[met]).kind == kinds::give) {
            if (const std::optional<Partnering>& partner = stagingOf(graph, visitors[met]).partner) {
                return partner->hands;
            }
        }
    }
    if (isActionAt(graph, mark)) {
        return stagingOf(graph, mark).hands;
    }
    return key.mark == 0 ? Hands() : graph.get<findHands>({key.element, key.mark - 1, limits::actions});
}

/// A mark that faces whoever comes to it says no more than one that faces nothing.
bool facesOwnWay(Graph& graph, const MarkIndex& mark) {
    const Element& element = markElementOf(graph, mark);
    if (const std::optional<Spot> toward = element.get(prop::toward)) {
        return std::ranges::none_of(visitorsOf(graph, mark), [&](const MarkIndex& action) {
            return idOf(graph, action.element) == toward->actor;
        });
    }
    return element.has(prop::heading);
}

/// Its heading is exact only if `needsHeading`, which may wait for what the mark faces.
Stance stanceAtPlainMark(Graph& graph, const MarkIndex& mark, bool needsHeading) {
    const Vec3 position = positionOfMark(graph, mark);
    std::optional<double> heading = writtenHeadingOf(graph, mark);
    if (needsHeading && facesOwnWay(graph, mark)) {
        heading = headingAtMark(graph, mark);
    } else if (!heading) {
        heading =
            mark.mark > 0 ? yawOf(roughPlaceOf(graph, mark) - roughPlaceOf(graph, {mark.element, mark.mark - 1})) : 0;
    }
    const Transform body = Stance{position, *heading}.frame() * levelOffsetOf(graph, mark.element);
    return {body.position, headingOf(body)};
}

Presence presenceAt(Graph& graph, const Juncture& key, bool isPartner) {
    const MarkIndex mark{key.element, key.mark};
    Presence presence{
        .player = required(playerOf(graph, key.element)), .hasStopped = true, .hands = graph.get<findHands>(key)};
    if (!hasPath(graph, key.element)) {
        const Transform& frame = restingFrameOf(graph, key.element);
        presence.place = Stance{frame.position, headingOf(frame)};
    } else if (isActionAt(graph, mark)) {
        presence.place = stagingOf(graph, mark).end;
        presence.seat = stagingOf(graph, mark).seat;
    } else {
        presence.place = stanceAtPlainMark(graph, mark, isPartner);
        presence.hasStopped = required(writtenPathOf(graph, key.element)).stopsAt(key.mark);
    }
    const std::vector<MarkIndex>& visitors = visitorsOf(graph, mark);
    for (std::size_t met = std::min(key.met, visitors.size()); met-- > 0;) {
        if (const std::optional<Partnering>& partner = stagingOf(graph, visitors[met]).partner) {
            presence.place = partner->stance;
            presence.turn = partner->turn;
            break;
        }
    }
    return presence;
}

class Stager {
public:
    Stager(Graph& graph, const MarkIndex& mark, const Player& player)
        : m_graph(graph), m_mark(mark), m_element(markElementOf(graph, mark)), m_target(targetOfAction(m_element)),
          m_site{graph,
                 mark,
                 m_element,
                 mark.mark == 0 ? Presence{player}
                                : presenceAt(graph, {mark.element, mark.mark - 1, limits::actions}, false),
                 std::nullopt,
                 roomOf()} {
        if (m_site.self.seat) {
            m_site.origin = standingPlaceAfter(graph, {mark.element, mark.mark - 1}).position;
        } else if (m_site.self.place) {
            m_site.origin = m_site.self.place->position;
        }
    }

    Staging stage() const {
        const Kind kind = m_element.kind;
        if (kind == kinds::stand) {
            return stageStand(m_site);
        }
        const Uid target = named(m_target);
        const Uid item = kind->has(prop::item) ? named(m_element.value(prop::item)) : target;
        if (item == 0 || (target == 0 && (kind != kinds::put || !m_target.actor.empty()))) {
            return m_site.missed("");
        }
        if (target == m_mark.element || item == m_mark.element) {
            return refused(fmt::format("{} cannot do this with itself", m_site.nameOf(m_mark.element)));
        }
        if (needsPartner(kind)) {
            return stageWithPartner(target, item);
        }
        if (kind == kinds::open || kind == kinds::close) {
            const bool isDoor = kindsIn(m_graph, target).front() == kinds::door;
            if (!isDoor || !attributesOf(m_graph, target).value(prop::leaf)) {
                return refused(fmt::format("{} is not a door with a leaf", m_site.nameOf(target)));
            }
            return fittedOpeningOf(m_graph, target) ? stageDoor(m_site, target) : m_site.missed("");
        }
        if (target != 0 &&
            (!likenessOf(m_graph, target).model || likenessOf(m_graph, target).model->triangleCount() == 0)) {
            return refused(fmt::format("{} has no model to {}", m_site.nameOf(target),
                                       kind == kinds::take ? "take" : std::string(kind->tag) + " on"));
        }
        if (kind == kinds::take) {
            const bool isLoose = kindsIn(m_graph, item).front() == kinds::actor;
            return isLoose ? stageTake(m_site, item)
                           : refused(fmt::format("{} cannot be picked up", m_site.nameOf(item)));
        }
        return kind == kinds::put ? stagePut(m_site, item, target) : stageSit(m_site, target);
    }

private:
    Room roomOf() const {
        if (!solvesPathInWorld(m_graph, m_mark.element)) {
            return {Ground(), {}};
        }
        const Uid partner = m_target.actor.empty() ? 0 : thingNamed(m_graph, kinds::actor, m_target.actor);
        return {groundOf(m_graph), peopleStandingAt(m_graph, roughArrivalAt(m_graph, m_mark), m_mark.element, partner)};
    }

    /// An attribute that is missing has been reported.
    Uid named(const Spot& spot) const {
        return spot.actor.empty() ? 0 : requireActorNamed(m_graph, spot.actor, m_element);
    }

    Staging refused(const std::string& why, const char* code = "bad-target") const {
        m_graph.report(errorAt(m_element, code, fmt::format("<{}>: {}", m_element.tag(), why)));
        return m_site.missed("");
    }

    Staging stageWithPartner(Uid other, Uid item) const {
        if (!playerOf(m_graph, other)) {
            return refused(fmt::format("{} is not a humanoid", m_site.nameOf(other)), "not-humanoid");
        }
        const std::optional<std::size_t> mark = markOfPartner(writtenMarksOf(m_graph, other), m_target.mark);
        if (!mark && m_target.mark.empty()) {
            return refused(
                fmt::format("'{0}' has a path, so name the mark at which they meet, as in {0}.mark", m_target.actor));
        }
        if (!mark) {
            return refused(markNamed(m_graph, other, m_target.mark).error(), "unknown-id");
        }
        const MarkIndex partner{other, *mark};
        if (hasPath(m_graph, other) && required(writtenPathOf(m_graph, other)).loops) {
            return m_site.missed(
                fmt::format("the path of {} loops, so it cannot wait for anyone", m_site.nameOf(other)));
        }
        Staging staging = stageMeeting(partner, item);
        // One who falls short is as near already as they can get.
        return staging.miss && staging.miss->shortfall == 0 ? Encounter(m_site, partner).goingAnyway(staging) : staging;
    }

    Staging stageMeeting(const MarkIndex& partner, Uid item) const {
        if (m_element.kind == kinds::give) {
            return stageGive(m_site, item, partner);
        }
        return m_element.kind == kinds::greet ? stageGreet(m_site, partner) : stageStrike(m_site, partner);
    }

    Graph& m_graph;
    MarkIndex m_mark;
    const Element& m_element;
    Spot m_target;
    ActionSite m_site;
};

Staging atPace(Staging staging, double pace) {
    const auto hurry = [&](Choreography& moves) {
        Choreography hurried;
        hurried.append(moves, [&](double time) { return time / pace; });
        moves = std::move(hurried);
    };
    hurry(staging.moves);
    staging.lead /= pace;
    staging.follow /= pace;
    staging.travel /= pace;
    staging.speed *= pace;
    if (staging.transfer && staging.transfer->regrip) {
        TimeSpan& span = staging.transfer->regrip->span;
        span = {span.start / pace, span.end / pace};
    }
    if (staging.partner) {
        hurry(staging.partner->moves);
        staging.partner->lead /= pace;
        // A blow is got over no sooner for being quick.
        staging.partner->follow /= staging.blow ? 1 : pace;
    }
    return staging;
}

Staging stageAction(Graph& graph, const MarkIndex& mark) {
    const Element& element = markElementOf(graph, mark);
    const std::optional<Player>& player = playerOf(graph, mark.element);
    if (!player && (likenessOf(graph, mark.element).model || !attributesOf(graph, mark.element).has(prop::model))) {
        graph.report(
            errorAt(element, "not-humanoid",
                    fmt::format("<{}> needs a humanoid with two arms, two legs and a head, and '{}' is not one",
                                element.tag(), idOf(graph, mark.element))));
    }
    const Vec3 near = roughPlaceOf(graph, {mark.element, std::max<std::size_t>(mark.mark, 1) - 1});
    if (!player ||
        !graph.mayAsk({CircleRole::Response::Cut, nameOfMark(graph, mark), "place", element.uid, element.line})) {
        return {.stance = {near}, .end = {near}, .miss = Miss()};
    }
    Staging staging = atPace(Stager(graph, mark, *player).stage(), element.value(prop::pace));
    if (mark.mark == 0 && staging.seat) {
        staging.lead = staging.follow = 0;
    } else if (mark.mark == 0) {
        staging.lead = std::max(staging.lead, -staging.moves.firstStart());
    }
    return staging;
}

} // namespace

Vec3 Staging::floorTaken() const {
    // A sitter's knees reach out to about where they stood.
    return seat ? (end.frame() * rootOf(seat->pose())).apply(unitZ * (seat->lies ? 0 : 0.3)) : end.position;
}

const Staging& stagingOf(Graph& graph, const MarkIndex& mark) {
    return graph.get<stageAction>(mark);
}

bool risesAfter(Graph& graph, const MarkIndex& mark) {
    const std::shared_ptr<const Seated>& seat = stagingOf(graph, mark).seat;
    const MarkIndex next{mark.element, mark.mark + 1};
    return seat && next.mark < required(writtenPathOf(graph, mark.element)).marks.size() &&
           (!isActionAt(graph, next) || stagingOf(graph, next).seat != seat);
}

Stance standingPlaceAfter(Graph& graph, const MarkIndex& mark) {
    const Staging& staging = stagingOf(graph, mark);
    if (!staging.seat || isStill(graph, staging.seat->thing)) {
        return staging.end;
    }
    const Transform now = roughFrameOf(graph, staging.seat->thing, mark.element, roughStayAt(graph, mark).end);
    const Transform carried = now * staging.seat->thingFrame.rigidInverse() * staging.end.frame();
    return glm::distance(carried.position, staging.end.position) < 1e-6 ? staging.end
                                                                        : Stance{carried.position, headingOf(carried)};
}

const Hands& handsOnLeaving(Graph& graph, const MarkIndex& mark) {
    return graph.get<findHands>({mark.element, mark.mark, limits::actions});
}

MarkIndex firstVisitTo(Graph& graph, const MarkIndex& mark) {
    return visitorsOf(graph, mark).front();
}

std::optional<double> headingOfPartner(Graph& graph, const MarkIndex& mark) {
    const std::optional<Partnering>& partner = stagingOf(graph, firstVisitTo(graph, mark)).partner;
    return partner && partner->takesHeading ? std::optional(partner->stance.heading) : std::nullopt;
}

Presence partnerPresence(Graph& graph, const MarkIndex& partner, const MarkIndex& action) {
    const std::vector<MarkIndex>& visitors = visitorsOf(graph, partner);
    const auto met = static_cast<std::size_t>(std::ranges::find(visitors, action) - visitors.begin());
    Presence presence = presenceAt(graph, {partner.element, partner.mark, met}, true);
    const bool isAtPlainMark = hasPath(graph, partner.element) && !isActionAt(graph, partner);
    if (presence.seat || (isAtPlainMark && facesOwnWay(graph, partner))) {
        presence.freedom = Presence::Freedom::None;
    } else if (isAtPlainMark && met == 0) {
        presence.freedom = Presence::Freedom::Heading;
    }
    return presence;
}

} // namespace hitmark
