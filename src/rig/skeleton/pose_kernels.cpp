#include "rig/skeleton/pose_kernels.h"

#include <array>
#include <cstddef>

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rig/skeleton/pose_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hitmark::HWY_NAMESPACE {

namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Up to four numbers: the same one of four bones, or those of one quaternion or matrix column. A narrower vector goes
/// round each loop more often. Eight lanes of AVX-512 play a clip more slowly than four.
using Four = hn::CappedTag<double, 4>;
using Lanes = hn::Vec<Four>;

/// Bones go through each loop in batches, whose working numbers stay on the stack.
constexpr std::size_t batch = 32;
using PerBone = std::array<double, batch>;
using FourPerBone = std::array<double, 4 * batch>;

// A transform is read as ten numbers: position, rotation, scale.
constexpr std::size_t rotationAt = 3;
constexpr std::size_t lastFourAt = 6;
static_assert(sizeof(Transform) == 10 * sizeof(double) && offsetof(Transform, rotation) == rotationAt * sizeof(double));

const double* numbersOf(const Transform& transform) {
    return reinterpret_cast<const double*>(&transform);
}

HWY_INLINE void copyFour(const double* from, double* to) {
    const Four d;
    for (std::size_t i = 0; i < 4; i += hn::Lanes(d)) {
        hn::StoreU(hn::LoadU(d, from + i), d, to + i);
    }
}

/// The weights of slerp as a power series in (cosine - 1), which needs no division and no trigonometry.
class SlerpSeries {
public:
    HWY_INLINE SlerpSeries(double u, double leastCosine) {
        m_from[0] = 1 - u;
        m_to[0] = u;
        const auto addTerm = [&](std::size_t term) {
            const auto square = static_cast<double>(term * term);
            m_from[term] = m_from[term - 1] * (((1 - u) * (1 - u) - square) * divisors[term]);
            m_to[term] = m_to[term - 1] * ((u * u - square) * divisors[term]);
        };
        HWY_UNROLL(4)
        for (std::size_t term = 1; term < fewestTerms; ++term) {
            addTerm(term);
        }
        // Each term is less than `ratio` times the one before, and `ratio` is at most a half.
        const double ratio = (1 - leastCosine) / 2;
        for (double error = ratio * ratio * ratio * ratio * ratio; error > 1e-11 && m_terms < mostTerms;
             error *= ratio) {
            addTerm(m_terms++);
        }
    }

    /// The weights of the two ends, for the cosines between them.
    HWY_INLINE void weigh(Lanes cosine, Lanes& from, Lanes& to) const {
        const Four d;
        const Lanes x = hn::Sub(hn::Abs(cosine), hn::Set(d, 1.0));
        from = to = hn::Zero(d);
        for (std::size_t term = m_terms - 1; term >= fewestTerms; --term) {
            from = hn::Mul(hn::Add(from, hn::Set(d, m_from[term])), x);
            to = hn::Mul(hn::Add(to, hn::Set(d, m_to[term])), x);
        }
        HWY_UNROLL(4)
        for (std::size_t term = fewestTerms - 1; term > 0; --term) {
            from = hn::Mul(hn::Add(from, hn::Set(d, m_from[term])), x);
            to = hn::Mul(hn::Add(to, hn::Set(d, m_to[term])), x);
        }
        from = hn::Add(from, hn::Set(d, m_from[0]));
        // The sign picks the shorter arc.
        to = hn::CopySign(hn::Add(to, hn::Set(d, m_to[0])), cosine);
    }

private:
    /// Enough for any two keys of an ordinary clip, so that the loops' lengths are predictable.
    static constexpr std::size_t fewestTerms = 5;
    static constexpr std::size_t mostTerms = 40;
    static constexpr std::array<double, mostTerms> divisors = [] {
        std::array<double, mostTerms> all{};
        for (std::size_t i = 1; i < mostTerms; ++i) {
            all[i] = 1 / static_cast<double>(i * (2 * i + 1));
        }
        return all;
    }();

    std::size_t m_terms = fewestTerms;
    std::array<double, mostTerms> m_from;
    std::array<double, mostTerms> m_to;
};

/// Fills the lanes past the last bone, as far as any vector reads. Four halves are a unit quaternion.
HWY_INLINE void padWithHalves(FourPerBone& numbers, std::size_t count) {
    const Four d;
    for (std::size_t i = 4 * count; i % (4 * hn::Lanes(d)) != 0; i += hn::Lanes(d)) {
        hn::Store(hn::Set(d, 0.5), d, &numbers[i]);
    }
}

/// The dot product of each bone's two rotations. Returns the least of their sizes, and at most 1.
HWY_INLINE double findCosines(const Transform* from, const Transform* to, std::size_t count, PerBone& cosines) {
    const Four d;
    HWY_ALIGN FourPerBone products;
    for (std::size_t bone = 0; bone < count; ++bone) {
        for (std::size_t i = 0; i < 4; i += hn::Lanes(d)) {
            hn::Store(hn::Mul(hn::LoadU(d, numbersOf(from[bone]) + rotationAt + i),
                              hn::LoadU(d, numbersOf(to[bone]) + rotationAt + i)),
                      d, &products[4 * bone + i]);
        }
    }
    padWithHalves(products, count);
    auto least = hn::Set(d, 1.0);
    for (std::size_t bone = 0; bone < count; bone += hn::Lanes(d)) {
        Lanes a, b, c, e;
        hn::LoadInterleaved4(d, &products[4 * bone], a, b, c, e);
        const auto cosine = hn::Add(hn::Add(a, b), hn::Add(c, e));
        hn::Store(cosine, d, &cosines[bone]);
        least = hn::Min(least, hn::Abs(cosine));
    }
    return hn::GetLane(hn::MinOfLanes(d, least));
}

HWY_INLINE void blendBatch(const Transform* from, const Transform* to, double u, Transform* out, std::size_t count) {
    HWY_ALIGN PerBone cosines;
    HWY_ALIGN PerBone fromWeights;
    HWY_ALIGN PerBone toWeights;
    const Four d;
    const SlerpSeries series(u, findCosines(from, to, count, cosines));
    for (std::size_t bone = 0; bone < count; bone += hn::Lanes(d)) {
        Lanes fromWeight, toWeight;
        series.weigh(hn::Load(d, &cosines[bone]), fromWeight, toWeight);
        hn::Store(fromWeight, d, &fromWeights[bone]);
        hn::Store(toWeight, d, &toWeights[bone]);
    }
    const auto share = hn::Set(d, u);
    for (std::size_t bone = 0; bone < count; ++bone) {
        const double* a = numbersOf(from[bone]);
        const double* b = numbersOf(to[bone]);
        auto* result = reinterpret_cast<double*>(&out[bone]);
        // The first and last four numbers overlap the rotation, which is read before them and written after.
        HWY_ALIGN std::array<double, 4> rotation;
        for (std::size_t i = 0; i < 4; i += hn::Lanes(d)) {
            hn::Store(hn::Add(hn::Mul(hn::LoadU(d, a + rotationAt + i), hn::Set(d, fromWeights[bone])),
                              hn::Mul(hn::LoadU(d, b + rotationAt + i), hn::Set(d, toWeights[bone]))),
                      d, &rotation[i]);
        }
        for (std::size_t i = 0; i < 4; i += hn::Lanes(d)) {
            const auto first = hn::LoadU(d, a + i);
            const auto last = hn::LoadU(d, a + lastFourAt + i);
            const auto firstStep = hn::Mul(hn::Sub(hn::LoadU(d, b + i), first), share);
            const auto lastStep = hn::Mul(hn::Sub(hn::LoadU(d, b + lastFourAt + i), last), share);
            hn::StoreU(hn::Add(first, firstStep), d, result + i);
            hn::StoreU(hn::Add(last, lastStep), d, result + lastFourAt + i);
        }
        copyFour(rotation.data(), result + rotationAt);
    }
}

/// The rotation matrices of a batch, as [column][row][bone].
using Axes = std::array<std::array<PerBone, 3>, 3>;

/// The usual matrix of a quaternion, for several bones at once.
HWY_INLINE void findAxes(const Transform* pose, std::size_t count, Axes& axes) {
    HWY_ALIGN FourPerBone rotations;
    for (std::size_t bone = 0; bone < count; ++bone) {
        copyFour(numbersOf(pose[bone]) + rotationAt, &rotations[4 * bone]);
    }
    padWithHalves(rotations, count);
    const Four d;
    const auto one = hn::Set(d, 1.0);
    for (std::size_t bone = 0; bone < count; bone += hn::Lanes(d)) {
        Lanes x, y, z, w;
        // GLM's order depends on its version.
        if constexpr (offsetof(Quat, w) == 0) {
            hn::LoadInterleaved4(d, &rotations[4 * bone], w, x, y, z);
        } else {
            hn::LoadInterleaved4(d, &rotations[4 * bone], x, y, z, w);
        }
        const auto x2 = hn::Add(x, x), y2 = hn::Add(y, y), z2 = hn::Add(z, z);
        const auto xx = hn::Mul(x, x2), yy = hn::Mul(y, y2), zz = hn::Mul(z, z2);
        const auto xy = hn::Mul(x, y2), xz = hn::Mul(x, z2), yz = hn::Mul(y, z2);
        const auto wx = hn::Mul(w, x2), wy = hn::Mul(w, y2), wz = hn::Mul(w, z2);
        hn::Store(hn::Sub(one, hn::Add(yy, zz)), d, &axes[0][0][bone]);
        hn::Store(hn::Add(xy, wz), d, &axes[0][1][bone]);
        hn::Store(hn::Sub(xz, wy), d, &axes[0][2][bone]);
        hn::Store(hn::Sub(xy, wz), d, &axes[1][0][bone]);
        hn::Store(hn::Sub(one, hn::Add(xx, zz)), d, &axes[1][1][bone]);
        hn::Store(hn::Add(yz, wx), d, &axes[1][2][bone]);
        hn::Store(hn::Add(xz, wy), d, &axes[2][0][bone]);
        hn::Store(hn::Sub(yz, wx), d, &axes[2][1][bone]);
        hn::Store(hn::Sub(one, hn::Add(xx, yy)), d, &axes[2][2][bone]);
    }
}

/// In bones. Asking for all of a pose's matrices at once stalls until most have come.
constexpr std::size_t prefetchLead = 5;

HWY_INLINE void prefetchMatrix(const double* matrices, std::size_t bone) {
    __builtin_prefetch(matrices + 16 * bone, 1);
    __builtin_prefetch(matrices + 16 * bone + 8, 1);
}

/// Works out the rows from `row` on that one vector holds. A matrix stays in registers for a child that comes next.
HWY_INLINE void composeRows(const Bone* bones, const Transform* pose, const Axes& axes, std::size_t first,
                            std::size_t end, std::size_t row, double* matrices) {
    static constexpr std::array<double, 16> identity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const Four d;
    auto px = hn::Zero(d), py = px, pz = px, origin = px;
    for (std::size_t bone = first; bone < end; ++bone) {
        if (const BoneIndex parent = bones[bone].parent; bone == first || parent + 1 != bone) {
            const double* above = (parent == noBone ? identity.data() : matrices + 16 * parent) + row;
            px = hn::LoadU(d, above);
            py = hn::LoadU(d, above + 4);
            pz = hn::LoadU(d, above + 8);
            origin = hn::LoadU(d, above + 12);
        }
        const auto carried = [&](double x, double y, double z) HWY_ATTR {
            return hn::Add(hn::Add(hn::Mul(px, hn::Set(d, x)), hn::Mul(py, hn::Set(d, y))), hn::Mul(pz, hn::Set(d, z)));
        };
        const auto column = [&](std::size_t i, double scale) HWY_ATTR {
            const std::size_t lane = bone - first;
            return hn::Mul(carried(axes[i][0][lane], axes[i][1][lane], axes[i][2][lane]), hn::Set(d, scale));
        };
        const Transform& local = pose[bone];
        origin = hn::Add(carried(local.position.x, local.position.y, local.position.z), origin);
        const auto x = column(0, local.scale.x), y = column(1, local.scale.y), z = column(2, local.scale.z);
        prefetchMatrix(matrices, std::min(bone + prefetchLead, end - 1));
        double* out = matrices + 16 * bone + row;
        hn::StoreU(px = x, d, out);
        hn::StoreU(py = y, d, out + 4);
        hn::StoreU(pz = z, d, out + 8);
        hn::StoreU(origin, d, out + 12);
    }
}

} // namespace

void slerpSoaRows(const SoaRotations* from, const SoaRotations* to, double leastCosine, double u,
                  const Transform* still, Transform* out, std::size_t count) {
    const Four d;
    const SlerpSeries series(u, leastCosine);
    for (std::size_t first = 0; first < count; first += SoaRotations::width, ++from, ++to) {
        HWY_ALIGN std::array<double, 4 * SoaRotations::width> rotations;
        for (std::size_t lane = 0; lane < SoaRotations::width; lane += hn::Lanes(d)) {
            Lanes fromWeight, toWeight;
            series.weigh(hn::Load(d, &from->cosines[lane]), fromWeight, toWeight);
            const auto part = [&](std::size_t i) HWY_ATTR {
                return hn::Add(hn::Mul(hn::Load(d, &from->parts[i][lane]), fromWeight),
                               hn::Mul(hn::Load(d, &to->parts[i][lane]), toWeight));
            };
            hn::StoreInterleaved4(part(0), part(1), part(2), part(3), d, &rotations[4 * lane]);
        }
        for (std::size_t bone = first; bone < std::min(first + SoaRotations::width, count); ++bone) {
            auto* result = reinterpret_cast<double*>(&out[bone]);
            copyFour(numbersOf(still[bone]), result);
            copyFour(numbersOf(still[bone]) + lastFourAt, result + lastFourAt);
            copyFour(&rotations[4 * (bone - first)], result + rotationAt);
        }
    }
}

void blendInBatches(const Transform* from, const Transform* to, double u, Transform* out, std::size_t count) {
    for (std::size_t first = 0; first < count; first += batch) {
        blendBatch(from + first, to + first, u, out + first, std::min(batch, count - first));
    }
}

void composeInBatches(const Bone* bones, const Transform* pose, Mat4* matrices, std::size_t from, std::size_t count) {
    auto* numbers = reinterpret_cast<double*>(matrices);
    HWY_ALIGN Axes axes;
    for (std::size_t first = from; first < count; first += batch) {
        const std::size_t end = std::min(first + batch, count);
        for (std::size_t bone = first; bone < std::min(first + prefetchLead, end); ++bone) {
            prefetchMatrix(numbers, bone);
        }
        findAxes(pose + first, end - first, axes);
        for (std::size_t row = 0; row < 4; row += hn::Lanes(Four())) {
            composeRows(bones, pose, axes, first, end, row, numbers);
        }
    }
}

} // namespace hitmark::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitmark {

HWY_EXPORT(slerpSoaRows);
HWY_EXPORT(blendInBatches);
HWY_EXPORT(composeInBatches);

void slerpSoa(const SoaRotations* from, const SoaRotations* to, double leastCosine, double u, const Transform* still,
              std::span<Transform> out) {
    HWY_DYNAMIC_DISPATCH(slerpSoaRows)(from, to, leastCosine, u, still, out.data(), out.size());
}

void blendTransforms(const Transform* from, const Transform* to, double u, std::span<Transform> out) {
    HWY_DYNAMIC_DISPATCH(blendInBatches)(from, to, u, out.data(), out.size());
}

void composeMatrices(std::span<const Bone> bones, const Transform* pose, Mat4* matrices, BoneIndex first) {
    HWY_DYNAMIC_DISPATCH(composeInBatches)(bones.data(), pose, matrices, first, bones.size());
}

} // namespace hitmark
#endif
