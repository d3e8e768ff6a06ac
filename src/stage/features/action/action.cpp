#include "stage/features/action/action.h"

#include "base/numbers.h"
#include "stage/compiler/actors.h"
#include "stage/evaluate.h"
#include "stage/features/action/rehearsal.h"
#include "stage/features/action/routine.h"
#include "stage/features/action/strike.h"
#include "stage/features/gait/gait.h"
#include "stage/features/keys/keys.h"
#include "stage/features/place/place.h"
#include "stage/features/play/play.h"
#include "stage/features/set/set.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// 1 unless a clip or a key moves the arm.
double idlenessOf(const StageActor& actor, const Limb& arm, double time) {
    const Keys& keys = keyTracksOf(actor);
    double idle = keys.bones.contains(arm.upper) || keys.bones.contains(arm.middle) ? 0 : 1;
    for (const Strip& strip : stripsOf(actor)) {
        // It leaves the lap before the clip has it, and goes back after.
        const double weight =
            std::max({strip.weightAt(time), easeInOut((time - strip.start + 0.35) / 0.5) *
                                                easeInOut((strip.end + strip.fade + 0.35 - time) / 0.6)});
        idle *= strip.mask.empty() || strip.mask[arm.upper] ? 1 - weight : 1;
    }
    return idle;
}

Transform baseOf(const StageActor& actor, const Transform& onPath) {
    return onPath * Transform{.scale = actor.path->base.scale} * actor.own;
}

struct Acting final : Part {
    std::shared_ptr<const Routine> routine;
    Corrections corrections;
    std::optional<Transform> fixedBase; ///< Of one who has no path.

    Traits traits() const override {
        const bool leavesPath = !routine->moves.stance.all().empty();
        return {.moves = leavesPath, .shifts = leavesPath};
    }

    double lastTime() const override { return routine->end; }

    /// The rehearsal once steps are planned; and the aim of each blow, just before the other is struck by it.
    std::vector<Moment> events() const override {
        std::vector<Moment> moments{{Moment::Phase::Planned, 2}};
        for (const Strike& strike : routine->strikes) {
            moments.push_back({.time = strike.beat - 1e-6});
        }
        return moments;
    }

    PartPtr solve(std::size_t event, StageView& view) const override {
        return event == 0 ? rehearse(view) : aimBlow(routine->strikes.at(event - 1), view);
    }

    PartPtr rehearse(StageView& view) const {
        Acting next = *this;
        const StageActor& actor = view.self();
        const Walker* walker = walkerOf(actor);
        if (walker && actor.path->isRouted && hasSet(view.graph())) {
            Routine cleared = *routine;
            const auto baseAt = [&](double time) { return baseOf(actor, actor.pathTransformAt(time)); };
            cleared.moves = rehearsed(cleared, *walker, baseAt, groundOf(view.graph()).still());
            next.routine = std::make_shared<const Routine>(std::move(cleared));
        }
        return std::make_shared<const Acting>(std::move(next));
    }

    PartPtr aimBlow(const Strike& strike, StageView& view) const {
        Evaluator evaluator = view.at(strike.beat);
        const ActorFrame& victim = evaluator.actor(strike.victim);
        const Transform frame = pathFrameOf(evaluator, view.index()).rigidInverse() * victim.world;
        const Vec3 point =
            struckPointOf(*required(playerOf(view.actor(strike.victim))).rig, victim.posture, frame, strike.blow);
        Acting aimed = *this;
        aimed.corrections[strike.element] = point - strike.blow.point;
        return std::make_shared<const Acting>(std::move(aimed));
    }

    void check(StageView& view) const override {
        for (const Ride& ride : routine->rides) {
            for (const auto& [time, expected, deed] :
                 {std::tuple(ride.beat, ride.staged, "sits down"), std::tuple(ride.end, ride.left, "gets up")}) {
                const double off =
                    time < infinity ? glm::distance(view.at(time).frameOf({ride.seat}).position, expected.position) : 0;
                // One who starts seated is there whether it stands or not.
                if (off > landingTolerance && !(ride.start == -infinity && time == ride.beat)) {
                    view.report(missedWarning(
                        view.graph(), ride.action,
                        fmt::format("'{}' is {:.2f} m from its stop when '{}' {}; have one wait for the other",
                                    view.actor(ride.seat).id, off, view.self().id, deed)));
                }
            }
        }
        checkHandshakes(view);
    }

    void checkHandshakes(StageView& view) const {
        for (const Handshake& shake : routine->handshakes) {
            Evaluator evaluator = view.at(shake.beat);
            const auto palmOf = [&](std::size_t actor) {
                const ActorFrame& frame = evaluator.actor(actor);
                const Blow palm{.limb = Blow::Limb::Palm, .side = shake.side};
                return frame.world.apply(
                    strikingPointOf(*required(playerOf(view.actor(actor))).rig, frame.posture, palm));
            };
            if (const double gap = glm::distance(palmOf(view.index()), palmOf(shake.partner));
                gap > 3 * landingTolerance) {
                view.report(missedWarning(
                    view.graph(), shake.action,
                    fmt::format("their hands are {:.2f} m apart, since something else moves one of them", gap)));
            }
        }
    }

    void place(const LayerInput& input, Placement& placement) const override {
        placement.local = placement.local * routine->moves.rootAt(input.time);
        for (const Ride& ride : routine->rides) {
            if (input.time > ride.start && input.time < ride.end) {
                const Transform carried =
                    input.evaluator.frameOf({ride.seat}, input.pass) * ride.staged.rigidInverse() * placement.parent;
                const double share = input.time >= ride.beat || ride.start == -infinity
                                         ? 1
                                         : easeInOut((input.time - ride.start) / (ride.beat - ride.start));
                placement.parent = blend(placement.parent, carried, share);
            }
        }
    }

    std::optional<Anchor> carrierAt(double time) const override {
        for (const Ride& ride : routine->rides) {
            if (time > ride.start && time < ride.end) {
                return Anchor{ride.seat};
            }
        }
        return std::nullopt;
    }

    void animate(const LayerInput& input, Pose& pose, ActorFrame& /*frame*/) const override {
        const ActingRig& rig = *routine->player.rig;
        const StageActor& actor = input.actor;
        const ActingCue cue{
            .time = input.time,
            .base = fixedBase ? *fixedBase : baseOf(actor, input.evaluator.placeOnPath(actor).transform),
            .idleArms = {idlenessOf(actor, rig.arms[0], input.time), idlenessOf(actor, rig.arms[1], input.time)},
            .corrections = &corrections};
        act(rig, routine->moves, cue, pose);
    }
};

PartPtr compileActing(ThingCompiler& thing) {
    Graph& graph = thing.graph();
    const std::optional<Player>& player =
        takesPartInActions(graph, thing.uid()) ? playerOf(graph, thing.uid()) : std::optional<Player>();
    if (!player) {
        return nullptr;
    }
    Acting part;
    part.routine = std::make_shared<const Routine>(routineOf(thing, *player));
    if (!hasPath(graph, thing.uid())) {
        part.fixedBase = restingFrameOf(graph, thing.uid());
    }
    return std::make_shared<const Acting>(std::move(part));
}

Inspection inspectAction(const Stage& stage, const StageActor* /*actor*/, const Element& element) {
    Inspection inspection;
    const std::optional<TimeSpan> span = stage.timeOf(element.uid);
    if (!span) {
        return inspection;
    }
    inspection.solved = {{&prop::arrival, formatNumber(roundTo(span->start, 2))},
                         {&prop::beat, formatNumber(roundTo(stage.beats.at(element.uid), 2))}};
    if (element.kind == kinds::strike) {
        inspection.solved.emplace_back(&prop::struckBone, element.value(prop::blow) == "punch" ? "head" : "chest");
    }
    if (element.kind == kinds::sit || element.kind == kinds::lie || element.kind->has(prop::item)) {
        inspection.unused.push_back(&prop::hand);
    }
    return inspection;
}

} // namespace

constinit const Feature features::action{
    .kinds = {kinds::sit, kinds::lie, kinds::stand, kinds::open, kinds::close, kinds::take, kinds::put, kinds::give,
              kinds::greet, kinds::strike, kinds::seat, kinds::grip},
    .alsoAppliesTo = takesPartInActions,
    .compile = compileActing,
    .inspect = inspectAction,
};

std::span<const Deed> deedsOf(const StageActor& actor) {
    const auto* part = actor.part<Acting>();
    return part ? part->routine->deeds : std::span<const Deed>();
}

std::vector<double> rideStartsOf(const StageActor& actor) {
    std::vector<double> starts;
    if (const auto* part = actor.part<Acting>()) {
        std::ranges::transform(part->routine->rides, std::back_inserter(starts), &Ride::start);
    }
    return starts;
}

bool isSeatedAt(const StageActor& actor, double time) {
    const auto* part = actor.part<Acting>();
    return part && part->routine->moves.stanceAt(time).rested > 0;
}

const Player* playerOf(const StageActor& actor) {
    const auto* part = actor.part<Acting>();
    return part ? &part->routine->player : nullptr;
}

const Choreography* choreographyOf(Graph& graph, Uid actor) {
    const Part* part = partOf(graph, features::action, actor);
    return part ? &required(partAs<Acting>(*part)).routine->moves : nullptr;
}

} // namespace hitmark
