/// Curves through keys: of vectors, of rotations, and of whole transforms.
#pragma once

#include "base/transform.h"

#include <memory>
#include <optional>
#include <vector>

namespace hitmark {

/// Governs the span from a key to the next.
enum class Ease { Linear, Smooth, Step, Bezier };

/// The slopes with which a curve reaches and leaves a key, in units a second.
struct Slopes {
    Vec3 in{0};
    Vec3 out{0};
};

struct VectorKey {
    double time = 0;
    Vec3 value{0};
    Ease ease = Ease::Linear;
    /// The author's Bézier handles, as slopes. Where one is missing the smooth slope stands in.
    std::optional<Vec3> in;
    std::optional<Vec3> out;
};

/// Keys for three independent numbers. The end keys are held. Copies share their keys.
class VectorTrack {
public:
    VectorTrack() = default;
    /// In any order. Of keys at one time, the last one given counts from that time on.
    explicit VectorTrack(std::vector<VectorKey> keys);

    bool empty() const { return !m_curve; }
    const std::vector<VectorKey>& keys() const;
    const Slopes& slopes(std::size_t key) const { return m_curve->slopes[key]; }
    /// Needs a key.
    Vec3 at(double time) const;

private:
    struct Curve {
        std::vector<VectorKey> keys;
        std::vector<Slopes> slopes;
    };

    std::shared_ptr<const Curve> m_curve;
};

/// The area under the first number of a track, from time 0.
class TrackIntegral {
public:
    /// Needs a key.
    explicit TrackIntegral(VectorTrack track);

    const VectorTrack& track() const { return m_track; }
    double at(double time) const { return sinceFirstKey(time) - sinceFirstKey(0); }

private:
    double between(double from, double to) const;
    double sinceFirstKey(double time) const;

    VectorTrack m_track;
    std::vector<double> m_areas{0}; ///< At each key.
};

/// Its value and handles are Euler angles in degrees.
struct RotationKey : VectorKey {
    /// Given for a key that was written as a quaternion; it replaces `value`.
    std::optional<Quat> quaternion;
};

/// Interpolates quaternions, but spins the whole way between typed angles more than half a turn apart.
class RotationTrack {
public:
    RotationTrack() = default;
    explicit RotationTrack(const std::vector<RotationKey>& keys);
    /// For keys that lie in several lists, which need not be joined first.
    static RotationTrack through(std::vector<const RotationKey*> keys);

    bool empty() const { return m_angles.empty(); }
    /// The keys as continuous angles.
    const VectorTrack& angles() const { return m_angles; }
    /// Needs a key.
    Quat at(double time) const;
    /// The same rotation as continuous angles in degrees, equal to the typed ones at each key.
    Vec3 anglesAt(double time) const { return toEulerDegrees(at(time), m_angles.at(time)); }

private:
    struct Knot {
        Quat rotation{1, 0, 0, 0};
        bool spins = false;
    };
    /// Angular, in the key's own frame, in radians a second. It is found when needed, so that an edit among many keys
    /// is quick.
    Vec3 velocityAt(std::size_t key, bool isLeaving) const;
    Vec3 smoothVelocity(std::size_t key) const;

    VectorTrack m_angles;
    std::shared_ptr<const std::vector<Knot>> m_knots;
};

struct TransformTracks {
    VectorTrack position;
    RotationTrack rotation;
    VectorTrack scale;

    /// `base`, with each keyed part replaced.
    Transform at(double time, Transform base = {}) const;
};

} // namespace hitmark
