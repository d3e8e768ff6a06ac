#include "stage/features/crowd/compile_crowd.h"
#include "stage/compiler/thing_compiler.h"
#include "stage/features/crowd/schema.h"
#include "stage/features/gait/gait.h"
#include "stage/features/model/assets.h"
#include "stage/features/path/timetable.h"
#include "stage/features/person/person.h"
#include "stage/features/set/set.h"

#include <fmt/format.h>

#include <utility>

namespace hitmark {

namespace {

struct CrowdPart final : Part {
    /// Its `enemies` are actors until `findEnemies`, and it does not know its `handle` until it is added.
    Crowd crowd;

    Traits traits() const override { return {.isSolid = true, .isSimulated = true}; }

    void addTo(Stage& stage) const override {
        stage.crowds.push_back(crowd);
        stage.crowds.back().handle = stage.actors.size() - 1;
    }
};

/// The crowds that would take the scene past the limit, which is reported.
std::set<Uid> findCrowdsPastLimit(Graph& graph, const WholeScene& /*key*/) {
    std::set<Uid> refused;
    double agents = 0;
    for (const Listing& listing : rosterOf(graph)) {
        if (listing.kind != kinds::crowd) {
            continue;
        }
        const Element& element = attributesOf(graph, listing.element);
        const double total = agents + element.value(prop::agentCount);
        if (total > maxAgents) {
            graph.report(errorAt(element, "too-large",
                                 fmt::format("with '{}' the scene has {:.0f} agents, and the limit is {}", listing.id,
                                             total, maxAgents)));
            refused.insert(listing.element);
        } else {
            agents = total;
        }
    }
    return refused;
}

void bindGait(ThingCompiler& thing, Crowd& crowd) {
    const Asset& asset = *crowd.asset;
    const Element* gait = thing.firstChild(kinds::gait);
    const Element& where = gait ? *gait : thing.element();
    std::vector<ClipPtr> clips;
    for (const std::string& name : gait ? gait->value(prop::clips) : asset.guessGaitClips()) {
        clips.push_back(asset.requireClip(name, where, thing.problems()));
    }
    std::erase(clips, nullptr);
    crowd.standing = clips.empty() ? nullptr : clips.front();
    if (makesGait(clips) && gait) {
        const std::vector<BoneIndex> toes = asset.requireBones(gait->value(prop::feet), *gait, thing.problems());
        crowd.gait = gaitOf(thing.graph(), clips, toes, gait->value(prop::strides));
    } else if (makesGait(clips)) {
        crowd.gait = gaitOf(thing.graph(), clips);
    } else if (!gait && !asset.clips.empty()) {
        thing.report(warningAt(where, "no-gait",
                               fmt::format("the clips of model '{}' do not say which is its walk, so the agents of "
                                           "'{}' glide; give the crowd a <gait>",
                                           asset.id, crowd.id)));
    }
}

ClipPtr attackClipOf(ThingCompiler& thing, const Asset& asset) {
    const Element& element = thing.element();
    const ClipPtr chosen = element.has(prop::attack)
                               ? asset.requireClip(element.value(prop::attack), element, thing.problems())
                               : asset.clip("attack");
    return chosen ? chosen : asset.clip("punch");
}

std::vector<std::size_t> enemyActorsOf(ThingCompiler& thing) {
    const Element& element = thing.element();
    std::vector<std::size_t> enemies;
    for (const std::string& id : element.value(prop::enemy)) {
        const std::optional<std::size_t> actor = thing.requireActor(id, element);
        if (!actor) {
            continue;
        }
        if (id == thing.id() || kindOfActor(thing.graph(), *actor) != kinds::crowd) {
            thing.report(
                errorAt(element, "bad-value",
                        fmt::format("the enemy of '{}' must be another crowd, and '{}' is not", thing.id(), id)));
        } else {
            enemies.push_back(*actor);
        }
    }
    return enemies;
}

void formRanks(ThingCompiler& thing, Crowd& crowd) {
    const Element& element = thing.element();
    crowd.present.assign(static_cast<std::size_t>(element.value(prop::agentCount)), true);
    for (const double agent : element.value(prop::without)) {
        if (agent < static_cast<double>(crowd.size())) {
            crowd.present[static_cast<std::size_t>(agent)] = false;
        }
    }
    const double spacing = element.value(prop::spacing);
    const std::shared_ptr<const ActorPath>& path = pathOf(thing.graph(), thing.uid());
    crowd.followsGround = path ? path->isRouted : hasSet(thing.graph());
    Transform offset =
        (path ? Transform() : restingBaseOf(thing.graph(), thing.uid())) * ownTransformOf(thing.graph(), thing.uid());
    if (crowd.followsGround && !path) {
        offset.position = groundOf(thing.graph()).pointToStandOn(offset.position);
    }
    crowd.formation = Formation(crowd.size(), static_cast<std::size_t>(element.value(prop::columns)), spacing,
                                path ? path->trajectory : nullptr, offset);
    if (spacing < 2 * crowd.radius) {
        thing.report(
            warningAt(element, "crowded",
                      fmt::format("agents of radius {:g} m do not fit {:g} m apart, so '{}' cannot keep its ranks",
                                  crowd.radius, spacing, crowd.id)));
    }
}

PartPtr compileCrowd(ThingCompiler& thing) {
    if (thing.graph().get<findCrowdsPastLimit>().contains(thing.uid())) {
        return nullptr;
    }
    const Element& element = thing.element();
    const AssetPtr asset = withHiddenNodes(
        thing.graph(), assetForCrowd(thing.graph(), thing.assetNamed(element.value(prop::crowdModel), element)),
        element);
    if (!asset) {
        return nullptr;
    }
    CrowdPart part;
    part.crowd = {.element = element.uid,
                  .id = thing.id(),
                  .asset = asset,
                  .proxies = proxiesOf(thing.graph(), asset->model),
                  .attack = attackClipOf(thing, *asset),
                  .color = element.get(prop::color),
                  .radius = element.value(prop::agentRadius),
                  .seed = static_cast<std::uint64_t>(element.value(prop::seed)),
                  .variety = element.value(prop::variety),
                  .enemies = enemyActorsOf(thing),
                  .engage = element.value(prop::engage),
                  .lethality = element.value(prop::lethality),
                  .toughness = element.value(prop::toughness)};
    formRanks(thing, part.crowd);
    bindGait(thing, part.crowd);
    return std::make_shared<const CrowdPart>(std::move(part));
}

/// The crowd's own actor has no model, and is aimed at as high as an agent's middle.
void shapeCrowd(ThingCompiler& thing, Figure& figure) {
    if (const AssetPtr asset = assetWithId(thing.graph(), thing.element().value(prop::crowdModel)).value_or(nullptr)) {
        figure.middle = unitY * asset->model->bounds.center().y;
    }
}

void findEnemies(Graph& /*graph*/, Stage& stage) {
    for (Crowd& crowd : stage.crowds) {
        for (const std::size_t actor : std::exchange(crowd.enemies, {})) {
            const auto enemy = std::ranges::lower_bound(stage.crowds, actor, {}, &Crowd::handle);
            if (enemy != stage.crowds.end() && enemy->handle == actor) {
                crowd.enemies.push_back(static_cast<std::size_t>(enemy - stage.crowds.begin()));
            }
        }
    }
}

} // namespace

constinit const Feature features::crowd{
    .kinds = {kinds::crowd},
    .shape = shapeCrowd,
    .compile = compileCrowd,
    .finish = findEnemies,
};

const Crowd* crowdOf(const StageActor& actor) {
    const auto* part = actor.part<CrowdPart>();
    return part ? &part->crowd : nullptr;
}

} // namespace hitmark
