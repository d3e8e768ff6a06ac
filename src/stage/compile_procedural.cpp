#include "stage/compile_context.h"
#include "stage/evaluate.h"
#include "stage/features/force/schema.h"
#include "stage/features/tentacle/schema.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

bool isGenerated(const Element& tentacle) {
    return !tentacle.has(prop::root) && !tentacle.has(prop::lastBone);
}

ModelPtr withTentacles(const ModelPtr& base, const Element& actor, Diagnostics& diagnostics) {
    Model model = base ? *base : Model();
    for (const Element* tentacle : actor.all(kinds::tentacle)) {
        if (!isGenerated(*tentacle) || tentacle->id().empty()) {
            continue;
        }
        const TentacleShape shape{
            tentacle->id(),
            static_cast<std::size_t>(tentacle->value(prop::count)),
            tentacle->value(prop::length),
            tentacle->value(prop::radius),
            boneOrError(model.skeleton, tentacle->value(prop::parent), fmt::format("'{}'", actor.id()), *tentacle,
                        diagnostics),
            {tentacle->value(prop::rootPosition), fromEulerDegrees(tentacle->value(prop::rootEuler))}};
        if (model.skeleton.find(shape.id + "_1") != noBone) {
            diagnostics.push_back(errorAt(*tentacle, "duplicate-id",
                                          fmt::format("'{}' already has a bone '{}_1'", actor.id(), shape.id)));
        } else if (model.skeleton.size() + shape.count > maxBones) {
            diagnostics.push_back(errorAt(*tentacle, "bad-value",
                                          fmt::format("'{}' would have more than {} bones", actor.id(), maxBones)));
        } else {
            growTentacle(model, shape);
        }
    }
    model.measure();
    return std::make_shared<const Model>(std::move(model));
}

/// Reports a bone that has no length, and so no direction.
bool hasLength(CompileContext& context, const Skeleton& skeleton, BoneIndex bone, const Vec3& tip,
               const Element& where) {
    if (glm::length(tip) < 1e-9) {
        context.report(errorAt(where, "zero-length-bone", fmt::format("bone '{}' has no length", skeleton[bone].name)));
    }
    return glm::length(tip) >= 1e-9;
}

Chain chainOf(CompileContext& context, std::size_t actor, const Element& tentacle) {
    const Skeleton& skeleton = context.stage.actors[actor].skeleton();
    if (isGenerated(tentacle)) {
        const BoneIndex first = skeleton.find(tentacle.id() + "_1");
        return first == noBone
                   ? Chain()
                   : Chain::between(skeleton, first,
                                    skeleton.find(fmt::format("{}_{}", tentacle.id(),
                                                              static_cast<int>(tentacle.value(prop::count)))));
    }
    if (!tentacle.has(prop::root) || !tentacle.has(prop::lastBone)) {
        context.report(
            errorAt(tentacle, "missing-attribute", "a tentacle on a model's own bones needs both 'root' and 'end'"));
        return {};
    }
    const BoneIndex root = context.requireBone(actor, tentacle.value(prop::root), tentacle);
    const BoneIndex end = context.requireBone(actor, tentacle.value(prop::lastBone), tentacle);
    if (root == noBone || end == noBone) {
        return {};
    }
    Chain chain = Chain::between(skeleton, root, end);
    if (chain.bones.empty()) {
        context.report(
            errorAt(tentacle, "bad-chain",
                    fmt::format("the end '{}' is not below the root '{}'", skeleton[end].name, skeleton[root].name)));
    }
    const Posture rest(skeleton, skeleton.restPose());
    for (std::size_t i = 0; i < chain.bones.size(); ++i) {
        if (!hasLength(context, skeleton, chain.bones[i], chain.tipOf(rest, i), tentacle)) {
            return {};
        }
    }
    return chain;
}

void addTentacle(CompileContext& context, std::size_t actor, const Element& element) {
    const auto track = [&](Keyable keyable) { return context.numberTrack(element, keyable); };
    Tentacle tentacle{element.uid,
                      chainOf(context, actor, element),
                      unitOr(element.value(prop::axis), Vec3(0)),
                      TrackIntegral(track(prop::frequency)),
                      track(prop::phase),
                      track(prop::phaseOffset),
                      track(prop::base),
                      track(prop::tip),
                      track(prop::mix),
                      element.value(prop::mode) == "add",
                      element.value(prop::waveSync) == "stride",
                      element.value(prop::follow)};
    for (const std::string& id : element.value(prop::guide)) {
        if (const std::optional<std::size_t> guide = context.requireActor(id, element)) {
            tentacle.guides.push_back(*guide);
        }
    }
    if (tentacle.axis == Vec3(0)) {
        context.report(errorAt(element, "bad-value", "a tentacle's axis cannot be 0 0 0"));
    } else if (!tentacle.chain.bones.empty()) {
        context.stage.actors[actor].tentacles.push_back(std::move(tentacle));
    }
}

void addJoint(CompileContext& context, std::size_t actor, const Element& joint) {
    const BoneIndex bone = context.requireBone(actor, joint.value(prop::bone), joint);
    const JointRule rule{joint.get(prop::jointStiffness), joint.get(prop::least).value_or(Vec3(-infinity)),
                         joint.get(prop::most).value_or(Vec3(infinity))};
    if (glm::any(glm::greaterThan(rule.least, rule.most))) {
        context.report(errorAt(joint, "bad-value", "a joint's min cannot be above its max"));
    } else if (bone != noBone) {
        context.stage.actors[actor].joints[bone] = rule;
    }
}

void addForce(CompileContext& context, std::size_t actor, const Element& force) {
    const std::optional<double> time = context.timetable.resolve(force, prop::time);
    const BoneIndex bone = context.requireBone(actor, force.value(prop::bone), force);
    const Skeleton& skeleton = context.stage.actors[actor].skeleton();
    if (time) {
        context.stage.times[force.uid] = {*time, *time};
    }
    if (!time || bone == noBone || !hasLength(context, skeleton, bone, skeleton.tipOf(bone), force)) {
        return;
    }
    context.events.emplace(*time, [&stage = context.stage, actor, bone, &force, at = *time] {
        const ActorFrame frame = Evaluator(stage, at).unpushed(actor);
        StageActor& pushed = stage.actors[actor];
        Push push{at, force.value(prop::spring), force.value(prop::damping)};
        push.spread(frame.posture, bone, glm::conjugate(frame.world.rotation) * force.value(prop::vector),
                    force.value(prop::stiffness), force.value(prop::angleWeight), pushed.joints);
        pushed.pushes.push_back(std::move(push));
        pushed.pushElements.push_back(force.uid);
    });
}

} // namespace

void growTentacles(CompileContext& context, std::size_t actor) {
    const Element& element = *context.actorElements[actor];
    StageActor& target = context.stage.actors[actor];
    std::string shapes;
    for (const Element* tentacle : element.all(kinds::tentacle)) {
        for (const PropertyInfo* property :
             std::initializer_list<const PropertyInfo*>{&prop::id, &prop::count, &prop::length, &prop::radius,
                                                        &prop::parent, &prop::rootPosition, &prop::rootEuler}) {
            shapes +=
                isGenerated(*tentacle) ? (tentacle->has(*property) ? *tentacle->text(property->name) : "") + "\n" : "";
        }
    }
    if (shapes.empty()) {
        return;
    }
    ModelPtr& cached = context.cache.grownModel(target.model, shapes);
    const std::size_t problems = context.stage.diagnostics.size();
    target.model = cached ? cached : withTentacles(target.model, element, context.stage.diagnostics);
    // One with problems is built again each time, so that they are reported again.
    cached = context.stage.diagnostics.size() == problems ? target.model : nullptr;
}

void compileProcedural(CompileContext& context, std::size_t actor) {
    for (const ElementPtr& child : context.actorElements[actor]->children) {
        if (child->kind == kinds::tentacle) {
            addTentacle(context, actor, *child);
        } else if (child->kind == kinds::joint) {
            addJoint(context, actor, *child);
        } else if (child->kind == kinds::force) {
            addForce(context, actor, *child);
        }
    }
}

} // namespace hitmark
