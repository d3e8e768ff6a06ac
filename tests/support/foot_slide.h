#pragma once

#include "rig/locomotion/walker.h"

namespace hitmark::test {

struct FootReport {
    /// The farthest that a toe drifts over one stretch in which it stays within 5 mm of its standing height.
    double worstSlide = 0;
    double worstTime = 0;
    int footfalls = 0;
    /// The greatest speed of a toe or the hips, which shows any pop.
    double topSpeed = 0;
};

inline FootReport watchFeet(const Walker& walker, const Trajectory& path, double from, double to) {
    constexpr double step = 1.0 / 240;
    const Gait& gait = walker.gait();
    FootReport report;
    std::vector<std::optional<Vec3>> landings(gait.legs.size());
    std::vector<Vec3> before;
    for (int i = 0; from + i * step <= to; ++i) {
        const double time = from + i * step;
        const Posture posture(gait.standing->model().skeleton, walker.poseAt(time));
        const Transform body = path.transformAt(time);
        std::vector<Vec3> now;
        for (std::size_t foot = 0; foot < gait.legs.size(); ++foot) {
            const Vec3 toe = body.apply(posture.position(gait.legs[foot].toe));
            now.push_back(toe);
            std::optional<Vec3>& landing = landings[foot];
            if (std::abs(toe.y - gait.standingFeet[foot].toe.y) > 0.005) {
                landing.reset();
            } else if (!landing) {
                landing = toe;
                ++report.footfalls;
            } else if (const double slide = glm::length(horizontal(toe - *landing)); slide > report.worstSlide) {
                report.worstSlide = slide;
                report.worstTime = time;
            }
        }
        now.push_back(body.apply(posture.position(gait.pelvis)));
        for (std::size_t k = 0; k < before.size(); ++k) {
            report.topSpeed = std::max(report.topSpeed, glm::distance(before[k], now[k]) / step);
        }
        before = now;
    }
    return report;
}

} // namespace hitmark::test
