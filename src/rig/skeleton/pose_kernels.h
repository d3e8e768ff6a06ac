/// The inner loops of sampling a clip, blending poses and composing matrices, in the widest vector instructions that
/// this processor has. Every width gives the same bits: each bone meets the same plain sums and products in the same
/// order, with no fused multiply-add.
#pragma once

#include "rig/skeleton/skeleton.h"

#include <array>
#include <span>

namespace hitmark {

/// The rotations of eight bones at one time, as a structure of arrays.
struct alignas(64) SoaRotations {
    static constexpr std::size_t width = 8;
    using Row = std::array<double, width>;

    std::array<Row, 4> parts{}; ///< In the order in which a `Quat` stores them.
    Row cosines{};              ///< The dot product of each with the same bone's next rotation.
};

/// Makes `out` a copy of `still` with the rotations that lie `u` of the way from `from` to `to`.
/// `leastCosine` is the least size of the cosines in `from`.
void slerpSoa(const SoaRotations* from, const SoaRotations* to, double leastCosine, double u, const Transform* still,
              std::span<Transform> out);

/// `blend` for each bone, to within 1e-11. Rotations are unit, `u` is in [0, 1], and `out` may be either input.
void blendTransforms(const Transform* from, const Transform* to, double u, std::span<Transform> out);

/// Fills `matrices`, one for each bone, from the transforms in their parents' frames. Those before `first` are
/// already there.
void composeMatrices(std::span<const Bone> bones, const Transform* pose, Mat4* matrices, BoneIndex first = 0);

} // namespace hitmark
