#include "stage/features/attach/attach.h"

#include "stage/compiler/actors.h"
#include "stage/features/action/action.h"
#include "stage/features/action/schema.h"
#include "stage/features/action/transfers.h"
#include "stage/features/attach/schema.h"
#include "stage/features/place/place.h"
#include "stage/graph/growing_list.h"

#include <fmt/format.h>

#include <utility>

namespace hitmark {

namespace {

/// What is to happen at one moment.
struct Handling {
    enum class Action {
        DropAny, ///< Makes way for a pick-up.
        PickUp,
        Release,  ///< Unless a later attachment has already taken over.
        Transfer, ///< By an action.
    };

    Action action = Action::PickUp;
    double time = 0;
    ElementPtr element;
    Anchor carrier;
    std::optional<TimedTransfer> transfer;
};

/// How the actor is carried from `start` until the next one.
struct Carriage {
    double start = 0;
    std::optional<Attachment> held;
    Transform resting; ///< The carrying transform while nothing holds it.
    std::optional<Settling> settling;

    Transform carryingAt(Evaluator& evaluator, Pass pass = Pass::Pushed) const {
        if (!held) {
            return resting;
        }
        const Transform grip = settling ? settling->at(evaluator.time()) * held->grip : held->grip;
        return evaluator.frameOf(held->carrier, pass) * grip;
    }
};

/// The actor and those that would carry it, if they come back round to it; otherwise nothing.
Names circleOfCarriers(StageView& view, Evaluator& evaluator, std::size_t carrier) {
    std::vector<std::size_t> chain{view.index()};
    while (carrier != view.index()) {
        const std::optional<Anchor> above = view.actor(carrier).carrierAt(evaluator.time());
        if (!above || view.recallCarrier(evaluator, carrier)) {
            return {};
        }
        chain.push_back(std::exchange(carrier, above->actor));
    }
    Names ids;
    for (const std::size_t actor : chain) {
        ids.push_back(view.actor(actor).id);
    }
    return ids;
}

bool findWhetherAnyoneSits(Graph& graph, const WholeScene& /*key*/) {
    return std::ranges::any_of(rosterOf(graph), [&](const Listing& listing) {
        const std::vector<Kind>& held = kindsIn(graph, listing.element);
        return std::ranges::count(held, kinds::sit) + std::ranges::count(held, kinds::lie) > 0;
    });
}

/// The time at which one of those who would carry the actor all through `held` sits down on it, which closes a circle.
std::optional<double> timeOfSittingOnSelf(StageView& view, std::size_t carrier, const TimeSpan& held) {
    // It grows as it is gone through, but only by later times.
    std::set<double> times{held.start};
    for (const double time : times) {
        std::set<std::size_t> seen;
        for (std::optional<Anchor> above = Anchor{carrier}; above && seen.insert(above->actor).second;
             above = view.actor(above->actor).carrierAt(time)) {
            if (above->actor == view.index()) {
                return time;
            }
            for (const double start : rideStartsOf(view.actor(above->actor))) {
                if (start >= time && start < held.end) {
                    times.insert(std::nextafter(start, infinity));
                }
            }
        }
    }
    return std::nullopt;
}

/// A thing that a hand takes over from a distance seems to fly.
void checkGap(const Handling& handling, StageView& view) {
    constexpr double widestGap = 0.12;
    const StageActor& carrier = view.actor(handling.carrier.actor);
    const Skeleton& skeleton = carrier.skeleton();
    const BoneIndex bone = handling.carrier.bone;
    if (handling.time <= 0 || !view.self().model || bone == noBone ||
        (bone != skeleton.part("hand_l") && bone != skeleton.part("hand_r"))) {
        return;
    }
    Evaluator evaluator = view.at(handling.time);
    const Transform world = evaluator.worldOf(view.index());
    const Vec3 wrist = evaluator.frameOf(handling.carrier).position;
    const Bounds& box = view.self().model->bounds;
    const double gap = glm::distance(wrist, world.apply(glm::clamp(world.unapply(wrist), box.min, box.max)));
    if (gap > widestGap) {
        Diagnostic warning = warningAt(*handling.element, "attach-gap",
                                       fmt::format("'{}' is {:.2f} m from the hand of '{}' when it attaches at {:.2f} "
                                                   "s; <take> or <give> would bring the hand to it",
                                                   view.self().id, gap, carrier.id, handling.time));
        warning.time = handling.time;
        warning.actors = {view.self().id, carrier.id};
        view.report(std::move(warning));
    }
}

struct Attachments final : Part {
    std::shared_ptr<const std::vector<Handling>> handlings;
    GrowingList<Carriage> carriages; ///< In time order.
    std::optional<Anchor> parent;    ///< What it rides on until it is first picked up.

    Traits traits() const override {
        const bool isEverHeld = !carriages.items().empty();
        return {.moves = isEverHeld, .shifts = isEverHeld};
    }

    std::vector<Moment> events() const override {
        std::vector<Moment> moments;
        for (const Handling& handling : *handlings) {
            moments.push_back({.time = handling.time});
        }
        return moments;
    }

    PartPtr solve(std::size_t event, StageView& view) const override {
        const Handling& handling = handlings->at(event);
        Attachments next = *this;
        if (const std::optional<Carriage> carriage = carriageAfter(handling, view)) {
            next.carriages = carriages.with(*carriage);
        }
        return std::make_shared<const Attachments>(std::move(next));
    }

    std::optional<Carriage> carriageAfter(const Handling& handling, StageView& view) const {
        if (const std::optional<TimedTransfer>& transfer = handling.transfer) {
            const Attachment* held = holdAt(handling.time);
            if (!transferLands(view, *transfer, held ? std::optional(held->carrier) : std::nullopt)) {
                return std::nullopt;
            }
            return transfer->to ? pickUp(handling, view) : release(handling, view);
        }
        if (handling.action != Handling::Action::PickUp) {
            return release(handling, view);
        }
        std::optional<Carriage> carriage = pickUp(handling, view);
        if (carriage) {
            checkGap(handling, view);
        }
        return carriage;
    }

    std::optional<Carriage> release(const Handling& handling, StageView& view) const {
        const Attachment* held = holdAt(handling.time);
        if (!held || (handling.action == Handling::Action::Release && held->element != handling.element->uid)) {
            return std::nullopt;
        }
        Evaluator evaluator = view.at(handling.time);
        return Carriage{.start = handling.time, .resting = required(carriageAt(handling.time)).carryingAt(evaluator)};
    }

    std::optional<Carriage> pickUp(const Handling& handling, StageView& view) const {
        const Anchor& carrier = handling.carrier;
        Evaluator evaluator = view.at(handling.time);
        if (const Names circle = circleOfCarriers(view, evaluator, carrier.actor); !circle.empty()) {
            view.report(
                errorAt(*handling.element, "circular-attach",
                        fmt::format("'{}' cannot ride on '{}' at {:g} s, since that would be carrying itself: {}",
                                    view.self().id, view.actor(carrier.actor).id, handling.time, nameCircle(circle))));
            return std::nullopt;
        }
        if (const std::optional<double> sitting = sittingOnSelf(handling, view)) {
            view.report(errorAt(*handling.element, "circular-attach",
                                fmt::format("'{}' cannot ride on '{}' from {:g} s, since that would be carrying itself "
                                            "once it is sat on at {:.2f} s; put it down before then",
                                            view.self().id, view.actor(carrier.actor).id, handling.time, *sitting)));
            return std::nullopt;
        }
        const Transform carrierFrame = evaluator.frameOf({carrier.actor});
        const Transform anchorFrame = carrier.bone == noBone ? carrierFrame : evaluator.frameOf(carrier);
        Transform resting =
            carriages.items().empty() ? pathFrameOf(evaluator, view.index()) : carriages.items().back().resting;
        if (holdAt(handling.time)) {
            resting = required(carriageAt(handling.time)).carryingAt(evaluator);
        }
        return Carriage{.start = handling.time,
                        .held = Attachment{.element = handling.element->uid,
                                           .carrier = carrier,
                                           .grip = anchorFrame.rigidInverse() * resting,
                                           .pickedUp = carrierFrame.rigidInverse() * evaluator.frameOf({view.index()})},
                        .settling = handling.transfer ? handling.transfer->settling : std::nullopt};
    }

    std::optional<double> sittingOnSelf(const Handling& taking, StageView& view) const {
        if (!view.graph().get<findWhetherAnyoneSits>()) {
            return std::nullopt;
        }
        TimeSpan held{taking.time, infinity};
        for (const Handling& other : *handlings) {
            const bool endsIt = other.action != Handling::Action::Release || other.element == taking.element;
            held.end = endsIt && other.time > held.start ? std::min(held.end, other.time) : held.end;
        }
        return timeOfSittingOnSelf(view, taking.carrier.actor, held);
    }

    /// Null before the first pick-up.
    const Carriage* carriageAt(double time) const {
        const std::span<const Carriage> all = carriages.items();
        const auto next = std::ranges::upper_bound(all, time, {}, &Carriage::start);
        return next == all.begin() ? nullptr : &*(next - 1);
    }

    const Attachment* holdAt(double time) const {
        const Carriage* carriage = carriageAt(time);
        return carriage && carriage->held ? &*carriage->held : nullptr;
    }

    std::optional<Anchor> carrierAt(double time) const override {
        if (!carriageAt(time)) {
            return parent;
        }
        const Attachment* held = holdAt(time);
        return held ? std::optional(held->carrier) : std::nullopt;
    }

    void place(const LayerInput& input, Placement& placement) const override {
        const Carriage* carriage = carriageAt(input.time);
        if (!carriage) {
            return;
        }
        placement.parent = carriage->carryingAt(input.evaluator, input.pass) * placement.parent;
        placement.isCarried = true;
    }
};

PartPtr compileAttachments(ThingCompiler& thing) {
    std::vector<Handling> handlings;
    for (const ElementPtr& element : thing.children(kinds::attach)) {
        const std::optional<TimeSpan> span = thing.spanOf(*element);
        const std::optional<Anchor> carrier = thing.anchorOf(*element, prop::carrier);
        if (!span || !carrier) {
            continue;
        }
        handlings.push_back({Handling::Action::DropAny, span->start, element, *carrier});
        handlings.push_back({Handling::Action::PickUp, span->start, element, *carrier});
        if (span->end < infinity) {
            handlings.push_back({Handling::Action::Release, span->end, element, *carrier});
        }
    }
    for (const TimedTransfer& transfer : transfersOf(thing)) {
        handlings.push_back({Handling::Action::Transfer, transfer.time,
                             markElementOf(thing.graph(), transfer.action).share(), transfer.to.value_or(Anchor()),
                             transfer});
    }
    Attachments part;
    if (const Uid parent = parentOf(thing.graph(), thing.uid()); parent != 0 && !isStill(thing.graph(), parent)) {
        part.parent = Anchor{actorIndexOf(thing.graph(), parent)};
    }
    part.handlings = std::make_shared<const std::vector<Handling>>(std::move(handlings));
    return std::make_shared<const Attachments>(std::move(part));
}

} // namespace

constinit const Feature features::attach{
    .kinds = {kinds::attach},
    .alsoAppliesTo = isHandled,
    .compile = compileAttachments,
};

const Attachment* heldAt(const StageActor& actor, double time) {
    const auto* part = actor.part<Attachments>();
    return part ? part->holdAt(time) : nullptr;
}

bool ridesOn(const StageActor& actor, std::size_t carrier, const TimeSpan& during) {
    const auto* part = actor.part<Attachments>();
    const std::span<const Carriage> all = part ? part->carriages.items() : std::span<const Carriage>();
    for (std::size_t i = 0; i < all.size(); ++i) {
        const double end = i + 1 < all.size() ? all[i + 1].start : infinity;
        if (const std::optional<Attachment>& held = all[i].held;
            held && held->carrier.actor == carrier && all[i].start < during.end && end > during.start) {
            return true;
        }
    }
    return false;
}

} // namespace hitmark
