#include "motion/guide_curve.h"

namespace hitmark {

namespace {

/// Hermite tangent length, in chords. 1/cos²(θ/2) draws circles; the cap keeps the leg within a quarter chord.
double tangentLength(const Vec3& direction, const Vec3& chord) {
    const double angle = std::min(angleBetween(direction, chord), pi / 2);
    return std::min(2 / (1 + std::cos(angle)), 0.9 / std::max(std::sin(angle), 0.1));
}

/// A direction that points back along the chord would give a cusp; a push to the side opens it into a turn.
Vec3 sidestep(const Vec3& direction, const Vec3& chord) {
    return unitOr(across(direction, chord), sideways(chord)) * 8.0 * std::max(0.0, -glm::dot(direction, chord));
}

Vec3 freeEnd(const Vec3& otherEnd, const Vec3& chord) {
    return glm::normalize(1.5 * chord - 0.5 * otherEnd);
}

} // namespace

GuideCurve::GuideCurve(const Vec3& from, Vec3 fromDirection, const Vec3& to, Vec3 toDirection) {
    const Vec3 offset = to - from;
    const double span = glm::length(offset);
    const Vec3 chord = unitOr(offset, unitZ);
    if (fromDirection == Vec3(0)) {
        fromDirection = freeEnd(toDirection, chord);
    }
    if (toDirection == Vec3(0)) {
        toDirection = freeEnd(fromDirection, chord);
    }
    const Vec3 m0 = fromDirection * span * tangentLength(fromDirection, chord);
    const Vec3 m1 = toDirection * span * tangentLength(toDirection, chord);
    // A Hermite cubic, plus early·u²(1−u)³ and late·u³(1−u)², which leave its ends as they are.
    const Vec3 early = sidestep(fromDirection, chord) * span;
    const Vec3 late = -sidestep(toDirection, chord) * span;
    m_coefficients = {from,
                      m0,
                      3.0 * offset - 2.0 * m0 - m1 + early,
                      m0 + m1 - 2.0 * offset - 3.0 * early + late,
                      3.0 * early - 2.0 * late,
                      late - early};
    for (std::size_t i = 0; i < intervals; ++i) {
        const double u = static_cast<double>(i) / intervals;
        m_distances[i + 1] = m_distances[i] + lengthBetween(u, u + 1.0 / intervals);
    }
}

GuideCurve::Point GuideCurve::at(double distance) const {
    const auto next = std::upper_bound(m_distances.begin() + 1, m_distances.end() - 1, distance);
    const double before = *(next - 1);
    const double low = static_cast<double>(next - m_distances.begin() - 1) / intervals;
    const double high = low + 1.0 / intervals;
    double u = glm::mix(low, high, saturate((distance - before) / (*next - before)));
    for (int step = 0; step < 8; ++step) {
        const double excess = before + lengthBetween(low, u) - distance;
        if (std::abs(excess) < 1e-12 * length()) {
            break;
        }
        u = std::clamp(u - excess / std::max(glm::length(derivative(u)), 1e-12), low, high);
    }
    return {position(u), unitOr(derivative(u), unitZ)};
}

Vec3 GuideCurve::position(double u) const {
    const auto& c = m_coefficients;
    return c[0] + u * (c[1] + u * (c[2] + u * (c[3] + u * (c[4] + u * c[5]))));
}

Vec3 GuideCurve::derivative(double u) const {
    const auto& c = m_coefficients;
    return c[1] + u * (2.0 * c[2] + u * (3.0 * c[3] + u * (4.0 * c[4] + u * 5.0 * c[5])));
}

double GuideCurve::lengthBetween(double from, double to) const {
    return integrate([this](double u) { return glm::length(derivative(u)); }, from, to);
}

} // namespace hitmark
