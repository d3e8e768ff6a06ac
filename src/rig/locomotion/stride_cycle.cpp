#include "rig/locomotion/stride_cycle.h"

#include "rig/body/body.h"
#include <utility>

namespace hitmark {

namespace {

class StrideFinder {
public:
    explicit StrideFinder(const Clip& clip)
        : m_clip(clip), m_body(clip.model().skeleton.bodyParts), m_legLength(m_body.legLength(postureAt(0))) {}

    /// The times at which the left foot passes the right, on its way from well behind to well ahead.
    std::vector<double> passings() const {
        constexpr double longestSearch = 60;
        constexpr double step = 1.0 / 60;
        std::vector<double> times;
        std::optional<double> passed;
        bool wasBehind = false;
        double before = 0;
        for (int i = 0; i * step <= std::min(m_clip.duration(), longestSearch); ++i) {
            const Posture posture = postureAt(i * step);
            const double lead =
                glm::dot(lineBetween(posture, m_body.sides[1].foot, m_body.sides[0].foot), forwardOf(posture)) /
                m_legLength;
            if (wasBehind && before < 0 && lead >= 0) {
                passed = (i - lead / (lead - before)) * step;
            }
            if (passed && lead > 0.15) {
                times.push_back(*std::exchange(passed, std::nullopt));
                wasBehind = false;
            }
            wasBehind = wasBehind || lead < -0.15;
            before = lead;
        }
        return times;
    }

    /// How badly it would serve as a cycle.
    double faultOf(double from, double to) const {
        const Posture first = postureAt(from);
        const Posture last = postureAt(to);
        double gap = 0;
        for (const Body::Side& side : m_body.sides) {
            for (const BoneIndex bone : {side.shin, side.foot, side.forearm, side.hand}) {
                gap += glm::distance(first.position(bone) - m_body.center(first),
                                     last.position(bone) - m_body.center(last));
            }
        }
        const Vec3 travel = horizontal(m_body.center(last) - m_body.center(first)) / m_legLength;
        const double skew = glm::length(travel) > 0.3 ? angleBetween(travel, unitZ) : 0;
        // The first and last strides of a walk are short ones.
        return gap / m_legLength + 2 * skew + angleBetween(forwardOf(first), unitZ) - 0.5 * glm::length(travel);
    }

private:
    Posture postureAt(double time) const { return {m_clip.model().skeleton, m_clip.poseAt(time, RootMotion::Keep)}; }
    Vec3 forwardOf(const Posture& posture) const { return unitOr(glm::cross(m_body.hipLine(posture), unitY), unitZ); }

    const Clip& m_clip;
    Body m_body;
    double m_legLength;
};

} // namespace

ClipPtr oneStrideOf(const ClipPtr& clip) {
    if (!clip->model().skeleton.isHumanoid) {
        return clip;
    }
    const StrideFinder finder(*clip);
    const std::vector<double> times = finder.passings();
    std::vector<double> faults;
    for (std::size_t i = 1; i < times.size(); ++i) {
        faults.push_back(finder.faultOf(times[i - 1], times[i]));
    }
    if (faults.empty()) {
        return clip;
    }
    const auto best = static_cast<std::size_t>(std::ranges::min_element(faults) - faults.begin());
    return std::make_shared<const Clip>(clip->trimmed(times[best], times[best + 1]));
}

} // namespace hitmark
