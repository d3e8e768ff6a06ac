#include "stage/features/look/look.h"

#include "stage/compiler/thing_compiler.h"
#include "stage/evaluate.h"
#include "stage/features/camera/camera.h"
#include "stage/features/light/schema.h"
#include "stage/features/look/schema.h"
#include "stage/features/reach/reach.h"

namespace hitmark {

namespace {

// A lagging aim is a weighted mean of where the target lately was, so it needs no history.
Vec3 aimOf(Evaluator& evaluator, const Look& look, Pass pass) {
    if (look.lag == 0) {
        return evaluator.middleOf(look.target, pass);
    }
    constexpr int samples = 16;
    Vec3 sum(0);
    for (int i = 0; i < samples; ++i) {
        const double share = (i + 0.5) / samples;
        const double weight = 1 - std::cos(2 * pi * share);
        sum += evaluator.at(evaluator.time() - 2 * look.lag * share).middleOf(look.target, Pass::Posed) * weight;
    }
    return sum / double{samples};
}

/// A look that would pull a hand off its target goes before the reaches; any other goes after them.
Pass passOf(const Gaze& gaze, const StageActor& actor) {
    return movesReachingLimb(actor, gaze.bone()) ? Pass::Aimed : Pass::Looked;
}

struct Looks final : Part {
    std::vector<Look> looks;
    SpanIndex index;
    bool turnsWholeActor = false;

    Traits traits() const override { return {.moves = !looks.empty()}; }

    void aim(const LayerInput& input, Transform& world) const override {
        if (input.pass == Pass::Posed || !turnsWholeActor) {
            return;
        }
        for (const std::size_t i : index.at(input.time)) {
            const Look& look = looks[i];
            const double weight = look.weightAt(input.time);
            if (look.gaze || weight <= 0) {
                continue;
            }
            Vec3 forward = aimOf(input.evaluator, look, Pass::Posed) - world.position;
            if (lensOf(input.actor) || input.actor.kind == kinds::light) {
                // A camera looks down its -Z, and a spot shines down it.
                forward = -forward;
            }
            if (input.actor.asset && input.actor.asset->model->isSkinned()) {
                // A character stays upright; anything else tilts to aim.
                forward = horizontal(forward);
            }
            world.rotation = slerp(world.rotation, facing(unitOr(forward, world.rotation * unitZ)), weight);
        }
    }

    void adjust(const LayerInput& input, ActorFrame& frame) const override {
        if (input.pass != Pass::Aimed && input.pass != Pass::Looked) {
            return;
        }
        const std::vector<std::size_t> current = index.at(input.time);
        playLinks(looks, current, input.time, frame.posture,
                  [&](Posture& posture, const std::vector<std::size_t>& kept) {
                      for (const std::size_t i : kept) {
                          const Look& look = looks[i];
                          const double weight = look.weightAt(input.time);
                          if (look.gaze && weight > 0 && passOf(*look.gaze, input.actor) == input.pass) {
                              const Vec3 target =
                                  aimOf(input.evaluator, look, input.pass == Pass::Aimed ? Pass::Posed : Pass::Reached);
                              look.gaze->apply(posture, frame.world.unapply(target), weight);
                          }
                      }
                  });
        for (const std::size_t i : current) {
            const Look& look = looks[i];
            const double weight = look.weightAt(input.time + Gaze::eyeLead);
            if (look.gaze && weight > 0 && input.pass == Pass::Looked) {
                look.gaze->applyToEyes(
                    frame.posture, frame.world.unapply(input.evaluator.middleOf(look.target, Pass::Reached)), weight);
            }
        }
    }
};

PartPtr compileLooks(ThingCompiler& thing) {
    Looks part;
    for (const ElementPtr& element : thing.children(kinds::look)) {
        const std::optional<Link> link = Link::of(thing, *element);
        std::optional<Gaze> gaze;
        if (const std::optional<std::string> name = element->get(prop::bone)) {
            const BoneIndex bone = thing.requireBone(*name, *element);
            if (bone == noBone) {
                continue;
            }
            // The turn of an imported model's bone is a released formula.
            gaze.emplace(thing.likeness().skeleton(), bone, glm::radians(element->value(prop::limit)),
                         isImported(thing.likeness().asset) ? Gaze::Way::Straight : Gaze::Way::Round);
        }
        if (link) {
            part.looks.push_back({*link, gaze, secondsIn(thing.graph(), *element, prop::lag)});
        }
    }
    std::ranges::stable_sort(part.looks, {}, &Link::start);
    endBuriedLinks(part.looks, [](const Look& look) { return look.gaze ? look.gaze->bone() : noBone; });
    part.index = indexOfLinks(part.looks, Gaze::eyeLead + 1e-6);
    part.turnsWholeActor = std::ranges::any_of(part.looks, [](const Look& look) { return !look.gaze; });
    return std::make_shared<const Looks>(std::move(part));
}

} // namespace

constinit const Feature features::look{
    .kinds = {kinds::look},
    .compile = compileLooks,
};

std::span<const Look> looksOf(const StageActor& actor) {
    const auto* part = actor.part<Looks>();
    return part ? part->looks : std::span<const Look>();
}

std::vector<const Look*> looksAround(const StageActor& actor, double time) {
    const auto* part = actor.part<Looks>();
    return part ? linksAround(part->looks, part->index, time) : std::vector<const Look*>();
}

} // namespace hitmark
