#include "base/numbers.h"
#include "base/text.h"
#include "stage/compile_context.h"
#include "stage/evaluate.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

std::optional<Anchor> anchorOf(CompileContext& context, const Element& element, const Property<Target>& property) {
    const std::optional<Target> target = element.get(property);
    if (!target) {
        return std::nullopt;
    }
    const std::vector<StageActor>& actors = context.stage.actors;
    const auto found = std::ranges::find(actors, target->actor, &StageActor::id);
    if (found == actors.end()) {
        Names known(actors.size());
        std::ranges::transform(actors, known.begin(), &StageActor::id);
        context.report(
            errorAt(element, "unknown-id",
                    fmt::format("there is no actor '{}'{}", target->actor, suggestion(target->actor, known))));
        return std::nullopt;
    }
    Anchor anchor{static_cast<std::size_t>(found - actors.begin())};
    if (!target->bone.empty()) {
        anchor.bone = context.requireBone(anchor.actor, target->bone, element);
    }
    return target->bone.empty() || anchor.bone != noBone ? std::optional(anchor) : std::nullopt;
}

std::optional<Link> linkFrom(CompileContext& context, const Element& element) {
    const std::optional<TimeSpan> span = context.spanOf(element);
    const std::optional<Anchor> target = anchorOf(context, element, prop::target);
    return span && target ? std::optional(Link{element.uid, *target, *span, element.value(prop::easing)})
                          : std::nullopt;
}

bool carriesItself(const Stage& stage, std::size_t actor, std::size_t carrier, double time) {
    while (carrier != actor) {
        const Attachment* above = stage.actors[carrier].heldAt(time);
        if (!above) {
            return false;
        }
        carrier = above->carrier.actor;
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

void pickUp(CompileContext& context, PendingAttachment pending) {
    Stage& stage = context.stage;
    Attachment& attachment = pending.attachment;
    const double time = attachment.span.start;
    release(stage, pending.actor, time);
    StageActor& actor = stage.actors[pending.actor];
    if (carriesItself(stage, pending.actor, attachment.carrier.actor, time)) {
        context.report(errorAt(*pending.element, "circular-attach",
                               fmt::format("'{}' cannot ride on '{}' at {:g} s, since that would be carrying itself",
                                           actor.id, stage.actors[attachment.carrier.actor].id, time)));
        return;
    }
    Evaluator evaluator(stage, time);
    const Transform carried = actor.attachments.empty() ? Transform() : actor.attachments.back().released;
    attachment.grip = evaluator.frameOf(attachment.carrier).rigidInverse() * carried;
    attachment.pickedUp =
        evaluator.frameOf({attachment.carrier.actor}).rigidInverse() * evaluator.frameOf({pending.actor});
    attachment.span.end = infinity;
    actor.attachments.push_back(attachment);
}

/// Steps the mark at which the actor stands toward what it cannot reach.
std::optional<Fix> stepCloser(const StageActor& actor, double time, const Vec3& miss) {
    if (!actor.path || glm::length(horizontal(miss)) < std::abs(miss.y) / 2) {
        return std::nullopt;
    }
    const std::vector<MarkTiming>& marks = actor.path->trajectory->solved().marks;
    for (std::size_t i = 0; i < marks.size(); ++i) {
        if ((marks[i].arrive <= time || i == 0) && (time <= marks[i].leave || i + 1 == marks.size())) {
            const double distance = glm::length(miss) * glm::length(miss) / glm::length(horizontal(miss)) + 0.15;
            const Vec3 moved = actor.path->spec.marks[i].position + glm::normalize(horizontal(miss)) * distance;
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
        if (element->kind != Kind::Look && element->kind != Kind::Reach) {
            continue;
        }
        const std::optional<Link> link = linkFrom(context, *element);
        const std::optional<std::string> boneName = element->get(prop::bone);
        const BoneIndex bone = boneName ? context.requireBone(actor, *boneName, *element) : noBone;
        if (!link || (bone == noBone && (boneName || element->kind == Kind::Reach))) {
            continue;
        }
        if (element->kind == Kind::Look) {
            target.looks.push_back({*link, std::nullopt});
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

std::vector<PendingAttachment> readAttachments(CompileContext& context) {
    std::vector<PendingAttachment> pending;
    for (std::size_t actor = 0; actor < context.actorElements.size(); ++actor) {
        for (const Element* element : context.actorElements[actor]->all(Kind::Attach)) {
            const std::optional<TimeSpan> span = context.spanOf(*element);
            const std::optional<Anchor> carrier = anchorOf(context, *element, prop::carrier);
            if (span && carrier) {
                pending.push_back({actor, element, {element->uid, *carrier, *span}});
            }
        }
    }
    return pending;
}

// Each event reads the stage as the earlier ones left it, so they go in time order across all actors.
void compileAttachments(CompileContext& context, std::vector<PendingAttachment> pending) {
    std::ranges::stable_sort(pending, {}, [](const PendingAttachment& p) { return p.attachment.span.start; });
    std::multimap<double, std::size_t> releases;
    const auto releaseUntil = [&](double time) {
        for (; !releases.empty() && releases.begin()->first <= time; releases.erase(releases.begin())) {
            release(context.stage, releases.begin()->second, releases.begin()->first);
        }
    };
    for (const PendingAttachment& next : pending) {
        releaseUntil(next.attachment.span.start);
        std::erase_if(releases, [&](const auto& entry) { return entry.second == next.actor; });
        pickUp(context, next);
        if (next.attachment.span.end < infinity) {
            releases.emplace(next.attachment.span.end, next.actor);
        }
    }
    releaseUntil(infinity);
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
            warning.fix = stepCloser(reaching, worstTime, worst);
            context.report(std::move(warning));
        }
    }
}

} // namespace hitmark
