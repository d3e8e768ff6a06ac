#include "rig/retarget/up_axis.h"

namespace hitmark {

namespace {

/// Whether each knee, when it bends, does so about the line that the rest pose has across the hips.
bool kneesAgree(const Body& body, const Posture& rest, const std::vector<Posture>& motion) {
    return std::ranges::all_of(body.sides, [&](const Body::Side& side) {
        Vec3 hinge(0);
        for (const Posture& posture : motion) {
            hinge += glm::conjugate(posture.rotation(side.thigh)) *
                     glm::cross(unitOr(lineBetween(posture, side.thigh, side.shin), unitY),
                                unitOr(lineBetween(posture, side.shin, side.foot), unitY));
        }
        // A library may be mostly of standing, but a few deep bends are enough to tell by.
        return glm::length(hinge) <= std::min(0.1 * static_cast<double>(motion.size()), 5.0) ||
               angleBetween(rest.rotation(side.thigh) * hinge, body.hipLine(rest)) < glm::radians(50.0);
    });
}

/// Whether each foot is, at some time when the body is upright, well ahead of the other.
bool takesSteps(const Body& body, const std::vector<Posture>& motion, const Vec3& up) {
    double least = 0;
    double most = 0;
    for (const Posture& posture : motion) {
        if (angleBetween(body.trunk(posture), up) > glm::radians(45.0)) {
            continue;
        }
        const Vec3 forward = unitOr(glm::cross(body.hipLine(posture), up), Vec3(0));
        const double lead = glm::dot(lineBetween(posture, body.sides[0].foot, body.sides[1].foot), forward);
        least = std::min(least, lead);
        most = std::max(most, lead);
    }
    return std::min(-least, most) > 0.4 * body.legLength(motion.front());
}

} // namespace

std::optional<Quat> restAxesOf(const Model& model, const Body& body, const std::vector<Posture>& motion) {
    const Posture rest(model.skeleton, model.skeleton.restPose());
    const bool looksStanding = body.isStretched(rest, glm::radians(40.0)) &&
                               angleBetween(body.hipLine(rest), body.shoulderLine(rest)) < glm::radians(45.0) &&
                               kneesAgree(body, rest, motion);
    if (!looksStanding && !hasFlesh(model)) {
        return std::nullopt;
    }
    const Vec3 up = nearestAxis(rest.position(body.trunkTop()) - body.betweenFeet(rest));
    const Vec3 forward = nearestAxis(glm::cross(body.hipLine(rest) + body.shoulderLine(rest), up));
    return glm::dot(up, forward) == 0 ? std::optional(facing(forward, up)) : std::nullopt;
}

Vec3 upAxisOf(const Body& body, const std::vector<Posture>& motion, const Vec3& presumedUp) {
    if (motion.empty()) {
        return presumedUp;
    }
    const auto count = static_cast<double>(motion.size());
    const double leg = body.legLength(motion.front());
    Vec3 sum(0);
    double upright = 0;
    double height = 0;
    Vec3 feet(0);
    for (const Posture& posture : motion) {
        const Vec3 line = posture.position(body.trunkTop()) - body.betweenFeet(posture);
        sum += line;
        upright += angleBetween(line, presumedUp) < glm::radians(45.0) ? 1 : 0;
        height += glm::dot(body.center(posture), presumedUp) / count;
        feet += body.betweenFeet(posture) / count;
    }
    const Vec3 along = nearestAxis(sum);
    if (along == presumedUp) {
        return presumedUp;
    }
    if (upright > 0.05 * count + 1) {
        // A library that walks along one axis may have a few clips that lie along the other.
        return upright < 0.2 * count && takesSteps(body, motion, along) ? along : presumedUp;
    }
    const bool feetAreAtZero = std::abs(glm::dot(feet, along) - 0.1 * leg) < 0.25 * leg;
    const bool couldBeLying = height > -0.5 * leg && height < 1.3 * leg;
    return !couldBeLying || feetAreAtZero || takesSteps(body, motion, along) ? along : presumedUp;
}

} // namespace hitmark
