#include "rig/locomotion/idling.h"

#include "base/seeded.h"
#include "rig/locomotion/slight_rotation.h"

namespace hitmark {

namespace {

enum IdlePurpose : std::uint8_t { HeadStart = 16, BreathRate, Stance, StanceMoment, Glance, GlanceMoment };

/// Holds one seeded value from -1 to 1, and once in each `period` takes `change` seconds to go to the next.
template <class Shape>
double heldValueAt(std::uint64_t seed, IdlePurpose purpose, double time, double period, double change,
                   const Shape& shaped) {
    const double slot = std::floor(time / period);
    const auto index = static_cast<std::uint64_t>(static_cast<std::int64_t>(slot));
    const double start = slot * period + (period - change) * seeded(seed, index, purpose + 1);
    return glm::mix(shaped(seededSigned(seed, index, purpose)), shaped(seededSigned(seed, index + 1, purpose)),
                    easeInOut((time - start) / change));
}

} // namespace

Idling::Idling(std::uint64_t seed)
    : m_seed(seed), m_head(20 * seeded(seed, 0, HeadStart)), m_rate(0.65 + 0.3 * seeded(seed, 0, BreathRate)) {}

void Idling::shiftWeight(const Trunk& trunk, double time, double weight, Pose& pose) const {
    // People stand more on one leg or the other than between them.
    const double toLeft =
        weight * heldValueAt(m_seed, Stance, time + m_head, 5, 1.6, [](double u) { return u * (2 - std::abs(u)); });
    // The hip over the standing leg rises, and the shoulders tilt the other way.
    trunk.shift(pose, Vec3(0.036 * toLeft, -0.005 * toLeft * toLeft, 0) * trunk.legLength());
    trunk.turn(pose, Trunk::Hips, slightRotation(0.055 * toLeft, unitZ));
    trunk.turn(pose, Trunk::Spine, slightRotation(-0.045 * toLeft, unitZ));
    trunk.turn(pose, Trunk::Chest, slightRotation(-0.035 * toLeft, unitZ));
    trunk.turn(pose, Trunk::Neck, slightRotation(0.025 * toLeft, unitZ));
}

void Idling::glance(const Trunk& trunk, double time, double weight, Pose& pose) const {
    const auto aimAt = [&](double when, double change) {
        // Half the time it looks ahead.
        return 0.3 * weight * heldValueAt(m_seed, Glance, when + m_head, 2.9, change, [](double u) {
                   return std::abs(u) < 0.5 ? 0 : u;
               });
    };
    const double head = 0.75 * aimAt(time, 0.6);
    trunk.turnHead(pose, head);
    trunk.turnEyes(pose, 0.7 * (aimAt(time + 0.3, 0.6) - head));
}

} // namespace hitmark
