#include "stage/features/frame/placing.h"

#include "stage/features/frame/smoothing.h"

namespace hitmark {

namespace {

enum class Intrusion { None, Headless, Sliced, Looming };

/// How a body shows in a picture whose bottom is `below` half heights under the subject's eyes.
Intrusion intrusionOf(const Sightlines::Body& body, const Vec3& camera, const Vec3& eyes, const Vec2& halfPicture,
                      double below) {
    const Vec3 forward = unitOr(horizontal(eyes - camera), unitZ);
    const Vec3 offset = horizontal(body.bounds.center() - camera);
    const double depth = glm::dot(offset, forward);
    const double radius = 0.35 * std::max(body.bounds.size().x, body.bounds.size().z);
    const double distance = glm::distance(eyes, camera);
    const auto heightOfEdge = [&](double halves) {
        return camera.y + depth * ((eyes.y - camera.y) / distance + halves * halfPicture.y);
    };
    if (depth <= 0 || body.bounds.max.y < heightOfEdge(-below) || body.bounds.min.y > heightOfEdge(0.7) ||
        glm::length(across(offset, forward)) - radius > 1.1 * halfPicture.x * depth) {
        return Intrusion::None;
    }
    if (depth < 0.7 * distance) {
        return Intrusion::Looming;
    }
    if (glm::length(across(offset, forward)) + radius > 0.85 * halfPicture.x * depth && depth < 1.3 * distance) {
        return Intrusion::Sliced;
    }
    return body.bounds.max.y > heightOfEdge(0.75) ? Intrusion::Headless : Intrusion::None;
}

/// From 0 to 1, for one that is right behind the head.
double uprightBehind(const Shoot& shoot, const SubjectPose& subject, const Vec3& camera) {
    const Vec3 sight = subject.eyes - camera;
    const double range = std::max(glm::length(horizontal(sight)), 1e-3);
    double worst = 0;
    for (const Bounds& upright : shoot.uprights) {
        const Vec3 way = horizontal(upright.center() - camera);
        const double depth = glm::length(way);
        const auto slopeTo = [&](double height) { return (height - camera.y) / depth; };
        const double head = sight.y / range;
        if (depth > range && slopeTo(upright.max.y) > head && slopeTo(upright.min.y) < head) {
            const double touching = 0.4 * subject.headHeight / range + 0.4 * upright.size().x / depth;
            const double apart = std::abs(wrapAngle(yawOf(way) - yawOf(sight)));
            // One that is much wider than the head is only a background.
            const double headsWide = upright.size().x / depth / (subject.headHeight / range);
            worst = std::max(worst, saturate((1.3 - apart / touching) / 0.6) * saturate(2.6 - headsWide));
        }
        if (shoot.showsPlace() && depth > range && depth < range + 2) {
            // At full length, someone who stands right before a pillar has no outline of their own.
            const double touching = 0.4 * subject.width / range + 0.35 * upright.size().x / depth;
            worst = std::max(worst, saturate(2 - 2 * std::abs(wrapAngle(yawOf(way) - yawOf(sight))) / touching));
        }
    }
    return worst;
}

/// It is natural for one who walks off to cross in front of the one who stays, if that is briskly and not along the
/// lens.
bool isLeaverPassing(const Shoot& shoot, std::size_t sample, const Vec3& camera) {
    constexpr double briskly = 0.8;
    const auto eyesAt = [&](std::size_t at) {
        return shoot.leaver ? shoot.leaver->poses[at].eyes : required(shoot.partner(at)).eyes;
    };
    if (!shoot.leaver && !(shoot.firstPlace && shoot.partner(sample))) {
        return false;
    }
    const Vec3 eyes = eyesAt(sample);
    const Vec3 step = eyesAt(std::min(sample + 1, shoot.sampling.count - 1)) - eyes;
    return std::abs(glm::dot(step, sideways(eyes - camera))) > briskly * shoot.sampling.step;
}

} // namespace

const Sightlines& sightlinesFor(Shoot& shoot, const Composition& ideal, std::size_t sample) {
    double reach = ideal.distance * (shoot.company.empty() ? shoot.loosening(sample) : farthestForCompany);
    for (const CameraMove& move : shoot.moves) {
        reach = reach / std::min(move.push, 1.0) + std::abs(move.crane);
    }
    const bool staysBehind = shoot.intention.follow != Follow::Track;
    const double travel =
        glm::distance(shoot.subject(sample).eyes, shoot.pivot(staysBehind ? shoot.framedSample : sample));
    return shoot.sightlines(sample, reach + travel + 1);
}

double roomFor(const Sightlines& sightlines, const Vec3& pivot, const Standoff& standoff) {
    // A little more than the clearance, since a wall is seldom met square on.
    constexpr double margin = 1.5 * cameraClearance;
    const Standoff beyond{standoff.yaw, standoff.elevation, standoff.distance + margin};
    const std::optional<Sightlines::Block> block = sightlines.sceneryBetween(pivot, pivot + beyond.offset());
    return block ? block->distance - margin : standoff.distance;
}

double leastRoomFor(const Shoot& shoot, const Composition& ideal) {
    // At a written angle it would rather stay back, and see through the wall.
    return std::min(0.4 * ideal.distance, shoot.intention.angle ? infinity : 0.8);
}

double costOfYaw(const Composition& ideal, double yaw) {
    // Steep at first, and then level: a poor angle is better than a hidden face.
    const auto costFrom = [&](double best) {
        return 3 * std::log1p(std::pow(wrapAngle(yaw - best) / ideal.tolerance, 2));
    };
    return std::min(costFrom(ideal.yaws[0]), costFrom(ideal.yaws[1]) + 0.3);
}

double costOfCloseness(double share) {
    return 22 * std::pow(std::log(share), 2);
}

double costOfProfile(const Shoot& shoot, std::size_t sample, const Vec3& camera) {
    if (!shoot.showsPerson() || shoot.fromVehicle) {
        return 0;
    }
    const auto costOf = [&](const SubjectPose& pose, double enough) {
        return std::max(0.0, enough - glm::dot(pose.gaze, unitOr(camera - pose.eyes, unitZ)));
    };
    const FramedCast& cast = shoot.intention.cast;
    if (cast.with && !cast.over) {
        return 4 * (costOf(shoot.subject(sample), 0.2) + costOf(required(shoot.partner(sample)), 0));
    }
    // A shot of one who is left behind is for how they take it.
    return (cast.size >= ShotSize::Medium || shoot.isAfterExit ? 8 : 3) * costOf(shoot.subject(sample), 0.4);
}

double costOfStare(const Shoot& shoot, std::size_t sample, const Vec3& camera) {
    if (!shoot.showsPerson() || shoot.intention.cast.size < ShotSize::Medium) {
        return 0;
    }
    const SubjectPose& pose = shoot.subject(sample);
    const Vec3& next = shoot.subject(std::min(sample + 1, shoot.sampling.count - 1)).gaze;
    const bool isSteady = angleBetween(pose.gaze, next) < glm::radians(40.0) * shoot.sampling.step;
    const double aside = glm::degrees(angleBetween(horizontal(pose.gaze), horizontal(camera - pose.eyes)));
    const bool looksDown = angleBetween(pose.gaze, camera - pose.eyes) > glm::radians(28.0);
    return isSteady && !looksDown ? 8 * saturate((14 - aside) / 6) : 0;
}

bool isStill(const Shoot& shoot, std::size_t sample) {
    const Vec3& next = shoot.subject(std::min(sample + 1, shoot.sampling.count - 1)).eyes;
    return glm::distance(shoot.subject(sample).eyes, next) < slowestWalk * shoot.sampling.step;
}

double costOfBodies(const Shoot& shoot, const Sightlines& sightlines, std::size_t sample, const Vec3& camera) {
    const SubjectPose& subject = shoot.subject(sample);
    const FramedCast& cast = shoot.intention.cast;
    double cost = 0;
    if (sightlines.isNearBody(camera, cameraClearance) ||
        glm::distance(camera, subject.eyes) < 1.3 * subject.headHeight) {
        cost += 100;
    }
    // The margin is for the rest of the face, and for how far smoothing takes a dolly off its plan.
    const bool tracks = shoot.intention.follow == Follow::Track;
    const double margin = shoot.showsPerson() ? (tracks && !cast.over ? 0.6 : 0.25) * subject.headHeight : 0;
    if (sightlines.bodyBetween(subject.eyes, camera, margin)) {
        const double weight = isLeaverPassing(shoot, sample, camera) ? 0.1 : 1;
        cost += weight * (sightlines.bodyBetween(subject.eyes, camera, margin / 4) ? 100 : 25);
    }
    if (cast.size == ShotSize::Full && shoot.showsPerson() && !tracks && !cast.over && !cast.with &&
        sightlines.bodyBetween(subject.eyes - unitY * (0.4 * (subject.eyes.y - subject.floor)), camera, margin)) {
        // To look over someone's head is no way to show a whole figure.
        cost += 40;
    }
    const Vec2 half = shoot.halfPicture(sample);
    const double below = shoot.showsStairs(sample) ? 1.7 : (cast.size == ShotSize::Close ? 1.45 : 1.2);
    // A walk to a vehicle is off the picture's middle, and is taken from just by whoever stays.
    const Vec2 field = half * Vec2(shoot.fromVehicle ? 1.3 : 1, 1);
    for (const Sightlines::Body& body : sightlines.bodies()) {
        const bool belongs =
            body.actor == cast.over || body.actor == cast.with || (shoot.isPastArm && body.actor == cast.partner);
        const Intrusion intrusion = belongs ? Intrusion::None : intrusionOf(body, camera, subject.eyes, field, below);
        // The aim makes room for those of the company.
        const bool isHeld = std::ranges::count(shoot.company, body.actor, &Member::actor) > 0;
        if (intrusion == Intrusion::Looming || (intrusion != Intrusion::None && !isHeld)) {
            // What a moving camera passes is soon gone.
            const double dwelling = isStill(shoot, sample) ? 2.5 : 0.35;
            cost += (intrusion == Intrusion::Looming ? (shoot.fromVehicle ? 24 : 6) : 3) *
                    (tracks ? dwelling : (cast.size >= ShotSize::Medium ? 2.5 : 1));
        }
    }
    return cost;
}

double costOfUprights(const Shoot& shoot, std::size_t sample, const Vec3& camera) {
    if (!shoot.showsPerson() || !isStill(shoot, sample)) {
        return 0;
    }
    double worst = uprightBehind(shoot, shoot.subject(sample), camera);
    if (shoot.intention.cast.with) {
        worst = std::max(worst, uprightBehind(shoot, required(shoot.partner(sample)), camera));
    }
    for (const Member& member : shoot.company) {
        worst = std::max(worst, member.presence[sample] * uprightBehind(shoot, member.track->poses[sample], camera));
    }
    return 10 * worst;
}

double overlapOf(const SubjectPose& one, const SubjectPose& other, const Vec3& camera) {
    const auto halfAngleOf = [&](const SubjectPose& pose) {
        return std::atan2(0.5 * pose.width, glm::length(horizontal(pose.eyes - camera)));
    };
    const double apart = std::abs(wrapAngle(yawOf(one.eyes - camera) - yawOf(other.eyes - camera)));
    // They touch at 1, and want some air between them.
    return saturate((1.6 - apart / (halfAngleOf(one) + halfAngleOf(other))) / 0.9);
}

void keepOutOfSet(Shoot& shoot, const Composition& ideal, const std::vector<Vec3>& pivots,
                  std::vector<Vec3>& positions) {
    std::vector<double> shares(positions.size(), 1);
    for (std::size_t i = 0; i < positions.size(); ++i) {
        if (!shoot.isLive[i]) {
            continue;
        }
        const Vec3 offset = positions[i] - pivots[i];
        const double distance = std::max(glm::length(offset), 1e-6);
        const Standoff standoff{yawOf(offset), std::asin(std::clamp(offset.y / distance, -1.0, 1.0)), distance};
        const double room = roomFor(sightlinesFor(shoot, ideal, i), pivots[i], standoff);
        // It does not dive at a subject who passes behind something.
        shares[i] = room > 0.35 * std::min(distance, ideal.distance) ? room / distance : 1;
    }
    const double sigma = 0.35 / shoot.sampling.step;
    shares = blurred(eroded(shares, static_cast<std::size_t>(std::ceil(1.6 * sigma))), sigma);
    for (std::size_t i = 0; i < positions.size(); ++i) {
        positions[i] += (pivots[i] - positions[i]) * (1 - shares[i]);
    }
}

} // namespace hitmark
