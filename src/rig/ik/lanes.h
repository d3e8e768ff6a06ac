// Highway includes this file once for each instruction set, so it cannot have an ordinary guard.
#if defined(HITMARK_RIG_LANES_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HITMARK_RIG_LANES_H
#undef HITMARK_RIG_LANES_H
#else
#define HITMARK_RIG_LANES_H
#endif

#include "base/transform.h"

#include <hwy/highway.h>

#include <array>
#include <type_traits>

/// Numbers, vectors, rotations and transforms of several figures at once, one in each lane. No lane affects another,
/// and each operation is rounded by itself, so a figure gets the same bits in any company and at any width.
HWY_BEFORE_NAMESPACE();
namespace hitmark::HWY_NAMESPACE::lanes {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<double, 4>;
using Mask = hn::Mask<Tag>;
inline constexpr std::size_t laneCount = hn::MaxLanes(Tag());

// Outside the code for their instruction set, as in a std::vector, GCC forgets how wide vectors are aligned.
struct alignas(laneCount * sizeof(double)) Real {
    hn::Vec<Tag> all;

    Real() = default;
    HWY_INLINE Real(hn::Vec<Tag> numbers) : all(numbers) {}
    HWY_INLINE Real(double number) : all(hn::Set(Tag(), number)) {}

    HWY_INLINE double operator[](std::size_t lane) const {
        HWY_ALIGN std::array<double, laneCount> numbers;
        hn::Store(all, Tag(), numbers.data());
        return numbers[lane];
    }
};

struct Vector {
    Real x, y, z;

    HWY_INLINE Vec3 operator[](std::size_t lane) const { return {x[lane], y[lane], z[lane]}; }
};

struct Rotation {
    Real w;
    Vector v;

    HWY_INLINE Quat operator[](std::size_t lane) const { return {w[lane], v[lane]}; }
};

struct Placement {
    Vector position;
    Rotation rotation;
    Vector scale;
};

// clang-format off
template <class... Each> HWY_INLINE Real together(double first, const Each&... others) {
    HWY_ALIGN const std::array<double, laneCount> numbers{first, others...};
    return hn::Load(Tag(), numbers.data());
}
template <class... Each> HWY_INLINE Vector together(const Vec3& first, const Each&... others) {
    return {together(first.x, others.x...), together(first.y, others.y...), together(first.z, others.z...)};
}
template <class... Each> HWY_INLINE Rotation together(const Quat& first, const Each&... others) {
    return {together(first.w, others.w...),
            {together(first.x, others.x...), together(first.y, others.y...), together(first.z, others.z...)}};
}
template <class... Each> HWY_INLINE Placement together(const Transform& first, const Each&... others) {
    return {together(first.position, others.position...), together(first.rotation, others.rotation...),
            together(first.scale, others.scale...)};
}
template <class Read, std::size_t... Lane> HWY_INLINE auto gather(const Read& read, std::index_sequence<Lane...>) {
    return together(read(Lane)...);
}
/// What `read` gives for each lane: a double, a `Vec3`, a `Quat` or a `Transform`.
template <class Read> HWY_INLINE auto gather(const Read& read) {
    return gather(read, std::make_index_sequence<laneCount>());
}
HWY_INLINE Vector everywhere(const Vec3& v) { return {v.x, v.y, v.z}; }
HWY_INLINE Rotation everywhere(const Quat& q) { return {q.w, {q.x, q.y, q.z}}; }

HWY_INLINE Real operator+(Real a, Real b) { return hn::Add(a.all, b.all); }
HWY_INLINE Real operator-(Real a, Real b) { return hn::Sub(a.all, b.all); }
HWY_INLINE Real operator*(Real a, Real b) { return hn::Mul(a.all, b.all); }
HWY_INLINE Real operator/(Real a, Real b) { return hn::Div(a.all, b.all); }
HWY_INLINE Real operator-(Real a) { return hn::Neg(a.all); }
HWY_INLINE Mask operator>(Real a, Real b) { return hn::Gt(a.all, b.all); }
HWY_INLINE Real sqrt(Real a) { return hn::Sqrt(a.all); }
HWY_INLINE Real abs(Real a) { return hn::Abs(a.all); }
HWY_INLINE Real min(Real a, Real b) { return hn::Min(a.all, b.all); }
HWY_INLINE Real max(Real a, Real b) { return hn::Max(a.all, b.all); }
HWY_INLINE bool isAny(Mask where) { return !hn::AllFalse(Tag(), where); }
HWY_INLINE bool isAll(Mask where) { return hn::AllTrue(Tag(), where); }
HWY_INLINE Real choose(Mask where, Real yes, Real no) { return hn::IfThenElse(where, yes.all, no.all); }

HWY_INLINE Vector operator+(const Vector& a, const Vector& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE Vector operator-(const Vector& a, const Vector& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Vector operator*(const Vector& a, const Vector& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
HWY_INLINE Vector operator*(const Vector& a, Real b) { return {a.x * b, a.y * b, a.z * b}; }
HWY_INLINE Real dot(const Vector& a, const Vector& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE Real lengthOf(const Vector& a) { return sqrt(dot(a, a)); }
HWY_INLINE Vector across(const Vector& v, const Vector& axis) { return v - axis * dot(v, axis); }
HWY_INLINE Rotation conjugate(const Rotation& q) { return {q.w, {-q.v.x, -q.v.y, -q.v.z}}; }
HWY_INLINE Rotation operator*(const Rotation& q, Real factor) { return {q.w * factor, q.v * factor}; }
HWY_INLINE Rotation normalized(const Rotation& q) { return q * (1 / sqrt(q.w * q.w + dot(q.v, q.v))); }
// clang-format on

HWY_INLINE Vector choose(Mask where, const Vector& yes, const Vector& no) {
    return {choose(where, yes.x, no.x), choose(where, yes.y, no.y), choose(where, yes.z, no.z)};
}

HWY_INLINE Rotation choose(Mask where, const Rotation& yes, const Rotation& no) {
    return {choose(where, yes.w, no.w), choose(where, yes.v, no.v)};
}

HWY_INLINE Vector cross(const Vector& a, const Vector& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE Rotation operator*(const Rotation& a, const Rotation& b) {
    return {a.w * b.w - dot(a.v, b.v), b.v * a.w + a.v * b.w + cross(a.v, b.v)};
}

HWY_INLINE Vector operator*(const Rotation& q, const Vector& point) {
    const Vector swept = cross(q.v, point + point);
    return point + swept * q.w + cross(q.v, swept);
}

HWY_INLINE Vector apply(const Placement& frame, const Vector& point) {
    return frame.position + frame.rotation * (frame.scale * point);
}

/// As `Transform::unapply`.
HWY_INLINE Vector unapply(const Placement& frame, const Vector& point) {
    const Vector turned = conjugate(frame.rotation) * (point - frame.position);
    const auto unscaled = [](Real part, Real scale) HWY_ATTR { return part / choose(abs(scale) > 1e-12, scale, 1); };
    return {unscaled(turned.x, frame.scale.x), unscaled(turned.y, frame.scale.y), unscaled(turned.z, frame.scale.z)};
}

HWY_INLINE Placement operator*(const Placement& parent, const Placement& child) {
    return {apply(parent, child.position), parent.rotation * child.rotation, parent.scale * child.scale};
}

/// Lane by lane, so for what is seldom needed.
HWY_INLINE Rotation rotationBetween(const Vector& from, const Vector& to) {
    return gather([&](std::size_t lane) HWY_ATTR { return hitmark::rotationBetween(from[lane], to[lane]); });
}

/// Within 1e-13, for an angle of at most a quarter turn either way. Highway's own rounds differently at each width.
HWY_INLINE Real sine(Real angle) {
    const Real square = angle * angle;
    Real sum = 1;
    HWY_UNROLL(8)
    for (int power = 17; power > 1; power -= 2) {
        sum = 1 - sum * (square * (1.0 / (power * (power - 1))));
    }
    return angle * sum;
}

/// By at most half a turn either way, about a unit axis.
HWY_INLINE Rotation turnAbout(const Vector& axis, Real angle) {
    return {sine(pi / 2 - abs(angle) * 0.5), axis * sine(angle * 0.5)};
}

/// Within 1e-12, for `x` from 0 up: a Padé approximant at x / 64, whose argument is then doubled six times.
HWY_INLINE Real tanh(Real x) {
    const Real small = min(x, 20) * (1.0 / 64);
    const Real square = small * small;
    Real above = small * (1 + square * (1.0 / 9 + square * (1.0 / 945)));
    Real below = 1 + square * (4.0 / 9 + square * (1.0 / 63));
    for (int doubling = 0; doubling < 6; ++doubling) {
        const Real product = above * below;
        below = above * above + below * below;
        above = product + product;
    }
    return above / below;
}

} // namespace hitmark::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();

#endif
