#include "base/numbers.h"
#include "stage/compile_context.h"
#include "stage/evaluate.h"
#include "stage/features/attach/schema.h"
#include "stage/features/look/schema.h"
#include "stage/features/reach/schema.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

std::optional<Link> linkFrom(CompileContext& context, const Element& element) {
    const std::optional<TimeSpan> span = context.spanOf(element);
    const std::optional<Anchor> target = context.anchorOf(element, prop::target);
    return span && target ? std::optional(Link{element.uid, *target, *span, element.value(prop::easing)})
                          : std::nullopt;
}

bool carriesItself(const Stage& stage, std::size_t actor, std::size_t carrier, double time) {
    while (carrier != actor) {
        const std::optional<Anchor> above = stage.actors[carrier].carrierAt(time);
        if (!above) {
            return false;
        }
        carrier = above->actor;
    }
    return true;
}

void release(Stage& stage, std::size_t actor, double time) {
    std::vector<Attachment>& attachments = stage.actors[actor].attachments;
    if (!attachments.empty() && attachments.back().span.end == infinity) {
        Attachment& held = attachments.back();
        held.released = Evaluator(stage, time).frameOf(held.carrier) * held.grip;
        held.span.end = time;
    }
}

void pickUp(CompileContext& context, std::size_t index, const Element& element, Attachment attachment) {
    Stage& stage = context.stage;
    const double time = attachment.span.start;
    release(stage, index, time);
    StageActor& actor = stage.actors[index];
    if (carriesItself(stage, index, attachment.carrier.actor, time)) {
        context.report(errorAt(element, "circular-attach",
                               fmt::format("'{}' cannot ride on '{}' at {:g} s, since that would be carrying itself",
                                           actor.id, stage.actors[attachment.carrier.actor].id, time)));
        return;
    }
    Evaluator evaluator(stage, time);
    const Transform carried = actor.attachments.empty() ? Transform() : actor.attachments.back().released;
    attachment.grip = evaluator.frameOf(attachment.carrier).rigidInverse() * carried;
    attachment.pickedUp = evaluator.frameOf({attachment.carrier.actor}).rigidInverse() * evaluator.frameOf({index});
    attachment.span.end = infinity;
    actor.attachments.push_back(attachment);
}

/// Steps the mark at which the actor stands toward what it cannot reach.
std::optional<Fix> stepCloser(const StageActor& actor, double time, const Vec3& goal, double armLength) {
    const Vec3 toGoal = horizontal(goal - actor.pathTransformAt(time).position);
    const double distance = glm::length(toGoal) - 0.8 * armLength;
    if (!actor.path || distance < 0.02) {
        return std::nullopt;
    }
    const std::vector<MarkTiming>& marks = actor.path->trajectory->solved().marks;
    for (std::size_t i = 0; i < marks.size(); ++i) {
        if ((marks[i].arrive <= time || i == 0) && (time <= marks[i].leave || i + 1 == marks.size())) {

            const Vec3 moved = actor.path->spec.marks[i].position + glm::normalize(toGoal) * distance;
            return Fix{fmt::format("Stand {:.2f} m closer", distance),
                       {{actor.path->markElements[i], "p0", formatVector(roundTo(moved, 3))}}};
        }
    }
    return std::nullopt;
}

} // namespace

void compileLooksAndReaches(CompileContext& context, std::size_t actor) {
    StageActor& target = context.stage.actors[actor];
    for (const ElementPtr& element : context.actorElements[actor]->children) {
        if (element->kind != kinds::look && element->kind != kinds::reach) {
            continue;
        }
        const std::optional<Link> link = linkFrom(context, *element);
        const std::optional<std::string> boneName = element->get(prop::bone);
        const BoneIndex bone = boneName ? context.requireBone(actor, *boneName, *element) : noBone;
        if (!link || (bone == noBone && (boneName || element->kind == kinds::reach))) {
            continue;
        }
        if (element->kind == kinds::look) {
            target.looks.push_back({*link, std::nullopt, element->value(prop::lag)});
            if (bone != noBone) {
                target.looks.back().gaze.emplace(target.skeleton(), bone, glm::radians(element->value(prop::limit)));
            }
        } else if (const std::optional<Reacher> reacher = Reacher::forBone(target.skeleton(), bone)) {
            target.reaches.push_back({*link, *reacher, element->value(prop::offset)});
        } else {
            context.report(errorAt(
                *element, "bad-value",
                fmt::format("bone '{}' cannot reach: it needs two bones above it", target.skeleton()[bone].name)));
        }
    }
    // The later of two that overlap has the last word.
    std::ranges::stable_sort(target.looks, {}, [](const Link& link) { return link.span.start; });
    std::ranges::stable_sort(target.reaches, {}, [](const Link& link) { return link.span.start; });
}

void compileAttachments(CompileContext& context, std::size_t actor) {
    for (const Element* element : context.actorElements[actor]->all(kinds::attach)) {
        const std::optional<TimeSpan> span = context.spanOf(*element);
        const std::optional<Anchor> carrier = context.anchorOf(*element, prop::carrier);
        if (!span || !carrier) {
            continue;
        }
        const Attachment attachment{element->uid, *carrier, *span};
        context.events.emplace(
            span->start, [&context, actor, element, attachment] { pickUp(context, actor, *element, attachment); });
        context.events.emplace(span->end, [&stage = context.stage, actor, attachment] {
            const std::vector<Attachment>& made = stage.actors[actor].attachments;
            // Unless a later one has already taken over.
            if (attachment.span.end < infinity && !made.empty() && made.back().element == attachment.element) {
                release(stage, actor, attachment.span.end);
            }
        });
    }
}

void checkReaches(CompileContext& context, std::size_t actor) {
    constexpr int samples = 8;
    constexpr double tolerance = 0.005;
    const StageActor& reaching = context.stage.actors[actor];
    for (const Reach& reach : reaching.reaches) {
        const double end = std::min(reach.span.end, std::max(reach.span.start, context.stage.duration));
        Vec3 worst(0);
        double worstTime = 0;
        for (int i = 0; i <= samples; ++i) {
            const double time = glm::mix(reach.span.start, end, static_cast<double>(i) / samples);
            const Vec3 miss = Evaluator(context.stage, time).shortfall(actor, reach);
            if (glm::length(miss) > glm::length(worst)) {
                worst = miss;
                worstTime = time;
            }
        }
        if (glm::length(worst) > tolerance) {
            const auto& children = context.actorElements[actor]->children;
            const std::string& targetId = context.stage.actors[reach.target.actor].id;
            Diagnostic warning =
                warningAt(**std::ranges::find(children, reach.element, &Element::uid), "out-of-reach",
                          fmt::format("'{}' is out of reach of '{}': at {:.2f} s, {} falls short by {:.2f} m", targetId,
                                      reaching.id, worstTime, reaching.skeleton()[reach.reacher.limb().end].name,
                                      std::max(0.01, glm::length(worst))));
            warning.time = worstTime;
            warning.actors = {reaching.id, targetId};
            const ActorFrame frame = Evaluator(context.stage, worstTime).unpushed(actor);
            const Limb& limb = reach.reacher.limb();
            warning.fix = stepCloser(reaching, worstTime, frame.bonePosition(limb.end) + worst,
                                     limb.length(frame.posture) * std::abs(frame.world.scale.y));
            context.report(std::move(warning));
        }
    }
}

} // namespace hitmark
