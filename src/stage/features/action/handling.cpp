#include "stage/features/action/handling.h"

#include "stage/features/action/carrying.h"
#include "stage/features/action/jump.h"
#include "stage/features/path/spots.h"

namespace hitmark {

namespace {

using Effort = ActionSite::Effort;

constexpr double closingSeconds = 0.1;

/// Whether they are to walk off, and stand so close to the set that a hip would go into it as they turned.
bool isTooCloseToTurn(const ActionSite& site, const Room& room, const Staging& staging) {
    const std::vector<const Element*>& steps = required(writtenPathOf(site.graph, site.mark.element)).marks;
    const std::size_t next = site.mark.mark + 1;
    if (staging.seat || next == steps.size() || steps[next]->kind == kinds::take || steps[next]->kind == kinds::put) {
        return false;
    }
    const double height = site.player().height();
    return room.ground().ownerNear(staging.stance.position + unitY * (0.46 * height), 0.115 * height) != 0;
}

/// Far enough to turn round, and to bring a load down in front of something high.
void stepBack(Staging& staging, const ActionSite& site, const Room& room, const HandOff& handOff, bool hasLoad) {
    constexpr double seconds = 0.9;
    const double overlap = hasLoad ? overlapOfLoad(room.ground(), handOff) : 0;
    const double step = std::clamp(overlap + 0.08, 0.18, 0.55);
    const Stance back{staging.stance.position - staging.stance.forward() * step, staging.stance.heading};
    if ((overlap == 0 && !isTooCloseToTurn(site, room, staging)) || !room.fits(handOff.player, back)) {
        return;
    }
    staging.end = back;
    staging.faces = staging.stance.frame().apply(unitZ * 100.0);
    staging.speed = 1.5 * step / seconds;
    staging.travel = seconds;
    staging.follow = std::max(staging.follow - seconds, 0.2);
}

/// What follows the beat, whether the thing was reached for or jumped for.
void finishHandling(Staging& staging, const ActionSite& site, const Room& room, const HandOff& handOff,
                    const Item& item, bool isTake) {
    stepBack(staging, site, room, handOff, isTake);
    Transfer& transfer = staging.transfer.emplace(Transfer{item.thing, item.frame});
    if (isTake) {
        transfer.regrip = addRegrip(staging.moves, handOff, item, staging.travel + staging.follow, staging.hands);
        staging.follow += transfer.regrip ? regripSeconds / 2 : 0;
    }
}

Attempt attemptJumping(const ActionSite& site, const Room& room, const SpotCandidate& spot, const Grasp& grasp,
                       const Item& item, bool isTake) {
    Attempt attempt{.staging = site.stagingAt(spot)};
    Staging& staging = attempt.staging;
    const Player& player = site.player();
    const std::optional<Jump> jump = staging.seat ? std::nullopt : Jump::toReach(player, spot.stance, grasp.goals);
    if (!jump) {
        return attempt;
    }
    const HandOff handOff{player, spot.stance, nullptr, grasp.held, grasp.goals};
    jump->addBody(staging.moves);
    jump->addHands(staging.moves, grasp, isTake);
    (isTake ? startCarrying : stopCarrying)(staging.moves, handOff, staging.hands);
    const double low = jump->crouchSeconds();
    addGlance(staging.moves, item.focus(), -low - 1.4, 0.1);
    staging.lead = low + 0.6;
    staging.follow = low + 0.7;
    finishHandling(staging, site, room, handOff, item, isTake);
    const auto isClearAt = [&](double time) {
        return room.intrusionsAt(player, staging.moves, staging.stance, time, false) == 0;
    };
    const double rise = jump->riseSeconds();
    const std::array times{0.0, -low, -rise, -0.6 * rise, -0.3 * rise};
    attempt.shortfall = std::ranges::all_of(times, isClearAt) ? 0 : infinity;
    return attempt;
}

} // namespace

double asideFor(const Player& player, std::size_t side, bool usesBoth) {
    return usesBoth ? 0 : 0.25 * player.arm() * signOfSide(side);
}

std::vector<SpotCandidate> spotsFor(const ActionSite& site, const Transform& target, double aside, double extent) {
    std::vector<double> distances;
    for (const double share : {0.95, 0.75, 1.15, 1.35, 1.55, 1.75, 0.55}) {
        distances.push_back(share * site.player().arm() + extent);
        // At full stretch, only just the right distance will do.
        if (site.effort != Effort::Usual) {
            distances.push_back(distances.back() + 0.1 * site.player().arm());
        }
    }
    std::vector<SpotCandidate> spots = site.spotsRound(target, distances, aside, headingOf(target));
    if (const std::optional<SpotCandidate> here = site.spotInPlace(target.position, aside)) {
        spots.push_back(*here);
    }
    return spots;
}

Staging withLeastEffort(const ActionSite& site, const std::function<Staging(const ActionSite&)>& stage) {
    Staging usual = stage(site);
    const double shortfall = usual.miss ? usual.miss->shortfall : 0;
    if (shortfall == 0 || shortfall > Jump::highestFor(site.player())) {
        return usual;
    }
    ActionSite harder = site;
    for (const Effort effort : {Effort::Tiptoe, Effort::Jump}) {
        harder.effort = effort;
        if (Staging staging = stage(harder); !staging.miss) {
            return staging;
        }
    }
    return usual;
}

Attempt attemptHandling(const ActionSite& site, const Room& room, const SpotCandidate& spot, const Grasp& grasp,
                        const Item& item, bool isTake) {
    Attempt attempt{.staging = site.stagingAt(spot)};
    Staging& staging = attempt.staging;
    const Player& player = site.player();
    if (!spot.stays && !room.fits(player, spot.stance)) {
        return attempt;
    }
    if (site.effort == Effort::Jump) {
        return attemptJumping(site, room, spot, grasp, item, isTake);
    }
    const Reaching reaching = site.effort == Effort::Tiptoe && !staging.seat
                                  ? reachOnTiptoe(player, spot.stance, grasp.goals)
                                  : reachFrom(player, spot.stance, staging.seat.get(), grasp.goals);
    const double distance = glm::length(horizontal(grasp.goals.front().wrist.position - spot.stance.position));
    // Nobody strains for what one more step would bring to hand.
    const bool strains =
        spot.stays && !staging.seat && (distance > 1.35 * player.arm() || distance < 0.3 * player.arm());
    if (reaching.shortfall > 0 || strains) {
        attempt.shortfall = strains ? infinity : reaching.shortfall;
        return attempt;
    }
    addBend(staging.moves, reaching, closingSeconds + 0.05, site.self.hands, grasp.goals);
    const HandOff handOff{player,      spot.stance,      staging.seat.get(), grasp.held,
                          grasp.goals, reaching.seconds, closingSeconds};
    (isTake ? addGrasp : addRelease)(staging.moves, handOff, staging.hands);
    addGlance(staging.moves, item.focus(), -reaching.seconds - 1, 0.3);
    const double bend = reaching.seconds - 0.65;
    staging.lead = 0.3 + 1.15 * bend;
    // Arms that are over something high come back before the body turns away.
    const bool isHigh = item.focus().y - spot.stance.position.y > 0.65 * player.height();
    staging.follow = 0.65 + bend + (isHigh ? 0.45 : 0);
    finishHandling(staging, site, room, handOff, item, isTake);
    attempt.shortfall = isClearAtBeat(room, player, staging.moves, staging.stance, staging.seat.get()) ? 0 : infinity;
    return attempt;
}

} // namespace hitmark
