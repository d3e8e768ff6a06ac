#include "rig/retarget/capture_volume.h"

namespace hitmark {

namespace {

double medianOf(std::vector<double> values) {
    std::ranges::sort(values);
    return values[(values.size() - 1) / 2];
}

bool isWithinDegrees(double heading, double other, double degrees) {
    return std::abs(wrapAngle(heading - other)) < glm::radians(degrees);
}

} // namespace

CaptureVolume::CaptureVolume(const Model& model, const Anatomy& anatomy, const Soles& soles, bool keepsOrigin)
    : m_model(model), m_anatomy(anatomy), m_soles(soles), m_keepsOrigin(keepsOrigin),
      m_toUpright(rotationBetween(anatomy.up, unitY)) {
    if (anatomy.restAxes && glm::dot(*anatomy.restAxes * unitY, anatomy.up) > 0.5) {
        const Posture rest(model.skeleton, model.skeleton.restPose());
        m_rest = {centerOf(rest), lowestOf(soles, rest, anatomy.up), yawOf(m_toUpright * *anatomy.restAxes * unitZ)};
    }
    if (model.animations.size() < 2) {
        return;
    }
    std::vector<double> xs;
    std::vector<double> zs;
    std::vector<double> floors;
    Vec3 forward(0);
    for (const Animation& animation : model.animations) {
        const Start start = measure(animation, 24, 0);
        xs.push_back(start.hips.x);
        zs.push_back(start.hips.z);
        floors.push_back(start.floor);
        forward += yawRotation(start.heading) * unitZ;
    }
    m_library = {{medianOf(xs), 0, medianOf(zs)}, medianOf(floors), yawOf(forward)};
}

double CaptureVolume::headingOf(const Posture& posture) const {
    const Body& body = m_anatomy.body;
    const Vec3 left = unitOr(body.hipLine(posture), Vec3(0)) + unitOr(body.shoulderLine(posture), Vec3(0));
    return yawOf(glm::cross(m_toUpright * left, unitY));
}

double CaptureVolume::floorUnder(const std::vector<Posture>& motion) const {
    const double leg = m_anatomy.legLength;
    std::vector<double> heights;
    bool isEverFlat = false;
    for (const Posture& posture : motion) {
        heights.push_back(lowestOf(m_soles, posture, m_anatomy.up));
        for (const Sole& sole : m_soles) {
            isEverFlat = isEverFlat ||
                         angleBetween(m_anatomy.frameOf(posture, sole.foot) * unitY, m_anatomy.up) < glm::radians(25.0);
        }
    }
    // The usual height of the lower sole among its lowest moments, a few stray frames aside.
    std::ranges::sort(heights);
    const double highest = heights[heights.size() / 10] + 0.025 * leg;
    std::erase_if(heights, [&](double height) { return height > highest; });
    const double floor = medianOf(heights);
    // One who swims, hangs or falls never shows where it is, but may have been made over the rest pose's.
    const bool restStandsOnZero = m_rest && std::abs(m_rest->floor) < 0.05 * leg;
    return !isEverFlat && restStandsOnZero && std::abs(floor) < 1.5 * leg ? m_rest->floor : floor;
}

CaptureVolume::Start CaptureVolume::measure(const Animation& animation, std::size_t samples, double from) const {
    const Skeleton& skeleton = m_model.skeleton;
    const std::vector<Posture> motion = sampleMotion(skeleton, animation, samples, from);
    const double leg = m_anatomy.legLength;
    const Vec3 first = centerOf(Posture(skeleton, animation.poseAt(skeleton, from)));
    // A first frame for calibration may be anywhere.
    const bool leaps = from == 0 && glm::distance(first, centerOf(motion.front())) > 0.5 * leg;
    Start start{leaps ? centerOf(motion.front()) : first,
                floorUnder(from > 0 ? sampleMotion(skeleton, animation, samples) : motion)};

    // Over the first second, which is long enough for the hips to swing both ways.
    const double opening = 1 + static_cast<double>(motion.size()) / std::max(animation.duration - from, 1.0);
    Vec3 forward(0);
    for (std::size_t i = 0; i < motion.size() && static_cast<double>(i) < opening; ++i) {
        forward += yawRotation(headingOf(motion[i])) * unitZ;
    }
    start.heading = yawOf(forward);
    const Vec3 travel = horizontal(centerOf(motion.back()) - start.hips);
    start.walksOff = glm::length(travel) > 0.8 * leg && isWithinDegrees(yawOf(travel), start.heading, 15);
    start.heading = start.walksOff ? yawOf(travel) : start.heading;
    return start;
}

Transform CaptureVolume::startOf(const Animation& animation, double from) const {
    const double leg = m_anatomy.legLength;
    const auto isNear = [&](const Start& a, const Start& b, double legs) {
        return glm::length(horizontal(a.hips - b.hips)) < legs * leg;
    };
    Start start = measure(animation, 300, from);
    if (m_library && isNear(start, *m_library, from > 0 ? 0.3 : 1.5)) {
        start = *m_library;
    }
    // A stance may turn the body well away from the front for which it was animated.
    const bool isAuthored =
        m_rest && isNear(start, *m_rest, 0.5) && isWithinDegrees(start.heading, m_rest->heading, 60);
    const double nearestAxis = std::round(start.heading / (pi / 2)) * pi / 2;
    if (isAuthored && (m_keepsOrigin || !start.walksOff)) {
        start.heading = m_rest->heading;
    } else if (!start.walksOff && isWithinDegrees(start.heading, nearestAxis, 10)) {
        start.heading = nearestAxis;
    }
    if ((m_rest && animation.isInPlace) ||
        (m_keepsOrigin && isAuthored && std::abs(start.floor - m_rest->floor) < 0.05 * leg)) {
        start = *m_rest;
    }
    const Quat fromUpright = glm::conjugate(m_toUpright);
    return {fromUpright * Vec3(start.hips.x, start.floor, start.hips.z), fromUpright * yawRotation(start.heading)};
}

} // namespace hitmark
