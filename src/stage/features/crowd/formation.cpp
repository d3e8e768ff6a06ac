#include "stage/features/crowd/formation.h"

namespace hitmark {

Formation::Formation(std::size_t count, std::size_t columns, double spacing, std::shared_ptr<const Trajectory> path,
                     const Transform& offset)
    : m_count(count), m_columns(std::clamp<std::size_t>(columns, 1, std::max<std::size_t>(count, 1))),
      m_spacing(spacing), m_half(Vec2(m_columns - 1, count > 0 ? rankOf(count - 1) : 0) * (spacing / 2)),
      m_path(std::move(path)), m_offset(offset) {
    if (!m_path) {
        return;
    }
    const std::vector<AccelerationPoint>& points = m_path->solved().points;
    const bool isColumn = m_half.y > 2 * m_half.x + spacing;
    for (std::size_t i = 0; i < points.size(); ++i) {
        m_topSpeed = std::max(m_topSpeed, glm::length(points[i].v0));
        constexpr int pieces = 8;
        for (int piece = 0; isColumn && piece < (i + 1 < points.size() ? pieces : 1); ++piece) {
            const double elapsed = piece == 0 ? 0 : (points[i + 1].time - points[i].time) * piece / pieces;
            const Vec3 point = points[i].positionAfter(elapsed);
            const double gap = m_track.empty() ? 0 : glm::distance(point, m_track.values.back());
            if (m_track.empty() || gap > 1e-3) {
                m_track.add(m_track.empty() ? 0 : m_path->distanceAt(points[i].time + elapsed), point);
            }
        }
    }
}

std::vector<Formation::Rank> Formation::ranksAt(double time) const {
    std::vector<Rank> ranks(m_count > 0 ? rankOf(m_count - 1) + 1 : 0);
    const bool snakes = m_track.times.size() > 1;
    const Transform block = m_path && !snakes
                                ? Transform{m_path->stateAt(time).position, yawRotation(wheelingYawAt(time))} * m_offset
                                : m_offset;
    const Vec3 forward = unitOr(horizontal(block.rotation * unitZ), unitZ);
    const double travelled = snakes ? m_path->distanceAt(time) : 0;
    for (std::size_t i = 0; i < ranks.size(); ++i) {
        const double ahead = m_half.y - static_cast<double>(i) * m_spacing;
        ranks[i] = {block.position + forward * ahead, forward};
        if (snakes) {
            // A long chord turns slowly, which leaves the inside file room at a corner.
            const double reach = 3 * m_half.x + m_spacing;
            const double distance = travelled + ahead;
            const Vec3 chord =
                unitOr(horizontal(pointAtDistance(distance + reach) - pointAtDistance(distance - reach)), unitZ);
            ranks[i] = {pointAtDistance(distance) + rotationBetween(unitZ, chord) * m_offset.position, chord};
        }
    }
    return ranks;
}

Vec3 Formation::slotOf(const std::vector<Rank>& ranks, std::size_t agent) const {
    const std::size_t rank = rankOf(agent);
    const std::size_t abreast = std::min(m_columns, m_count - rank * m_columns);
    const double aside =
        (static_cast<double>(agent - rank * m_columns) - static_cast<double>(abreast - 1) / 2) * m_spacing;
    return ranks[rank].center + Vec3(ranks[rank].forward.z, 0, -ranks[rank].forward.x) * aside;
}

Vec3 Formation::pointAhead(double time) const {
    if (!m_path) {
        return m_offset.position;
    }
    const double distance = m_path->distanceAt(time) + m_half.y + m_spacing;
    for (int step = 0; step < 400 && m_path->distanceAt(time) < distance; ++step) {
        time += 0.25;
    }
    return m_path->stateAt(time).position;
}

// The path's facing, spread over the time that the outermost agents need to walk round.
double Formation::wheelingYawAt(double time) const {
    const double needed = std::min(2.2 * glm::length(m_half) / std::max(m_topSpeed, 1.0), 100.0);
    const double window = std::min(needed, time - m_path->start());
    const double step = std::max(needed / 100, 0.02);
    double sum = 0;
    double weights = 0;
    // The samples lie on a fixed grid, so that a sharp turn leaves no ripple as they pass over it.
    for (auto tick = std::llround(std::ceil((time - window) / step)); static_cast<double>(tick) * step < time + window;
         ++tick) {
        const double at = static_cast<double>(tick) * step;
        const double weight = easeInOut(2 * (1 - std::abs(at - time) / window));
        sum += weight * m_path->yawAt(at);
        weights += weight;
    }
    return weights > 1e-9 ? sum / weights : m_path->yawAt(time);
}

Vec3 Formation::pointAtDistance(double distance) const {
    const double length = m_track.times.back();
    if (m_path->loops()) {
        return m_track.at(length * fraction(distance / length), {});
    }
    const std::vector<Vec3>& points = m_track.values;
    const Vec3 onward = distance < 0 ? points[1] - points[0] : points.back() - points[points.size() - 2];
    return m_track.at(distance, {}) +
           unitOr(horizontal(onward), unitZ) * (distance - std::clamp(distance, 0.0, length));
}

} // namespace hitmark
