#include "stage/features/blow/blow.h"

#include "stage/compiler/actors.h"
#include "stage/compiler/thing_compiler.h"
#include "stage/features/action/action.h"
#include "stage/features/action/strike.h"
#include "stage/features/force/force.h"
#include "stage/features/path/timetable.h"
#include "stage/features/place/place.h"
#include "stage/features/ragdoll/ragdoll.h"
#include "stage/features/ragdoll/schema.h"
#include "stage/graph/growing_list.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// In joules, at a power of 1. It grows with the square of the power.
constexpr double usualEnergy = 10;
constexpr double recoverySeconds = 1.5;

struct Incoming {
    MarkIndex action;
    std::size_t striker = 0;
    double time = 0;
    Blow blow;
};

struct Stagger {
    double time = 0;
    Choreography moves;
};

/// The body is driven off its feet, one goes out to catch it, and it steps back to its mark.
Choreography staggerFrom(const ActingRig& rig, const Vec3& direction, double distance, double time) {
    const double leg = rig.legLength();
    const Vec3 drift = direction * distance;
    const double force = saturate(distance / (0.3 * leg));
    Choreography moves;
    const TrunkPose rocked{.shift = drift - unitY * (0.05 * leg * force),
                           .lean = 0.22 * force * direction.z,
                           .tilt = -0.2 * force * direction.x};
    moves.trunk.add(time, time + 0.38, rocked);
    moves.trunk.add(time + 0.3, time + 0.75, {.shift = rocked.shift * 0.95, .lean = 0.22 * force});
    moves.trunk.add(time + 0.7, time + 1.4, {});
    if (distance > 0.06 * leg) {
        const std::size_t catching = direction.x > 0 ? 0 : 1;
        const Vec3 wide = unitX * (0.05 * leg * signOfSide(catching));
        moves.feet[catching].add(time + 0.03, time + 0.4,
                                 {FootPlace::Anchor::Below, {drift * 1.45 + wide}, 0, 0.06 * leg});
        moves.feet[catching].add(time + 0.98, time + 1.42, {.lift = 0.05 * leg});
        if (distance > 0.3 * leg) {
            moves.feet[1 - catching].add(time + 0.33, time + 0.66,
                                         {FootPlace::Anchor::Below, {drift * 0.55}, 0, 0.04 * leg});
            moves.feet[1 - catching].add(time + 0.68, time + 1.0, {.lift = 0.04 * leg});
        }
    }
    return moves;
}

struct Blows final : Part {
    std::shared_ptr<const std::vector<Incoming>> incoming; ///< In time order.
    bool mayFall = false;
    GrowingList<Push> pushes;
    GrowingList<Stagger> staggers;
    std::optional<Knockdown> knockdown;

    Traits traits() const override { return {}; }
    double lastTime() const override { return incoming->back().time + (mayFall ? settlingTime : recoverySeconds); }

    std::vector<Moment> events() const override {
        std::vector<Moment> moments;
        for (const Incoming& each : *incoming) {
            moments.push_back({.time = each.time});
        }
        return moments;
    }

    PartPtr solve(std::size_t event, StageView& view) const override {
        const auto& [action, striker, time, written] = incoming->at(event);
        Blows next = *this;
        Evaluator evaluator = view.at(time);
        const ActorFrame& own = evaluator.actor(view.index());
        const ActorFrame& other = evaluator.actor(striker);
        const Player& player = required(playerOf(view.self()));
        Blow blow = written;
        blow.direction = pathFrameOf(evaluator, striker).rotation * blow.direction;
        const Vec3 point =
            other.world.apply(strikingPointOf(*required(playerOf(view.actor(striker))).rig, other.posture, blow));
        const double gap = glm::distance(point, struckPointOf(*player.rig, own.posture, own.world, blow));
        if (limpTimeOf(view.self()) < time || limpTimeOf(view.actor(striker)) < time) {
            const std::string& fallen = limpTimeOf(view.self()) < time ? view.self().id : view.actor(striker).id;
            view.report(missedWarning(view.graph(), action, fmt::format("'{}' is down by then", fallen)));
        } else if (gap > landingTolerance) {
            view.report(missedWarning(view.graph(), action, fmt::format("the blow is {:.2f} m off at the beat", gap)));
        } else if (const Ragdoll* ragdoll = ragdollOf(view.self());
                   ragdoll && !ragdoll->time && usualEnergy * blow.power * blow.power >= ragdoll->toughness) {
            const double speed = 0.55 * std::sqrt(std::min(blow.power, 12.0));
            next.knockdown = Knockdown{time, blow.bone, point, blow.direction * (ragdoll->mass * speed)};
        } else if (blow.power > 0) {
            next.addFlinch(view.self(), own, blow, time);
        }
        return std::make_shared<const Blows>(std::move(next));
    }

    void addFlinch(const StageActor& actor, const ActorFrame& frame, const Blow& blow, double time) {
        const Player& player = required(playerOf(actor));
        const ActingRig& rig = *player.rig;
        const Vec3 direction = glm::conjugate(frame.world.rotation) * blow.direction;
        const double strength = std::sqrt(std::min(blow.power, 4.0));
        Push push{.time = time, .spring = 70, .damping = 10};
        push.spread(frame.posture, blow.bone, direction * (strength * (blow.bone == rig.body().head ? 8 : 5)), 0.7, 0.3,
                    jointsOf(actor));
        // The step moves the hips, and the legs stay under them.
        std::erase_if(push.shares, [&](const Push::Share& share) {
            return rig.model->skeleton.isBelow(rig.legs[0].upper, share.bone);
        });
        push.trunk.reset();
        pushes = pushes.with(std::move(push));
        const double reach = (blow.limb == Blow::Limb::Fist ? 0.24 : 0.33) * strength * player.leg();
        const double distance = std::min(reach, blow.room / 1.45) / player.size;
        if (distance > 0) {
            staggers = staggers.with({time, staggerFrom(rig, unitOr(horizontal(direction), -unitZ), distance, time)});
        }
    }

    void animate(const LayerInput& input, Pose& pose, ActorFrame& /*frame*/) const override {
        for (const Stagger& stagger : staggers.items()) {
            if (input.time > stagger.time && input.time < stagger.time + recoverySeconds) {
                act(*required(playerOf(input.actor)).rig, stagger.moves, {.time = input.time}, pose);
            }
        }
    }

    void adjust(const LayerInput& input, ActorFrame& frame) const override {
        if (input.pass == Pass::Pushed) {
            deflect(input.actor, pushes.items(), input.time, frame.posture);
        }
    }
};

PartPtr compileBlows(ThingCompiler& thing) {
    Graph& graph = thing.graph();
    std::vector<Incoming> incoming;
    for (const auto& [mark, actions] : engagementsOf(graph, thing.uid())) {
        for (const WrittenAction& action : actions) {
            if (const std::optional<Blow>& blow = stagingOf(graph, action.mark).blow) {
                const Uid striker = action.mark.element;
                incoming.push_back({action.mark, actorIndexOf(graph, striker),
                                    pathOf(graph, striker)->actions.at(action.mark.mark).beat, *blow});
            }
        }
    }
    if (incoming.empty()) {
        return nullptr;
    }
    std::ranges::stable_sort(incoming, {}, &Incoming::time);
    Blows part;
    part.incoming = std::make_shared<const std::vector<Incoming>>(std::move(incoming));
    part.mayFall = thing.firstChild(kinds::ragdoll) != nullptr;
    return std::make_shared<const Blows>(std::move(part));
}

bool isPartner(Graph& graph, Uid actor) {
    return !engagementsOf(graph, actor).empty();
}

} // namespace

constinit const Feature features::blow{
    .alsoAppliesTo = isPartner,
    .compile = compileBlows,
};

const Knockdown* knockdownOf(const StageActor& actor) {
    const auto* part = actor.part<Blows>();
    return part && part->knockdown ? &*part->knockdown : nullptr;
}

double limpTimeOf(const StageActor& actor) {
    const Ragdoll* ragdoll = ragdollOf(actor);
    const Knockdown* knockdown = knockdownOf(actor);
    return std::min(ragdoll ? ragdoll->time.value_or(infinity) : infinity, knockdown ? knockdown->time : infinity);
}

} // namespace hitmark
