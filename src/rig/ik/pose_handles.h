/// The hips, feet and hands of a figure, as handles by which it is posed.
#pragma once

#include "rig/ik/limb.h"

#include <array>

namespace hitmark {

class PoseHandles {
public:
    /// Their body parts. A four-legged figure's hands are its front feet.
    static constexpr std::array<const char*, 5> parts{"hips", "foot_l", "foot_r", "hand_l", "hand_r"};
    /// For each of those, in the model's space.
    using Offsets = std::array<Vec3, parts.size()>;
    static inline const Offsets noOffsets{Vec3(0), Vec3(0), Vec3(0), Vec3(0), Vec3(0)};

    explicit PoseHandles(const Skeleton& skeleton);

    /// `noBone` if the figure lacks that one.
    BoneIndex bone(std::size_t handle) const { return m_bones[handle]; }
    std::optional<std::size_t> handleOf(BoneIndex bone) const;

    /// Feet stay as they are while the hips move, and hands go with the body. A limb goes as far as it can.
    void move(Posture& posture, const Offsets& offsets) const;
    /// Mends the feet of a blend of two poses: each stays planted, or else steps from one place to the other.
    void stepBetween(Posture& blended, const Posture& from, const Posture& to, double share) const;

private:
    bool stands(std::size_t handle) const { return handle <= 2 || !m_isHumanoid; }
    void plant(Posture& posture, std::size_t handle, const Vec3& place, const Quat& rotation) const;

    std::array<BoneIndex, parts.size()> m_bones{};
    std::array<Limb, parts.size()> m_limbs;
    bool m_isHumanoid;
};

} // namespace hitmark
