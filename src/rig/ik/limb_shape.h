// Highway includes this file once for each instruction set, so it cannot have an ordinary guard.
#if defined(HITMARK_RIG_LIMB_SHAPE_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HITMARK_RIG_LIMB_SHAPE_H
#undef HITMARK_RIG_LIMB_SHAPE_H
#else
#define HITMARK_RIG_LIMB_SHAPE_H
#endif

#include "rig/ik/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace hitmark::HWY_NAMESPACE::lanes {

/// Where a limb's three joints are, in any one space.
class LimbShape {
public:
    /// What to turn each bone by, in that space.
    struct Turns {
        Rotation upper;
        Rotation middle;
    };

    LimbShape() = default;
    /// `bend` is where the middle joint points when the limb is straight.
    HWY_INLINE LimbShape(const Vector& root, const Vector& middle, const Vector& end, const Vector& bend)
        : m_root(root), m_upper(middle - root), m_lower(end - middle), m_upperLength(lengthOf(m_upper)),
          m_lowerLength(lengthOf(m_lower)), m_span(lengthOf(end - root)),
          m_axis(choose(m_span > 1e-12, (end - root) * (1 / m_span), everywhere(-unitY))),
          // The hint decides only while the limb is nearly straight and its own bend says little.
          m_pole(unitOrSideways(across(m_upper + bend * (0.02 * length()), m_axis), m_axis)) {}

    HWY_INLINE const Vector& root() const { return m_root; }
    HWY_INLINE Real length() const { return m_upperLength + m_lowerLength; }
    /// From the root straight to the end.
    HWY_INLINE Real span() const { return m_span; }

    /// See `Limb`.
    HWY_INLINE Vector poleToward(const Vector& target) const {
        const Vector way = target - m_root;
        const Real distance = lengthOf(way);
        const Real opening = distance + dot(m_axis, way);
        // The smallest turn from the axis to `way`, for a vector at right angles to the axis.
        const Vector turned = m_pole - (m_axis * distance + way) * (dot(m_pole, way) / (opening * distance));
        const Mask isOpen = opening > 1e-6 * distance;
        return isAll(isOpen) ? turned : choose(isOpen, turned, rotationBetween(m_axis, way) * m_pole);
    }

    HWY_INLINE Turns turnsToward(const Vector& target, const Vector& pole) const {
        const Real a = m_upperLength;
        const Real b = m_lowerLength;
        const Real distance = lengthOf(target - m_root);
        const Vector axis = choose(distance > 1e-12, (target - m_root) * (1 / distance), m_axis);
        const Vector outward = unitOrSideways(across(pole, axis), axis);
        const Real reach = min(max(distance, abs(a - b) + 1e-9), a + b);
        const Real along = min(max((reach * reach + a * a - b * b) / (reach + reach), -a), a);
        const Vector upper = axis * along + outward * sqrt(a * a - along * along);

        // Both bones carry their hinge axis along, so that the joint bends the way it was built to.
        const Vector oldHinge = cross(m_axis, m_pole);
        const Vector hinge = cross(axis, outward);
        const Mask hasBones = min(a, b) > 1e-9;
        const Rotation none = everywhere(noRotation);
        return {choose(hasBones, turnBetweenFrames(m_upper, oldHinge, upper, hinge, 1 / a), none),
                choose(hasBones, turnBetweenFrames(m_lower, oldHinge, axis * reach - upper, hinge, 1 / b), none)};
    }

private:
    static HWY_INLINE Vector unitOrSideways(const Vector& v, const Vector& axis) {
        const Real size = lengthOf(v);
        const Vector unit = v * (1 / size);
        if (HWY_LIKELY(isAll(size > 1e-12))) {
            return unit;
        }
        return choose(size > 1e-12, unit, gather([&](std::size_t lane) HWY_ATTR { return sideways(axis[lane]); }));
    }

    /// The rotation whose matrix has these columns. Each candidate is a multiple of it, and the largest is the surest.
    static HWY_INLINE Rotation rotationWithAxes(const Vector& x, const Vector& y, const Vector& z) {
        const Vector skew{y.z - z.y, z.x - x.z, x.y - y.x};
        const Real xy = x.y + y.x, xz = z.x + x.z, yz = y.z + z.y;
        Rotation best{1 + x.x + y.y + z.z, skew};
        Real size = best.w;
        const auto consider = [&](const Rotation& candidate, Real itsSize) HWY_ATTR {
            best = choose(itsSize > size, candidate, best);
            size = max(itsSize, size);
        };
        const Real xx = 1 + x.x - y.y - z.z, yy = 1 - x.x + y.y - z.z, zz = 1 - x.x - y.y + z.z;
        consider({skew.x, {xx, xy, xz}}, xx);
        consider({skew.y, {xy, yy, yz}}, yy);
        consider({skew.z, {xz, yz, zz}}, zz);
        return best * (0.5 / sqrt(size));
    }

    /// Turns one bone into another as long, and its hinge into the other's. The new two are at right angles.
    static Rotation turnBetweenFrames(const Vector& oldBone, const Vector& oldHinge, const Vector& bone,
                                      const Vector& hinge, const Real& perLength) {
        const Vector oldAlong = oldBone * perLength;
        const Vector along = bone * perLength;
        const Vector oldSide = unitOrSideways(cross(oldHinge, oldAlong), oldAlong);
        const Vector oldUp = cross(oldAlong, oldSide);
        const Vector side = cross(hinge, along);
        return rotationWithAxes(side * oldSide.x + hinge * oldUp.x + along * oldAlong.x,
                                side * oldSide.y + hinge * oldUp.y + along * oldAlong.y,
                                side * oldSide.z + hinge * oldUp.z + along * oldAlong.z);
    }

    Vector m_root;
    Vector m_upper;
    Vector m_lower;
    Real m_upperLength;
    Real m_lowerLength;
    Real m_span;
    Vector m_axis;
    Vector m_pole;
};

} // namespace hitmark::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();

#endif
