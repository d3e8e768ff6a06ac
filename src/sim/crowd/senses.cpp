#include "sim/crowd/senses.h"

// Highway compiles this file once for each kind of vector, by including it again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/crowd/senses.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hitmark::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void senseWithVectors(const Throng& throng, std::uint32_t self, const std::array<NeighborGrid::Run, 3>& runs,
                      const Temperament& temperament, Senses& senses) {
    const hn::CappedTag<float, Throng::padding> reals;
    const hn::RebindToSigned<decltype(reals)> wholes;
    const auto all = [&](float value) HWY_ATTR { return hn::Set(reals, value); };
    constexpr float unit = 65536;
    const auto zero = hn::Zero(reals);
    const auto one = all(1);
    const auto me = hn::Set(wholes, static_cast<std::int32_t>(self));
    const float radius = throng.radius[self];
    const glm::vec2 wish(throng.wishX[self], throng.wishZ[self]);
    const glm::vec2 ahead = wish / std::sqrt(glm::dot(wish, wish) + 1e-6F);
    auto pushX = hn::Zero(wholes);
    auto pushZ = pushX;
    auto dodgeX = pushX;
    auto dodgeZ = pushX;
    auto blocked = pushX;
    std::size_t touched = 0;

    for (const NeighborGrid::Run& run : runs) {
        for (std::size_t i = run.first; i < run.end; i += hn::Lanes(reals)) {
            const auto index = hn::Iota(wholes, static_cast<std::int32_t>(i));
            // The nudge parts two that stand on the very same spot.
            const auto nudge = hn::Mul(hn::ConvertTo(reals, hn::Sub(index, me)), all(1e-8F));
            const auto x = hn::Add(hn::Sub(hn::LoadU(reals, &throng.x[i]), all(throng.x[self])), nudge);
            const auto z = hn::Sub(hn::LoadU(reals, &throng.z[i]), all(throng.z[self]));
            const auto squared = hn::Add(hn::Mul(x, x), hn::Mul(z, z));
            const auto nearness = hn::Sub(one, hn::Mul(squared, all(1 / (temperament.sight * temperament.sight))));
            const auto seen = hn::And(
                hn::RebindMask(reals, hn::AndNot(hn::Eq(index, me),
                                                 hn::Lt(index, hn::Set(wholes, static_cast<std::int32_t>(run.end))))),
                hn::Gt(nearness, zero));
            const auto tally = [&](auto& sum, const auto& value) HWY_ATTR {
                sum = hn::Add(sum, hn::ConvertTo(wholes, hn::IfThenElseZero(seen, hn::Mul(value, all(unit)))));
            };

            const auto distance = hn::Sqrt(hn::Max(squared, all(1e-20F)));
            const auto perDistance = hn::Div(one, distance);
            const auto width = hn::Add(hn::LoadU(reals, &throng.radius[i]), all(radius));
            const auto gap = hn::Sub(distance, width);
            const auto intrusion =
                hn::Min(hn::Max(hn::Sub(one, hn::Mul(gap, all(1 / temperament.comfort))), zero), all(1.5F));
            const auto pressure = hn::Mul(hn::Mul(intrusion, intrusion), perDistance);
            tally(pushX, hn::Mul(x, pressure));
            tally(pushZ, hn::Mul(z, pressure));

            const auto cosine = hn::Mul(hn::Add(hn::Mul(x, all(ahead.x)), hn::Mul(z, all(ahead.y))), perDistance);
            tally(blocked, hn::Mul(hn::Max(hn::Sub(hn::Add(cosine, cosine), one), zero),
                                   hn::Max(hn::Sub(one, hn::Mul(gap, all(0.4F / radius))), zero)));

            // Each takes half of the sidestep that they need by the time they would pass. Head on, both bear right.
            const auto closingX = hn::Sub(all(wish.x), hn::LoadU(reals, &throng.wishX[i]));
            const auto closingZ = hn::Sub(all(wish.y), hn::LoadU(reals, &throng.wishZ[i]));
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
            tally(dodgeX, hn::Mul(closingZ, sidestep));
            tally(dodgeZ, hn::Mul(closingX, sidestep));

            if (touched < Senses::mostTouched) {
                touched +=
                    hn::CompressStore(index, hn::RebindMask(wholes, hn::And(seen, hn::Lt(gap, all(temperament.touch)))),
                                      wholes, &senses.touched[touched]);
            }
        }
    }
    const auto total = [&](const auto& sum)
                           HWY_ATTR { return static_cast<float>(hn::GetLane(hn::SumOfLanes(wholes, sum))) / unit; };
    senses.push = {-total(pushX), -total(pushZ)};
    senses.dodge = {total(dodgeX), -total(dodgeZ)};
    senses.blocked = total(blocked);
    senses.touchedCount = std::min(touched, Senses::mostTouched);
}

} // namespace hitmark::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitmark {

HWY_EXPORT(senseWithVectors);

void sense(const Throng& throng, std::uint32_t self, const std::array<NeighborGrid::Run, 3>& runs,
           const Temperament& temperament, Senses& senses) {
    HWY_DYNAMIC_DISPATCH(senseWithVectors)(throng, self, runs, temperament, senses);
}

} // namespace hitmark
#endif
