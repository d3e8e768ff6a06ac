#include "stage/features/action/way_out.h"

#include "stage/compiler/figure.h"
#include "stage/features/action/meeting.h"
#include "stage/features/path/bystanders.h"
#include "stage/features/path/estimate.h"
#include "stage/features/place/place.h"

namespace hitmark {

namespace {

/// A seat is kept through the actions that follow, unless one needs the actor on its feet.
std::size_t roughLastSeatedStep(Graph& graph, const MarkIndex& mark) {
    const WrittenPath& path = required(writtenPathOf(graph, mark.element));
    std::size_t last = mark.mark;
    const ModelPtr& model = likenessOf(graph, mark.element).model;
    const double stature = model ? statureOf(graph, mark.element, *model) : 0;
    // A child cannot reach someone across a table's corner.
    const auto reachFor = [&](std::size_t step) {
        const double farthest = walksOnAfter(graph, {mark.element, step}) ? 1.15 : 1.5;
        return needsPartner(path.marks[step]->kind) ? std::min(0.9 * stature, farthest) : 1.5;
    };
    while (last + 1 < path.marks.size() && isAction(path.marks[last + 1]->kind) &&
           path.marks[last + 1]->kind != kinds::stand &&
           glm::distance(roughPlaceOf(graph, {mark.element, last + 1}), roughPlaceOf(graph, mark)) <
               reachFor(last + 1)) {
        ++last;
    }
    return last;
}

} // namespace

TimeSpan roughSittingAt(Graph& graph, const MarkIndex& mark) {
    return {roughStayAt(graph, mark).start, roughStayAt(graph, {mark.element, roughLastSeatedStep(graph, mark)}).end};
}

double metresToFetch(const ActionSite& site, const Staging& sitting) {
    Graph& graph = site.graph;
    const MarkIndex next{site.mark.element, site.mark.mark + 1};
    const std::vector<const Element*>& steps = required(writtenPathOf(graph, next.element)).marks;
    if (next.mark >= steps.size() || steps[next.mark]->kind != kinds::take) {
        return 0;
    }
    const Uid item = thingNamed(graph, kinds::actor, targetOfAction(*steps[next.mark]).actor);
    if (item == 0 || item == next.element || kindsIn(graph, item).front() != kinds::actor ||
        !likenessOf(graph, item).model || likenessOf(graph, item).model->triangleCount() == 0) {
        return 0;
    }
    // Where someone else leaves it may depend on this very sitter.
    if (std::ranges::count(actionsNaming(graph, item), Kind(kinds::take), &WrittenAction::kind) > 1) {
        return 0;
    }
    const std::vector<WalkMap::Pillar> people = peopleStandingAt(graph, roughArrivalAt(graph, next), next.element);
    Presence seated = site.self;
    seated.place = sitting.end;
    seated.seat = sitting.seat;
    seated.hasStopped = true;
    const ActionSite taking{
        graph, next, *steps[next.mark], seated, sitting.stance.position, {site.room.ground(), people}, people};
    const Staging taken = stageTake(taking, item);
    return taken.seat || taken.miss ? 0 : taking.metresToWalk(sitting.stance.position, taken.stance.position);
}

WayOut wayOutOf(const ActionSite& site) {
    const WrittenPath& path = required(writtenPathOf(site.graph, site.mark.element));
    std::size_t next = roughLastSeatedStep(site.graph, site.mark) + 1;
    const bool isAskedFor = next < path.marks.size() && path.marks[next]->kind == kinds::stand;
    next += isAskedFor ? 1 : 0;
    if (next >= path.marks.size() || site.element.has(prop::standingAngle) ||
        !solvesPathInWorld(site.graph, site.mark.element)) {
        return {};
    }
    // What lies just in front of the seat is as easily taken from either side.
    constexpr double atHand = 0.9;
    const Vec3 toNext = roughPlaceOf(site.graph, {site.mark.element, next}) - roughPlaceOf(site.graph, site.mark);
    const bool isAtHand = path.marks[next]->kind == kinds::take && glm::length(horizontal(toNext)) < atHand;
    next += isAtHand && next + 1 < path.marks.size() ? 1 : 0;
    return {roughPlaceOf(site.graph, {site.mark.element, next}), isAskedFor || !site.origin ? costOfWrongSide : 0.2};
}

} // namespace hitmark
