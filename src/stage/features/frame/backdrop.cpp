#include "stage/features/frame/backdrop.h"

#include <numeric>

namespace hitmark {

namespace {

/// How much of the picture's width the box is across, in the nearer half of the way to the subject.
double shareBeforeLens(const Bounds& box, const Vec3& camera, const Vec3& subject, double halfField) {
    constexpr std::array turns{-1.1, -0.9, -0.6, -0.3, 0.0, 0.3, 0.6, 0.9, 1.1};
    const auto isAcross = [&](double turn) {
        return std::ranges::any_of(std::array{0.2, 0.3, 0.4, 0.5, 0.6}, [&](double share) {
            const Vec3 point = camera + yawRotation(turn * halfField) * horizontal(subject - camera) * share;
            return horizontal(glm::clamp(point, box.min, box.max)) == horizontal(point);
        });
    };
    return static_cast<double>(std::ranges::count_if(turns, isAcross)) / turns.size();
}

/// A room that is shot toward its bare walls reads as an empty box. Two or three things are enough.
double costOfBareWalls(const Shoot& shoot, const Vec3& camera) {
    if (shoot.dressing.empty()) {
        return 0;
    }
    const Vec3 sight = horizontal(shoot.pivot(shoot.framedSample) - camera);
    const double halfField = std::atan(shoot.halfPicture(shoot.framedSample).x);
    double seen = 0;
    for (const Vec3& thing : shoot.dressing) {
        const Vec3 way = horizontal(thing - camera);
        seen += saturate(4 * (1 - angleBetween(way, sight) / halfField)) * saturate(glm::length(way) - 2);
    }
    return 6 * saturate(1 - seen / std::min(2.5, static_cast<double>(shoot.dressing.size())));
}

/// An opening shot is to show what will be fetched, and not someone standing at the start of their entrance.
double costOfOpening(const Shoot& shoot, const Vec3& camera, const Vec3& aim) {
    const double halfField = std::atan(shoot.halfPicture(0).x);
    const auto halvesTo = [&](const Vec3& point) {
        return angleBetween(horizontal(point - camera), horizontal(aim - camera)) / halfField;
    };
    double unplanted = 0;
    for (const Vec3& prop : shoot.planted) {
        const bool isUnderLens = glm::length(horizontal(prop - camera)) < 2.5;
        unplanted = std::max(unplanted, isUnderLens ? 1 : saturate((halvesTo(prop) - 0.75) / 0.25));
    }
    double waiting = 0;
    for (const Member& member : shoot.company) {
        if (member.actor != shoot.intention.cast.subject && shoot.isArriving(*member.track)) {
            waiting = std::max(waiting, saturate((1.05 - halvesTo(member.track->poses.front().eyes)) / 0.25));
        }
    }
    return 6 * unplanted + 12 * waiting;
}

} // namespace

double costOfBackdrop(const Shoot& shoot, const Vec3& camera) {
    if (shoot.landmarks.empty()) {
        return costOfBareWalls(shoot, camera);
    }
    // A master is aimed between those who are there.
    Bounds group;
    group.add(shoot.pivot(shoot.framedSample));
    for (const Member& member : shoot.company) {
        if (member.presence[shoot.framedSample] > 0.5) {
            group.add(member.track->poses[shoot.framedSample].eyes);
        }
    }
    const Vec3 pivot = group.center();
    const Vec2 halfField = glm::atan(shoot.halfPicture(shoot.framedSample));
    // How well each upright strip of the picture is filled. Things that stand one behind another fill few.
    std::array<double, 20> strips{};
    double all = 0;
    double missed = 0;
    double looming = 0;
    for (const auto& [landmark, worth] : shoot.landmarks) {
        const double width = glm::length(horizontal(landmark.size()));
        const Vec3 fromSubject = horizontal(landmark.center() - pivot);
        const double size = worth * std::atan2(landmark.size().y, glm::length(fromSubject)) *
                            std::atan2(width, glm::length(fromSubject));
        const Vec3 way = horizontal(landmark.center() - camera);
        const double turn = wrapAngle(yawOf(way) - yawOf(pivot - camera));
        const double halfWidth = std::atan2(0.33 * width, glm::length(way));
        all += size;
        looming = std::max(looming, shareBeforeLens(landmark, camera, pivot, halfField.x));
        const double range = glm::length(horizontal(pivot - camera));
        if (shoot.showsPlace() && glm::length(way) < range - 0.3 &&
            std::abs(turn) < halfWidth + std::atan2(1.0, range)) {
            // It parts the two, or hides one.
            looming = std::max(looming, 0.2);
        }
        if (glm::length(way) < 0.7 * range) {
            // Well before the people, it is no backdrop.
            missed += size;
            continue;
        }
        missed += size * saturate(2 * (std::abs(turn) / halfField.x - 0.6));
        const double filling = worth * saturate(std::atan2(landmark.size().y, glm::length(way)) / (0.5 * halfField.y));
        for (std::size_t i = 0; i < strips.size(); ++i) {
            const double middle = halfField.x * ((2.0 * static_cast<double>(i) + 1) / strips.size() - 1);
            strips[i] = std::max(strips[i], std::abs(middle - turn) < halfWidth ? filling : 0);
        }
    }
    const double filled = std::accumulate(strips.begin(), strips.end(), 0.0) / strips.size();
    const double cost = 10 * missed / std::max(all, 0.1) + 16 * saturate(1 - filled / 0.7) + 14 * saturate(3 * looming);
    if (shoot.showsPlace() && shoot.isLive.front()) {
        // It is the audience's first sight of the place.
        return 1.5 * cost + costOfOpening(shoot, camera, pivot);
    }
    // In a full shot of a person, the face comes first.
    return shoot.intention.cast.size == ShotSize::Wide || shoot.showsLargeThing() ? cost : 0.25 * cost;
}

} // namespace hitmark
