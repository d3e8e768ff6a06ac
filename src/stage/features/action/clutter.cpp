#include "stage/features/action/clutter.h"

#include "stage/compiler/figure.h"
#include "stage/features/action/grips.h"
#include "stage/features/path/estimate.h"
#include "stage/features/path/spots.h"
#include "stage/features/place/place.h"

namespace hitmark {

namespace {

/// The last take or put of the thing before the site's action.
std::optional<WrittenAction> lastHandlingOf(const ActionSite& site, Uid thing) {
    std::optional<WrittenAction> last;
    for (const WrittenAction& action : actionsNaming(site.graph, thing)) {
        if (action.item == thing && roughOrderOf(site.graph, action.mark) < roughOrderOf(site.graph, site.mark) &&
            (!last || roughOrderOf(site.graph, action.mark) > roughOrderOf(site.graph, last->mark))) {
            last = action;
        }
    }
    return last;
}

} // namespace

std::vector<Clutter> clutterAround(const ActionSite& site, Uid support) {
    Graph& graph = site.graph;
    std::vector<Clutter> clutter;
    const auto add = [&](Uid thing, const Transform& frame) {
        clutter.emplace_back(thing).bounds.add(Item::of(graph, thing, frame).box, frame.matrix());
    };
    for (const Listing& listing : rosterOf(graph)) {
        const Uid thing = listing.element;
        if (listing.kind != kinds::actor || thing == support || hasPath(graph, thing) ||
            !likenessOf(graph, thing).model || site.self.handWith(thing)) {
            continue;
        }
        const std::optional<WrittenAction> last = lastHandlingOf(site, thing);
        if (!last && likenessOf(graph, thing).model->bounds.radius() < 1) {
            add(thing, site.frameOfThing(thing));
        } else if (last && last->kind == kinds::put && last->target == support) {
            if (const std::optional<Transfer>& put = stagingOf(graph, last->mark).transfer) {
                add(thing, put->frame);
            }
        }
    }
    return clutter;
}

} // namespace hitmark
