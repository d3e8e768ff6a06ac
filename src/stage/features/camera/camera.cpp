#include "stage/features/camera/camera.h"

#include "base/seeded.h"
#include "stage/compiler/thing_compiler.h"
#include "stage/evaluate.h"
#include "stage/features/camera/schema.h"
#include "stage/features/frame/frame.h"
#include "stage/features/keys/keys.h"
#include "stage/features/look/look.h"
#include "stage/features/path/schema.h"
#include "stage/features/path/timetable.h"

namespace hitmark {

namespace {

/// Wanders smoothly between -1 and 1, through a new value at each whole `x`.
double smoothNoise(std::uint64_t seed, std::uint64_t purpose, double x) {
    const auto at = [&](int step) {
        return seededSigned(seed, static_cast<std::uint64_t>(std::llround(std::floor(x)) + step), purpose);
    };
    return 0.8 * hermite(at(0), (at(1) - at(-1)) / 2, at(1), (at(2) - at(0)) / 2, fraction(x));
}

struct CameraPart final : Part {
    Lens lens;
    bool facesTravel = false;

    /// Even one that stands still may zoom.
    Traits traits() const override { return {.moves = true}; }

    void place(const LayerInput& /*input*/, Placement& placement) const override {
        if (facesTravel) {
            // A path turns an actor's +Z along it.
            const Quat halfTurnAboutY(0, 0, 1, 0);
            placement.parent.rotation *= halfTurnAboutY;
        }
    }

    void aim(const LayerInput& input, Transform& world) const override {
        if (lens.shake > 0) {
            world.rotation *= lens.shakeAt(input.time);
        }
    }
};

PartPtr compileCamera(ThingCompiler& thing) {
    const Element& element = thing.element();
    const WrittenPath* path = writtenPathOf(thing.graph(), thing.uid());
    CameraPart part;
    part.lens = {.focalLength = numberTrack(thing, element, prop::lens),
                 .focus = FocusPull(thing),
                 .sensor = element.value(prop::sensor),
                 .shake = glm::radians(element.value(prop::shake)),
                 .shakeRate = element.value(prop::shakeRate),
                 .seed = static_cast<std::uint64_t>(element.value(prop::seed)),
                 .cutaway = element.value(prop::cutaway)};
    const auto keysFstop = [](const ElementPtr& key) { return key->get(prop::fstop).has_value(); };
    if (element.get(prop::fstop) || std::ranges::any_of(thing.children(kinds::key), keysFstop)) {
        part.lens.fstop = numberTrack(thing, element, prop::fstop);
    }
    part.facesTravel = path && path->element->value(prop::face) == "travel";
    return std::make_shared<const CameraPart>(std::move(part));
}

Inspection inspectCamera(const Stage& /*stage*/, const StageActor* actor, const Element& /*element*/) {
    Inspection inspection{.unused = {&prop::model, &prop::shape, &prop::color, &prop::scale}};
    if (actor && framedCastOf(*actor)) {
        inspection.unused.push_back(&prop::euler);
    }
    if (actor && solvedFramingOf(*actor)) {
        inspection.unused.push_back(&prop::position);
    }
    return inspection;
}

/// Whom the camera frames or looks at, or else the subject of its shot.
std::optional<Anchor> subjectInFocus(const Stage& stage, std::size_t camera, double time) {
    const std::optional<Anchor> own = subjectOfCamera(stage.actors[camera], time);
    const Shot* shot = stage.shotAt(time);
    return own || !shot || shot->camera != camera || shot->subjects.empty() ? own : Anchor{shot->subjects.front()};
}

/// `view` has its pose, its focal length and its `focusDistance`.
double sharpDepthOf(const Stage& stage, std::size_t actor, const Camera& view, Evaluator& evaluator) {
    std::optional<double> depth = required(lensOf(stage.actors[actor])).focus.depthFrom(view.pose, evaluator);
    if (const std::optional<Anchor> subject = depth ? std::nullopt : subjectInFocus(stage, actor, evaluator.time())) {
        depth = depthOf(*subject, view.pose, evaluator);
    }
    // No nearer than life size.
    return std::max(depth.value_or(view.focusDistance), 2 * view.lens.focalLength);
}

} // namespace

constinit const Feature features::camera{
    .kinds = {kinds::camera},
    .compile = compileCamera,
    .inspect = inspectCamera,
};

const Lens* lensOf(const StageActor& actor) {
    const auto* part = actor.part<CameraPart>();
    return part ? &part->lens : nullptr;
}

double Lens::fieldOfViewAt(double time, double aspect) const {
    return 2 * std::atan(sensor / aspect / 2 / std::max(focalLength.at(time).x, prop::lens.min));
}

Quat Lens::shakeAt(double time) const {
    const auto wander = [&](std::uint64_t axis) {
        return 0.75 * smoothNoise(seed, axis, time * shakeRate + 0.3 * static_cast<double>(axis)) +
               0.25 * smoothNoise(seed, axis + 3, 2.7 * time * shakeRate);
    };
    return fromEuler(shake * Vec3(wander(0), wander(1), 0.4 * wander(2)));
}

Camera cameraOf(const Stage& stage, std::size_t actor, double time, const Vec2& size) {
    const StageActor& camera = stage.actors[actor];
    Evaluator evaluator(stage, time);
    Camera view{.pose = evaluator.frameOf({actor}), .size = glm::max(size, Vec2(1))};
    // Its subject, or else the ground that it sees.
    view.focusDistance = std::abs(stage.ground.clearanceOf(view.pose.position)) / std::max(-view.forward().y, 0.15);
    if (const FramedCast* cast = framedCastOf(camera)) {
        view.focusDistance = glm::distance(evaluator.middleOf({cast->subject}), view.pose.position);
    }
    for (const Look* look : looksAround(camera, time)) {
        view.focusDistance =
            glm::mix(view.focusDistance, glm::distance(evaluator.middleOf(look->target), view.pose.position),
                     look->weightAt(time));
    }
    view.focusDistance = std::clamp(view.focusDistance, 2.0, 100.0);
    const Lens* lens = lensOf(camera);
    if (!lens) {
        return view;
    }
    view.fieldOfView = lens->fieldOfViewAt(time, view.size.x / view.size.y);
    view.lens.focalLength = std::max(lens->focalLength.at(time).x, prop::lens.min) / 1000;
    view.lens.fstop = lens->fstop.empty() ? 0 : std::max(lens->fstop.at(time).x, prop::fstop.min);
    // Finding the focus may pose the subject, which is wasted where all is sharp.
    view.lens.sharpAt = view.lens.fstop > 0 ? sharpDepthOf(stage, actor, view, evaluator) : view.focusDistance;
    return view;
}

double focusOf(const Stage& stage, std::size_t actor, double time) {
    const Camera view = cameraOf(stage, actor, time, Vec2(1));
    Evaluator evaluator(stage, time);
    return view.lens.fstop > 0 || !lensOf(stage.actors[actor]) ? view.lens.sharpAt
                                                               : sharpDepthOf(stage, actor, view, evaluator);
}

} // namespace hitmark
