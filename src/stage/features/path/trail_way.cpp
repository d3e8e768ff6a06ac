#include "stage/features/path/trail_way.h"

namespace hitmark {

namespace {

/// What people take in a bend without leaning much, in m/s².
constexpr double easySidewaysPull = 3;
/// And without leaning at all.
constexpr double uprightSidewaysPull = 1.3;

/// The mean of the heights within `reach` points, in which the ends are held.
std::vector<double> averaged(const std::vector<double>& heights, std::size_t reach) {
    std::vector<double> means(heights.size());
    for (std::size_t i = 0; i < heights.size(); ++i) {
        const std::size_t span = std::min({reach, i, heights.size() - 1 - i});
        for (std::size_t j = i - span; j <= i + span; ++j) {
            means[i] += heights[j] / static_cast<double>(2 * span + 1);
        }
    }
    return means;
}

/// For each point, whether it is on a flight: between two risers that are close together, or just beyond them.
std::vector<bool> flightsOf(const Trail& trail) {
    constexpr std::size_t deepestTread = 5;
    const auto riseTo = [&](std::size_t i) {
        return i == 0 || i >= trail.size() ? 0 : std::abs(trail[i].y - trail[i - 1].y);
    };
    std::vector<bool> isOnFlight(trail.size());
    std::optional<std::size_t> lastRiser;
    for (std::size_t i = 1; i < trail.size(); ++i) {
        if (riseTo(i) < 0.06 || riseTo(i) < 2 * std::min(riseTo(i - 1), riseTo(i + 1))) {
            continue;
        }
        for (std::size_t j = lastRiser.value_or(i) - 1; lastRiser && i - *lastRiser <= deepestTread && j <= i; ++j) {
            isOnFlight[j] = true;
        }
        lastRiser = i;
    }
    return isOnFlight;
}

} // namespace

Trail trailAlong(const GuideCurve& guide) {
    const int steps = 2 + static_cast<int>(guide.length() / RouteFinder::spacing);
    Trail trail;
    for (int step = 0; step <= steps; ++step) {
        trail.push_back(guide.at(guide.length() * step / steps).position);
    }
    return evenlySpaced(trail);
}

std::optional<Trail> joinedTo(const Trail& trail, const Vec3& direction, bool atStart, RouteFinder& finder) {
    Trail outward = trail;
    if (!atStart) {
        std::ranges::reverse(outward);
    }
    for (const std::size_t span : {16, 11, 7, 4}) {
        if (2 * span >= outward.size()) {
            continue;
        }
        Trail joined = trailAlong({outward.front(), unitOr(horizontal(atStart ? direction : -direction), Vec3(0)),
                                   outward[span], unitOr(horizontal(outward[span + 1] - outward[span - 1]), Vec3(0))});
        joined.front() = outward.front();
        joined.insert(joined.end(), outward.begin() + static_cast<std::ptrdiff_t>(span) + 1, outward.end());
        if (!atStart) {
            std::ranges::reverse(joined);
        }
        if (finder.isClear(joined)) {
            return evenlySpaced(joined);
        }
    }
    return std::nullopt;
}

bool layOn(const Ground& ground, Trail& trail) {
    for (std::size_t i = 1; i + 1 < trail.size(); ++i) {
        trail[i].y = ground.heightUnderfoot({trail[i].x, trail[i - 1].y, trail[i].z});
    }
    return std::ranges::all_of(trail, [&](const Vec3& point) { return std::abs(point.y - trail.front().y) < 1e-4; });
}

Way wayAlong(const Trail& trail, bool isByAction, const BodySize& body) {
    // Short legs walk slowly, but take about as many treads in a second as long ones.
    const double stairPace = paceOnStairs / std::pow(std::clamp(body.height / BodySize().height, 0.7, 1.0), 0.4);
    const double pull = isByAction ? uprightSidewaysPull : easySidewaysPull;
    std::vector<double> heights(trail.size());
    std::ranges::transform(trail, heights.begin(), [](const Vec3& point) { return point.y; });
    heights = averaged(averaged(averaged(heights, 1), 2), 1);
    const std::vector<bool> isOnFlight = flightsOf(trail);
    const std::size_t last = trail.size() - 1;
    const auto pointAt = [&](std::size_t i) { return Vec3(trail[i].x, heights[i], trail[i].z); };
    const auto pointNear = [&](std::size_t i, int by) {
        return pointAt(static_cast<std::size_t>(
            std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(i) + by, 0, std::ssize(trail) - 1)));
    };
    std::vector<double> bends(trail.size());
    for (std::size_t i = 1; i < last; ++i) {
        const Vec3 in = horizontal(pointAt(i) - pointNear(i, -2));
        const Vec3 out = horizontal(pointNear(i, 2) - pointAt(i));
        const double bend = 2 * angleBetween(in, out) / (glm::length(in) + glm::length(out));
        // It counts for its neighbours too, since not every point is kept.
        for (std::size_t j = i - 1; j <= i + 1; ++j) {
            bends[j] = std::max(bends[j], bend);
        }
    }
    const auto waypointAt = [&](std::size_t i) {
        return Waypoint{pointAt(i), unitOr(pointNear(i, 1) - pointNear(i, -1), unitZ),
                        bends[i] > 1e-3 ? std::sqrt(pull / bends[i]) : infinity, isOnFlight[i] ? stairPace : 1};
    };

    // A straight stretch needs no points between its ends.
    Way way{waypointAt(0)};
    std::size_t kept = 0;
    for (std::size_t i = 2; i + 1 < last; ++i) {
        const Waypoint next = waypointAt(i + 1);
        // The longer the stretch, the more a slight turn at its end would bow it.
        const double turn = angleBetween(next.direction, way.back().direction);
        const bool changes = turn > glm::radians(1.5) ||
                             turn * glm::distance(next.position, way.back().position) > 0.01 ||
                             next.paceShare != way.back().paceShare;
        if (changes && i >= kept + 2) {
            way.push_back(waypointAt(kept = i));
        }
    }
    way.push_back(waypointAt(last));
    return way;
}

} // namespace hitmark
