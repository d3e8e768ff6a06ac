#include "stage/compile_context.h"
#include "stage/features/crowd/schema.h"
#include <fmt/format.h>

namespace hitmark {

namespace {

void bindClips(CompileContext& context, const Element& element, Crowd& crowd) {
    const Asset& asset = *crowd.asset;
    Diagnostics& problems = context.stage.diagnostics;
    const Element* gait = element.first(kinds::gait);
    std::vector<ClipPtr> clips;
    for (const std::string& name : gait ? gait->value(prop::clips) : guessGaitClips(asset.clipNames())) {
        clips.push_back(asset.requireClip(name, gait ? *gait : element, problems));
    }
    std::erase(clips, nullptr);
    crowd.standing = clips.empty() ? nullptr : clips.front();
    if (clips.size() > 1 &&
        std::all_of(clips.begin() + 1, clips.end(), [](const ClipPtr& clip) { return clip->duration() >= 1e-3; })) {
        crowd.gait = gait ? context.cache.gait(clips, asset.requireBones(gait->value(prop::feet), *gait, problems),
                                               gait->value(prop::strides))
                          : context.cache.gait(clips, {}, {});
    } else if (!gait && !asset.clips.empty()) {
        context.report(warningAt(element, "no-gait",
                                 fmt::format("the clips of model '{}' do not say which is its walk, so the agents of "
                                             "'{}' glide; give the crowd a <gait>",
                                             asset.id, crowd.id)));
    }
    crowd.attack = element.has(prop::attack) ? asset.requireClip(element.value(prop::attack), element, problems)
                                             : asset.clip("attack");
    crowd.attack = crowd.attack ? crowd.attack : asset.clip("punch");
}

void addCrowd(CompileContext& context, std::size_t actor) {
    const Element& element = *context.actorElements[actor];
    StageActor& handle = context.stage.actors[actor];
    const double total = static_cast<double>(context.stage.agentCount()) + element.value(prop::agentCount);
    if (total > maxAgents) {
        context.report(errorAt(
            element, "too-large",
            fmt::format("with '{}' the scene has {:.0f} agents, and the limit is {}", handle.id, total, maxAgents)));
        return;
    }
    Crowd crowd{.element = element.uid,
                .id = handle.id,
                .handle = actor,
                .asset = context.assetNamed(element.value(prop::crowdModel), element),
                .present = std::vector<bool>(static_cast<std::size_t>(element.value(prop::agentCount)), true),
                .color = handle.color,
                .radius = element.value(prop::agentRadius),
                .seed = static_cast<std::uint64_t>(element.value(prop::seed)),
                .variety = element.value(prop::variety),
                .engage = element.value(prop::engage),
                .lethality = element.value(prop::lethality),
                .toughness = element.value(prop::toughness)};
    if (!crowd.asset) {
        return;
    }
    crowd.build = context.cache.build(crowd.asset->model);
    handle.middle = unitY * crowd.asset->model->bounds.center().y;
    for (const double agent : element.value(prop::without)) {
        if (agent < static_cast<double>(crowd.size())) {
            crowd.present[static_cast<std::size_t>(agent)] = false;
        }
    }
    const double spacing = element.value(prop::spacing);
    crowd.formation = Formation(crowd.size(), static_cast<std::size_t>(element.value(prop::columns)), spacing,
                                handle.path ? handle.path->trajectory : nullptr, handle.own);
    if (spacing < 2 * crowd.radius) {
        context.report(
            warningAt(element, "crowded",
                      fmt::format("agents of radius {:g} m do not fit {:g} m apart, so '{}' cannot keep its ranks",
                                  crowd.radius, spacing, crowd.id)));
    }
    bindClips(context, element, crowd);
    context.stage.crowds.push_back(std::move(crowd));
}

} // namespace

void compileCrowds(CompileContext& context) {
    Stage& stage = context.stage;
    for (std::size_t actor = 0; actor < stage.actors.size(); ++actor) {
        if (stage.actors[actor].kind == kinds::crowd) {
            addCrowd(context, actor);
        }
    }
    for (Crowd& crowd : stage.crowds) {
        const Element& element = *context.actorElements[crowd.handle];
        for (const std::string& id : element.value(prop::enemy)) {
            const std::optional<std::size_t> actor = context.requireActor(id, element);
            if (actor && (stage.actors[*actor].kind != kinds::crowd || *actor == crowd.handle)) {
                context.report(
                    errorAt(element, "bad-value",
                            fmt::format("the enemy of '{}' must be another crowd, and '{}' is not", crowd.id, id)));
            } else if (const Crowd* enemy = actor ? stage.crowd(stage.actors[*actor].element) : nullptr) {
                crowd.enemies.push_back(static_cast<std::size_t>(enemy - stage.crowds.data()));
            }
        }
    }
}

} // namespace hitmark
