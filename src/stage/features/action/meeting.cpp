#include "stage/features/action/meeting.h"

#include "stage/features/action/schema.h"

namespace hitmark {

namespace {

using Freedom = Presence::Freedom;

/// In rounds of two steps, the first foot opening the way. Returns the seconds that it takes.
double addTurnOnTheSpot(Choreography& moves, const ActingRig& rig, double from, double to, double start) {
    constexpr double secondsOfRound = 0.8;
    const int rounds = static_cast<int>(std::ceil(std::abs(to - from) / 1.15));
    const std::size_t leading = to > from ? 0 : 1;
    for (int round = 0; round < rounds; ++round) {
        const double angle = glm::mix(from, to, (round + 1.0) / rounds);
        for (const std::size_t side : {leading, 1 - leading}) {
            FootPlace step{.anchor = FootPlace::Anchor::Base,
                           .ankle = Transform{Vec3(0), yawRotation(angle)} * rig.ankleIn(rig.standing, side),
                           .lift = 0.04 * rig.legLength()};
            step.anchor = angle == 0 ? FootPlace::Anchor::Free : step.anchor;
            const double lifts = start + secondsOfRound * (round + (side == leading ? 0 : 0.5));
            moves.footing[side].add(lifts, lifts + 0.48 * secondsOfRound, step);
        }
    }
    moves.stance.add(start, start + secondsOfRound * rounds, {.turn = to});
    return secondsOfRound * rounds;
}

Vec3 shoulderLevelOf(const Player& player, const Stance& root, const Seated* seat) {
    const Vec3 shoulder = shoulderIn(*player.rig, 0, seat ? seat->pose() : TrunkPose(), {});
    return player.frameAt(root).apply(shoulder * Vec3(0, 1, 1));
}

} // namespace

bool walksOnAfter(Graph& graph, const MarkIndex& action) {
    const std::vector<const Element*>& steps = required(writtenPathOf(graph, action.element)).marks;
    for (std::size_t step = action.mark; step + 1 < steps.size(); ++step) {
        if (steps[step]->has(prop::until) || steps[step]->has(prop::hold)) {
            return false;
        }
        if (steps[step + 1]->kind == kinds::mark || steps[step + 1]->kind == kinds::open) {
            return true;
        }
    }
    return false;
}

Posture postureAtEase(const Player& player, const Seated* seat) {
    return seat ? player.postureIn(seat->descent, {}, seat->settled) : player.rig->standing;
}

Encounter::Encounter(const ActionSite& site, const MarkIndex& partner)
    : m_site(site), m_mark(partner), m_other(partnerPresence(site.graph, partner, site.mark)), m_root(m_other.root()) {}

double Encounter::turnToward(const Vec3& position) const {
    return wrapAngle(yawOf(position - m_root.position) - m_root.heading);
}

bool Encounter::partnerGoesOn() const {
    const WrittenPath* path = writtenPathOf(m_site.graph, m_mark.element);
    return path && m_mark.mark + 1 < path->marks.size();
}

Meeting Encounter::meetingAt(const SpotCandidate& spot) const {
    Meeting meeting{spot.stance, m_root, m_site.stagingAt(spot)};
    Partnering& partner = meeting.staging.partner.emplace(
        Partnering{.mark = m_mark, .stance = required(m_other.place), .turn = m_other.turn, .hands = m_other.hands});
    const double turn = turnToward(spot.stance.position);
    if (m_other.freedom == Freedom::Heading) {
        partner.takesHeading = true;
        meeting.other.heading = partner.stance.heading += turn;
    } else if (m_other.freedom == Freedom::Steps && std::abs(turn) > glm::radians(9.0)) {
        meeting.other.heading += turn;
        partner.turn += turn;
    }
    return meeting;
}

void Encounter::addTurn(Partnering& partner) const {
    const ActingRig& rig = *m_other.player.rig;
    if (partner.turn != m_other.turn) {
        Choreography turning;
        const double seconds = addTurnOnTheSpot(turning, rig, m_other.turn, partner.turn, 0);
        const double start = 0.5 * partner.moves.firstStart() - 0.35 - seconds;
        partner.moves.append(turning, [&](double time) { return start + time; });
        partner.lead = std::max(partner.lead, 0.3 - start);
    }
    // Its path takes it on from the way that it faced.
    if (partner.turn != 0 && partnerGoesOn()) {
        partner.follow += addTurnOnTheSpot(partner.moves, rig, partner.turn, 0, partner.follow);
        partner.turn = 0;
    }
}

Staging Encounter::stage(std::span<const double> gaps, const std::string& what,
                         const std::function<double(Meeting&)>& attempt) const {
    constexpr double easyLean = 0.18;
    std::vector<double> distances(gaps.begin(), gaps.end());
    if (m_other.seat) {
        distances.insert(distances.end(), {gaps[0] + 0.25, gaps[0] + 0.4});
    }
    const Transform round{m_root.position + unitY * (0.5 * m_site.player().leg() + 0.1)};
    const bool comesToFront = m_other.freedom != Freedom::Heading || !m_site.origin;
    std::vector<SpotCandidate> spots =
        m_site.spotsRound(round, distances, 0, comesToFront ? m_root.heading : yawOf(*m_site.origin - m_root.position));
    if (std::optional<SpotCandidate> here = m_site.spotInPlace(m_root.position, 0)) {
        if (!m_site.self.seat &&
            std::abs(wrapAngle(yawOf(m_root.position - here->stance.position) - here->stance.heading)) > 0.1) {
            here->stance.heading = yawOf(m_root.position - here->stance.position);
        }
        // A step nearer looks better than a deep bow, but a walk round a table does not.
        constexpr double costOfLeaning = 2;
        const double beyond = glm::length(horizontal(m_root.position - here->stance.position)) - gaps[0];
        if (!m_other.seat &&
            (m_site.self.seat ? beyond > 2 * easyLean && walksOnAfter(m_site.graph, m_site.mark) : beyond > easyLean)) {
            here->cost = m_site.self.seat ? 3 * costOfLeaning : costOfLeaning;
        }
        spots.push_back(*here);
    }
    for (SpotCandidate& spot : spots) {
        constexpr std::array costOfTurning{0.0, 0.5, 6.0};
        const double turn = std::abs(turnToward(spot.stance.position));
        const bool isUnseen =
            spot.stays && m_other.freedom == Freedom::None && turn > glm::radians(m_other.seat ? 95.0 : 14.0);
        spot.cost += costOfTurning[static_cast<std::size_t>(m_other.freedom)] * turn + (isUnseen ? 1000 : 0);
    }
    const Vec3 knees = m_root.frame().apply(unitZ * (m_other.player.size * m_other.player.rig->thighLength));
    // The partner may shut the way to their own other side, between themselves and a table.
    ActionSite site = m_site;
    if (!m_other.seat) {
        site.inTheWay.push_back({m_root.position, 0.15 * m_other.player.height()});
    }
    Staging staging = site.firstThatWorks(std::move(spots), what, [&](const SpotCandidate& spot) -> Attempt {
        const bool isOnKnees = m_other.seat && glm::length(horizontal(spot.stance.position - knees)) < 0.42;
        if (!spot.stays && (isOnKnees || !m_site.room.fits(m_site.player(), spot.stance))) {
            return {};
        }
        Meeting meeting = meetingAt(spot);
        const double shortfall = attempt(meeting);
        return {shortfall, std::move(meeting.staging)};
    });
    if (staging.partner) {
        Partnering& partner = *staging.partner;
        partner.lead = std::max(partner.lead, -partner.moves.firstStart() - 0.45);
        addTurn(partner);
    }
    return staging;
}

double Encounter::handingGap() const {
    return 0.8 * (m_site.player().arm() + m_other.player.arm()) + 0.1;
}

Staging Encounter::goingAnyway(const Staging& missed) const {
    constexpr double talkingDistance = 1.6;
    const Staging going = stage(std::array{handingGap(), handingGap() + 0.14}, "",
                                [](const Meeting& meeting) { return meeting.gap() < talkingDistance ? 0 : infinity; });
    if (going.miss) {
        return missed;
    }
    return {.stance = going.stance, .end = going.end, .seat = going.seat, .hands = going.hands, .miss = missed.miss};
}

Vec3 Encounter::midwayOf(const Meeting& meeting, double drop) const {
    const Player& player = m_site.player();
    const Player& other = m_other.player;
    const Vec3 own = shoulderLevelOf(player, meeting.own, meeting.staging.seat.get());
    const Vec3 theirs = shoulderLevelOf(other, meeting.other, m_other.seat.get());
    Vec3 point = glm::mix(own, theirs, player.arm() / (player.arm() + other.arm()));
    // The shorter reaches up a little, and the taller down a lot.
    const double easy = (own.y + theirs.y) / 2 - drop * (player.arm() + other.arm()) / 2;
    point.y = std::min(easy, std::min(own.y + 0.1 * player.arm(), theirs.y + 0.1 * other.arm()));
    point.y = std::max(point.y, m_site.room.ground().heightAt(point, 0.3) + 0.16);
    return point;
}

void Encounter::addEyeContact(Meeting& meeting, double from, double until) const {
    const auto faceOf = [](const Player& player, const Stance& root, const Seated* seat) {
        return player.frameAt(root).apply(player.rig->faceIn(postureAtEase(player, seat)));
    };
    addGlance(meeting.staging.moves, faceOf(m_other.player, meeting.other, m_other.seat.get()), from, until);
    addGlance(required(meeting.staging.partner).moves, faceOf(m_site.player(), meeting.own, meeting.staging.seat.get()),
              from, until);
}

bool Encounter::isClear(const Meeting& meeting) const {
    const Staging& own = meeting.staging;
    return isClearAtBeat(m_site.room, m_site.player(), own.moves, own.stance, own.seat.get()) &&
           isClearAtBeat(m_site.room, m_other.player, own.partner->moves,
                         m_other.seat ? own.partner->stance : meeting.other, m_other.seat.get());
}

} // namespace hitmark
