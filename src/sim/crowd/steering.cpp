#include "sim/crowd/steering.h"

// Highway compiles this file once for each kind of vector, by including it again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/crowd/steering.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hitmark::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void steerWithVectors(const AgentArrays& agents, std::uint32_t self, const std::array<NeighborGrid::Run, 3>& runs,
                      const SteeringRanges& ranges, Steering& steering) {
    const hn::CappedTag<float, AgentArrays::padding> reals;
    const hn::RebindToSigned<decltype(reals)> wholes;
    const auto all = [&](float value) HWY_ATTR { return hn::Set(reals, value); };
    constexpr float unit = 65536;
    const auto zero = hn::Zero(reals);
    const auto one = all(1);
    const auto me = hn::Set(wholes, static_cast<std::int32_t>(self));
    const float radius = agents.radius[self];
    const glm::vec2 preferred(agents.preferredX[self], agents.preferredZ[self]);
    const glm::vec2 ahead = preferred / std::sqrt(glm::dot(preferred, preferred) + 1e-6F);
    auto separationX = hn::Zero(wholes);
    auto separationZ = separationX;
    auto avoidanceX = separationX;
    auto avoidanceZ = separationX;
    auto blocked = separationX;
    std::size_t touched = 0;

    for (const NeighborGrid::Run& run : runs) {
        for (std::size_t i = run.first; i < run.end; i += hn::Lanes(reals)) {
            const auto index = hn::Iota(wholes, static_cast<std::int32_t>(i));
            // The nudge parts two that stand on the very same spot.
            const auto nudge = hn::Mul(hn::ConvertTo(reals, hn::Sub(index, me)), all(1e-8F));
            const auto x = hn::Add(hn::Sub(hn::LoadU(reals, &agents.x[i]), all(agents.x[self])), nudge);
            const auto z = hn::Sub(hn::LoadU(reals, &agents.z[i]), all(agents.z[self]));
            const auto squared = hn::Add(hn::Mul(x, x), hn::Mul(z, z));
            const auto nearness = hn::Sub(one, hn::Mul(squared, all(1 / (ranges.sight * ranges.sight))));
            const auto seen = hn::And(
                hn::RebindMask(reals, hn::AndNot(hn::Eq(index, me),
                                                 hn::Lt(index, hn::Set(wholes, static_cast<std::int32_t>(run.end))))),
                hn::Gt(nearness, zero));
            const auto tally = [&](auto& sum, const auto& value) HWY_ATTR {
                sum = hn::Add(sum, hn::ConvertTo(wholes, hn::IfThenElseZero(seen, hn::Mul(value, all(unit)))));
            };

            const auto distance = hn::Sqrt(hn::Max(squared, all(1e-20F)));
            const auto perDistance = hn::Div(one, distance);
            const auto width = hn::Add(hn::LoadU(reals, &agents.radius[i]), all(radius));
            const auto gap = hn::Sub(distance, width);
            const auto intrusion =
                hn::Min(hn::Max(hn::Sub(one, hn::Mul(gap, all(1 / ranges.comfort))), zero), all(1.5F));
            const auto pressure = hn::Mul(hn::Mul(intrusion, intrusion), perDistance);
            tally(separationX, hn::Mul(x, pressure));
            tally(separationZ, hn::Mul(z, pressure));

            const auto cosine = hn::Mul(hn::Add(hn::Mul(x, all(ahead.x)), hn::Mul(z, all(ahead.y))), perDistance);
            tally(blocked, hn::Mul(hn::Max(hn::Sub(hn::Add(cosine, cosine), one), zero),
                                   hn::Max(hn::Sub(one, hn::Mul(gap, all(0.4F / radius))), zero)));

            // Each takes half of the sidestep that they need by the time they would pass. Head on, both bear right.
            const auto closingX = hn::Sub(all(preferred.x), hn::LoadU(reals, &agents.preferredX[i]));
            const auto closingZ = hn::Sub(all(preferred.y), hn::LoadU(reals, &agents.preferredZ[i]));
            const auto rate =
                hn::Sqrt(hn::Add(hn::Add(hn::Mul(closingX, closingX), hn::Mul(closingZ, closingZ)), all(1e-6F)));
            const auto perRate = hn::Div(one, rate);
            const auto along = hn::Mul(hn::Add(hn::Mul(x, closingX), hn::Mul(z, closingZ)), perRate);
            const auto miss =
                hn::Sub(hn::Mul(hn::Sub(hn::Mul(closingX, z), hn::Mul(closingZ, x)), perRate), all(0.02F * radius));
            const auto needed = hn::Max(hn::Sub(hn::Mul(width, all(1.1F)), hn::Abs(miss)), zero);
            const auto urgency = hn::IfThenElseZero(hn::Gt(along, zero),
                                                    hn::Div(hn::Mul(needed, nearness), hn::Add(along, all(radius))));
            const auto sidestep = hn::CopySign(hn::Mul(urgency, all(0.5F)), miss);
            tally(avoidanceX, hn::Mul(closingZ, sidestep));
            tally(avoidanceZ, hn::Mul(closingX, sidestep));

            if (touched < Steering::mostTouched) {
                touched +=
                    hn::CompressStore(index, hn::RebindMask(wholes, hn::And(seen, hn::Lt(gap, all(ranges.touch)))),
                                      wholes, &steering.touched[touched]);
            }
        }
    }
    const auto total = [&](const auto& sum)
                           HWY_ATTR { return static_cast<float>(hn::GetLane(hn::SumOfLanes(wholes, sum))) / unit; };
    steering.separation = {-total(separationX), -total(separationZ)};
    steering.avoidance = {total(avoidanceX), -total(avoidanceZ)};
    steering.blocked = total(blocked);
    steering.touchedCount = std::min(touched, Steering::mostTouched);
}

} // namespace hitmark::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitmark {

HWY_EXPORT(steerWithVectors);

void steer(const AgentArrays& agents, std::uint32_t self, const std::array<NeighborGrid::Run, 3>& runs,
           const SteeringRanges& ranges, Steering& steering) {
    HWY_DYNAMIC_DISPATCH(steerWithVectors)(agents, self, runs, ranges, steering);
}

} // namespace hitmark
#endif
