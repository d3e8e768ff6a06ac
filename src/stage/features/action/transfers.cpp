#include "stage/features/action/transfers.h"

#include "stage/compiler/actors.h"
#include "stage/compiler/thing_compiler.h"
#include "stage/features/action/action.h"
#include "stage/features/action/site.h"
#include "stage/features/path/estimate.h"
#include "stage/features/path/timetable.h"

#include <fmt/format.h>

namespace hitmark {

Transform Settling::at(double time) const {
    const double share = easeInOut(saturate((time - span.start) / (span.end - span.start)));
    const Quat turn = glm::slerp(noRotation, change.rotation, share);
    return {glm::mix(pivot, change.apply(pivot), share) - turn * pivot, turn};
}

std::vector<TimedTransfer> transfersOf(ThingCompiler& item) {
    Graph& graph = item.graph();
    std::vector<TimedTransfer> all;
    for (const WrittenAction& action : actionsNaming(graph, item.uid())) {
        const Staging* staging = action.item == item.uid() ? &stagingOf(graph, action.mark) : nullptr;
        if (!staging || !staging->transfer) {
            continue;
        }
        const Transfer& transfer = *staging->transfer;
        const Uid doer = action.mark.element;
        TimedTransfer& timed =
            all.emplace_back(TimedTransfer{.action = action.mark,
                                           .time = pathOf(graph, doer)->actions.at(action.mark.mark).beat,
                                           .expected = transfer.frame});
        if (action.kind != kinds::take) {
            timed.from = actorIndexOf(graph, doer);
        }
        if (transfer.to == 0) {
            continue;
        }
        timed.to = Anchor{actorIndexOf(graph, transfer.to)};
        item.noteTarget(timed.to->actor);
        if (transfer.hand) {
            const ActingRig& rig = *required(playerOf(graph, transfer.to)).rig;
            const Hands& hands = staging->partner ? staging->partner->hands : staging->hands;
            timed.to->bone = rig.arms[*transfer.hand].end;
            const Transform hand{Vec3(0), rig.anatomy.frames[timed.to->bone]};
            timed.expected = hand * required(hands[*transfer.hand]).inHand;
            if (const std::optional<Regrip>& regrip = transfer.regrip) {
                const Transform last = std::exchange(timed.expected, hand * regrip->first);
                timed.settling = {{timed.time + regrip->span.start, timed.time + regrip->span.end},
                                  last * timed.expected.rigidInverse(),
                                  timed.expected.apply(regrip->pivot)};
            }
        } else {
            timed.expected = roughFrameOf(graph, transfer.to, doer, roughArrivalAt(graph, action.mark)).rigidInverse() *
                             transfer.frame;
        }
    }
    return all;
}

bool transferLands(StageView& view, const TimedTransfer& transfer, const std::optional<Anchor>& carrier) {
    Graph& graph = view.graph();
    const std::string& item = view.self().id;
    const bool isInHand = carrier && playerOf(view.actor(carrier->actor)) && carrier->bone != noBone;
    std::string why;
    if (transfer.from && (!isInHand || carrier->actor != *transfer.from)) {
        why = fmt::format("'{}' is not in their hand", item);
    } else if (!transfer.from && isInHand) {
        why = fmt::format("'{}' is in the hand of '{}' just then; use <give>, or take it later", item,
                          view.actor(carrier->actor).id);
    } else {
        Evaluator evaluator = view.at(transfer.time);
        const Transform expected = (transfer.to ? evaluator.frameOf(*transfer.to) : Transform()) * transfer.expected;
        if (const double gap = glm::distance(expected.position, evaluator.frameOf({view.index()}).position);
            gap > landingTolerance) {
            why = fmt::format("at the beat '{}' is {:.2f} m from where it should be", item, gap);
        }
    }
    if (!why.empty()) {
        view.report(missedWarning(graph, transfer.action, why));
    }
    return why.empty();
}

} // namespace hitmark
