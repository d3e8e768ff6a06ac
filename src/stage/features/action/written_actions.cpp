#include "stage/features/action/written_actions.h"

#include "stage/compiler/figure.h"
#include "stage/features/place/place.h"

namespace hitmark {

namespace {

bool findWhetherActs(Graph& graph, const Uid& actor) {
    return std::ranges::any_of(kindsIn(graph, actor), isAction);
}

std::vector<WrittenAction> readActions(Graph& graph, const Uid& actor) {
    const auto named = [&](const Spot& spot) {
        return spot.actor.empty() ? 0 : thingNamed(graph, kinds::actor, spot.actor);
    };
    std::vector<WrittenAction> actions;
    const std::vector<const Element*> marks = writtenMarksOf(graph, actor);
    for (std::size_t i = 0; i < marks.size(); ++i) {
        if (const Element& element = *marks[i]; isAction(element.kind)) {
            const Spot target = targetOfAction(element);
            actions.push_back({{actor, i},
                               element.kind,
                               named(target),
                               target.mark,
                               named(element.kind == kinds::take ? target : element.value(prop::item))});
        }
    }
    return actions;
}

using ActionIndex = std::map<Uid, std::vector<WrittenAction>>;

/// By what they name; under 0 are those that name nothing.
ActionIndex indexActions(Graph& graph, const WholeScene& /*key*/) {
    ActionIndex index;
    for (const Listing& listing : rosterOf(graph)) {
        if (listing.actorCount == 0 || !graph.get<findWhetherActs>(listing.element)) {
            continue;
        }
        for (const WrittenAction& action : graph.get<readActions>(listing.element)) {
            index[action.target].push_back(action);
            if (action.item != 0 && action.item != action.target) {
                index[action.item].push_back(action);
            }
        }
    }
    return index;
}

bool findWhetherAnyActions(Graph& graph, const WholeScene& /*key*/) {
    return !graph.get<indexActions>().empty();
}

std::vector<WrittenAction> lookUpActions(Graph& graph, const Uid& thing) {
    const ActionIndex& index = graph.get<indexActions>();
    const auto found = index.find(thing);
    return found == index.end() ? std::vector<WrittenAction>() : found->second;
}

Engagements findEngagements(Graph& graph, const Uid& actor) {
    Engagements found;
    const std::vector<WrittenAction>& actions = actionsNaming(graph, actor);
    const std::vector<const Element*> marks =
        actions.empty() ? std::vector<const Element*>() : writtenMarksOf(graph, actor);
    for (const WrittenAction& action : actions) {
        if (!needsPartner(action.kind) || action.target != actor || action.mark.element == actor) {
            continue;
        }
        if (const std::optional<std::size_t> mark = markOfPartner(marks, action.partnerMark)) {
            found[*mark].push_back(action);
        }
    }
    return found;
}

Bounds restingBoundsOf(Graph& graph, Uid thing) {
    Bounds bounds;
    if (const ModelPtr& model = likenessOf(graph, thing).model) {
        bounds.add(model->bounds, restingFrameOf(graph, thing).matrix());
    }
    return bounds;
}

/// The middle of the underside of each thing that is taken, as the scene starts.
std::vector<Vec3> findFeetOfItems(Graph& graph, const WholeScene& /*key*/) {
    std::vector<Vec3> feet;
    for (const auto& [thing, actions] : graph.get<indexActions>()) {
        if (thing != 0 && isHandled(graph, thing) && !hasPath(graph, thing) && likenessOf(graph, thing).model) {
            const Bounds bounds = restingBoundsOf(graph, thing);
            feet.emplace_back(bounds.center().x, bounds.min.y, bounds.center().z);
        }
    }
    return feet;
}

} // namespace

bool sceneHasActions(Graph& graph) {
    return graph.get<findWhetherAnyActions>();
}

const std::vector<WrittenAction>& actionsNaming(Graph& graph, Uid thing) {
    static const std::vector<WrittenAction> none;
    return sceneHasActions(graph) ? graph.get<lookUpActions>(thing) : none;
}

bool takesPartInActions(Graph& graph, Uid actor) {
    return sceneHasActions(graph) && (graph.get<findWhetherActs>(actor) || !engagementsOf(graph, actor).empty());
}

bool isHandled(Graph& graph, Uid thing) {
    return std::ranges::any_of(actionsNaming(graph, thing), [&](const WrittenAction& action) {
        return action.kind == kinds::take && action.item == thing;
    });
}

bool bearsAnAction(Graph& graph, Uid thing) {
    if (!sceneHasActions(graph) || !likenessOf(graph, thing).model || likenessOf(graph, thing).skeleton().isHumanoid ||
        isHandled(graph, thing)) {
        return false;
    }
    const auto restsOnIt = [&](const WrittenAction& action) {
        return action.target == thing &&
               (action.kind == kinds::sit || action.kind == kinds::lie || action.kind == kinds::put);
    };
    if (std::ranges::any_of(actionsNaming(graph, thing), restsOnIt)) {
        return true;
    }
    if (!isStill(graph, thing)) {
        return false;
    }
    const Bounds bounds = restingBoundsOf(graph, thing);
    return std::ranges::any_of(graph.get<findFeetOfItems>(), [&](const Vec3& foot) {
        return foot.y > bounds.min.y + 0.05 && bounds.grownBy(0.03).meets({foot, foot});
    });
}

const Engagements& engagementsOf(Graph& graph, Uid actor) {
    static const Engagements none;
    return sceneHasActions(graph) ? graph.get<findEngagements>(actor) : none;
}

std::optional<std::size_t> markOfPartner(const std::vector<const Element*>& marks, const std::string& id) {
    if (id.empty()) {
        return marks.size() <= 1 ? std::optional<std::size_t>(0) : std::nullopt;
    }
    const auto found = std::ranges::find(marks, id, &Element::id);
    return found == marks.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - marks.begin()));
}

} // namespace hitmark
