#include "stage/features/frame/placing_problems.h"

#include "base/numbers.h"
#include "stage/compiler/actors.h"
#include "stage/features/frame/placing.h"
#include "stage/features/frame/schema.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

std::optional<Diagnostic> problemWithView(StageView& view, Shoot& shoot, const Composition& ideal,
                                          const Standoff& standoff, const Element& frame) {
    const Vec3 camera = shoot.pivot(shoot.framedSample) + standoff.offset();
    const Sightlines& sightlines = sightlinesFor(shoot, ideal, shoot.framedSample);
    const auto block = sightlines.sceneryBetween(shoot.subject(shoot.framedSample).eyes, camera);
    if (!block || shoot.intention.angle) {
        return std::nullopt;
    }
    return warningAt(frame, "blocked-view",
                     fmt::format("camera '{}' finds nowhere from which to see '{}' at {:.2f} s: {} is in the way",
                                 view.self().id, view.actor(shoot.intention.cast.subject).id, shoot.intention.time,
                                 block->actor ? "'" + view.actor(*block->actor).id + "'" : "the ground"));
}

/// Walls may keep it too near for its size, and a shoulder too far.
std::optional<Diagnostic> problemWithSize(StageView& view, const Shoot& shoot, const Composition& ideal,
                                          const Standoff& standoff, const Element& frame) {
    const double share = standoff.distance / ideal.sizeDistance;
    const bool isTight = share < (shoot.intention.follow == Follow::Track ? 0.44 : leastShareOfSize);
    if (!isTight && share < 3) {
        return std::nullopt;
    }
    const VectorTrack& lens = required(lensOf(view.self())).focalLength;
    const double fitting = std::max(1.0, std::floor(lens.at(shoot.intention.time).x * share));
    Diagnostic warning = warningAt(
        frame, "wrong-size",
        fmt::format(
            "a {} shot of '{}' needs camera '{}' {:.1f} m away, but {} keeps it at {:.1f} m; a {:g} mm lens would fit",
            frame.value(prop::shotSize), view.actor(shoot.intention.cast.subject).id, view.self().id,
            ideal.sizeDistance, isTight ? "the set" : "the shoulder", standoff.distance, fitting));
    if (lens.keys().size() == 1) {
        warning.fix = Fix{"Change the lens", {{view.self().element, "lens", formatNumber(fitting)}}};
    }
    return warning;
}

std::optional<Diagnostic> problemWithSide(StageView& view, const Shoot& shoot, const Standoff& standoff,
                                          const Element& frame) {
    const std::string side(sideSeenFrom(shoot, shoot.pivot(shoot.framedSample) + standoff.offset()));
    const FramedCast& cast = shoot.intention.cast;
    if (!shoot.intention.side || shoot.intention.angle || looksAway(cast) || side.empty() ||
        side == frame.value(prop::screenSide)) {
        return std::nullopt;
    }
    Diagnostic warning =
        warningAt(frame, "wrong-side",
                  fmt::format("camera '{}' is to have '{}' on the {}, but the set or the cameras that it cuts with "
                              "leave it no view from that side",
                              view.self().id, view.actor(cast.subject).id, frame.value(prop::screenSide)));
    warning.fix = Fix{"Accept the other side", {{frame.uid, std::string(prop::screenSide.name), side}}};
    return warning;
}

} // namespace

std::string_view sideSeenFrom(const Shoot& shoot, const Vec3& camera) {
    const SubjectPose* partner = shoot.partner(shoot.framedSample);
    const double side = partner ? sideOfLine(shoot.subject(shoot.framedSample).eyes, partner->eyes, camera) : 0;
    if (std::abs(side) <= onTheLine) {
        return {};
    }
    return side < 0 ? "left" : "right";
}

void reportPlacing(StageView& view, Shoot& shoot, const Composition& ideal, const Standoff& standoff) {
    const Element& frame = *childrenOf(view.graph(), view.self().element, kinds::frame).front();
    std::optional<Diagnostic> warning = problemWithView(view, shoot, ideal, standoff, frame);
    warning = warning ? warning : problemWithSize(view, shoot, ideal, standoff, frame);
    warning = warning ? warning : problemWithSide(view, shoot, standoff, frame);
    if (warning) {
        warning->time = shoot.intention.time;
        warning->actors = {view.actor(shoot.intention.cast.subject).id};
        view.report(std::move(*warning));
    }
}

} // namespace hitmark
