#include "stage/roaming.h"

#include "stage/features/keys/keys.h"
#include "stage/features/look/look.h"

namespace hitmark {

namespace {

/// An arc stays within its ends and the point where its two tangents meet.
void addArcs(const std::vector<AccelerationPoint>& points, const TimeSpan& span, Bounds& bounds) {
    auto point = std::ranges::upper_bound(points, span.start, {}, &AccelerationPoint::time);
    for (point -= point == points.begin() ? 0 : 1; point != points.end(); ++point) {
        const double length = point + 1 == points.end() ? 0 : point[1].time - point->time;
        const double from = std::clamp(span.start - point->time, 0.0, length);
        const double to = std::clamp(span.end - point->time, 0.0, length);
        bounds.add(point->positionAfter(from));
        bounds.add(point->positionAfter(from) + point->velocityAfter(from) * ((to - from) / 2));
        bounds.add(point->positionAfter(to));
        if (point->time + length > span.end) {
            return;
        }
    }
}

} // namespace

bool keepsToPath(const StageActor& actor) {
    if (!actor.path || actor.kind != kinds::actor || keyTracksOf(actor).traits().moves ||
        std::ranges::any_of(actor.parts, [](const PartPtr& part) { return part->traits().shifts; })) {
        return false;
    }
    // Looks count as moving it even where they turn only bones.
    const std::span<const Look> looks = looksOf(actor);
    const auto movers = std::ranges::count_if(actor.parts, [](const PartPtr& part) { return part->traits().moves; });
    return movers <= (looks.empty() ? 1 : 2) &&
           std::ranges::all_of(looks, [](const Look& look) { return look.gaze.has_value(); });
}

Bounds boundsOfPath(const Trajectory& path, const TimeSpan& span) {
    const std::vector<AccelerationPoint>& points = path.solved().points;
    Bounds bounds;
    if (!path.loops() || span.end <= path.end()) {
        addArcs(points, span, bounds);
        return bounds;
    }
    const double lap = path.end() - path.start();
    const double earlier = std::max(0.0, std::floor((span.start - path.start()) / lap)) * lap;
    addArcs(points, {span.start - earlier, span.end - earlier}, bounds);
    if (span.end - earlier >= path.end()) {
        addArcs(points, {path.start(), span.end - earlier - lap}, bounds);
    }
    return bounds;
}

PathBerth::PathBerth(const Trajectory& path, const Volume& volume, double time) : m_path(&path) {
    const Bounds own = volume.placedBy(path.transformAt(time).rigidInverse()).bounds();
    const double radius = glm::length(horizontal(glm::max(glm::abs(own.min), glm::abs(own.max))));
    m_around = {{-radius, own.min.y, -radius}, {radius, own.max.y, radius}};
}

Bounds PathBerth::during(const TimeSpan& span) const {
    const Bounds way = boundsOfPath(*m_path, span);
    return {way.min + m_around.min, way.max + m_around.max};
}

} // namespace hitmark
