/// What a person does with their trunk, hands, feet and eyes, as overlapping moves toward poses.
///
/// Three spaces are used. The *scene* is that of the path. The *base* is the model's space where the path has the
/// actor, and the *root* is the model's space after a seat or a turn on the spot has moved it off that.
#pragma once

#include "base/diagnostic.h"
#include "base/rotation.h"
#include "base/transform.h"

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace hitmark {

/// Changes to an upright body. Angles are in radians.
struct TrunkPose {
    Vec3 shift{0};      ///< Of the point between the hip joints.
    double turn = 0;    ///< Of the pelvis, to the left.
    double recline = 0; ///< Of the whole trunk, backwards.
    double lean = 0;    ///< Forwards, shared between the pelvis and the spine.
    double tilt = 0;    ///< To the right, likewise.
    double twist = 0;   ///< Of the chest from the pelvis, to the left.
    double nod = 0;     ///< Of the neck, forwards.
    double rested = 0;  ///< 1 where a seat bears the weight, so that the pelvis no longer sways.

    bool operator==(const TrunkPose&) const = default;
};

TrunkPose operator+(const TrunkPose& a, const TrunkPose& b);
TrunkPose operator*(const TrunkPose& pose, double share);

struct HandPose {
    enum class Anchor {
        Free,      ///< As the layers below have it.
        Scene,     ///< At `wrist`, or where `follows` says.
        Shoulder,  ///< `wrist` is from its own shoulder, in lengths of the arm, and turns with the pelvis.
        Thigh,     ///< Lying on its own thigh.
        OtherHand, ///< `wrist` is in the frame of the other one.
    };

    Anchor anchor = Anchor::Free;
    Transform wrist;            ///< With the hand's anatomical frame.
    double curl = 0.25;         ///< From 0, which is flat, to 1, which is a fist.
    double elbowOut = 0;        ///< 1 lifts the elbow well out to the side.
    double lowest = -infinity;  ///< A height in the root's space that the wrist keeps above, such as a table's.
    std::optional<Uid> aimedBy; ///< Whose correction moves it; see `Corrections`.
    std::function<Transform(double time)> follows;
};

struct FootPlace {
    enum class Anchor {
        Free,
        Base,  ///< At `ankle`.
        Below, ///< Moved and turned by `ankle`, in the root's axes, from where the layers below have it.
        Scene,
    };

    Anchor anchor = Anchor::Free;
    Transform ankle; ///< With the foot's anatomical frame.
    double heel = 0; ///< The angle by which it is raised, about the ball.
    double lift = 0; ///< How high it is carried on the way here.
    std::optional<Uid> aimedBy;
    Vec3 bow{0}; ///< How far that way curves from the straight line.
};

/// Draws an arm away from something, except for a hand that is on a thing.
struct ArmDodge {
    Vec3 shift{0}; ///< Of the wrist, in the root's axes and in lengths of the arm.
    double elbowOut = 0;

    bool operator==(const ArmDodge&) const = default;
};

struct GazePoint {
    Vec3 target{0}; ///< In the scene.
    double weight = 0;
};

enum class Easing {
    Smooth,
    Hitting,  ///< It arrives at speed, as a blow does.
    Speeding, ///< From rest at a steady rate, as a body falls.
    Slowing,  ///< To rest, likewise.
};

/// Goes to a pose from wherever the earlier moves have got to. Moves that overlap round the corner between them.
template <class T>
struct Move {
    double start = 0;
    double end = 0;
    T to;
    Easing easing = Easing::Smooth;

    double shareAt(double time) const {
        if (time >= end) {
            return 1;
        }
        const double u = saturate((time - start) / (end - start));
        switch (easing) {
        case Easing::Hitting: return hermite(0.0, 0.0, 1.0, 1.1, u);
        case Easing::Speeding: return u * u;
        case Easing::Slowing: return u * (2 - u);
        case Easing::Smooth: break;
        }
        return easeInOut(u);
    }
};

template <class T>
class Moves {
public:
    void add(double start, double end, T to, Easing easing = Easing::Smooth) {
        m_moves.insert(std::ranges::upper_bound(m_moves, start, {}, &Move<T>::start),
                       Move<T>{start, end, std::move(to), easing});
    }

    /// Goes to a pose at `from`, and at `until` back to where it was headed. Each way takes `seconds`.
    void addAside(double from, double until, double seconds, T to) {
        const std::span<const Move<T>> before = inForceAt(from);
        add(until, until + seconds, before.empty() ? T() : before.back().to);
        add(from, from + seconds, std::move(to));
    }

    /// The last that is over, and those that have begun since.
    std::span<const Move<T>> inForceAt(double time) const {
        const auto end = std::ranges::upper_bound(m_moves, time, {}, &Move<T>::start);
        auto first = end;
        while (first != m_moves.begin()) {
            if ((--first)->end <= time) {
                break;
            }
        }
        return {first, end};
    }

    std::span<const Move<T>> all() const { return m_moves; }

private:
    std::vector<Move<T>> m_moves; ///< By start.
};

/// Each layer starts from those below it. Hands and feet are the left, then the right.
struct Choreography {
    /// What lasts: sitting, lying, or standing turned. The level part of its shift and its turn move the root.
    Moves<TrunkPose> stance;
    std::array<Moves<FootPlace>, 2> footing;
    std::array<Moves<HandPose>, 2> resting;

    std::array<Moves<HandPose>, 2> carrying;

    /// What passes.
    Moves<TrunkPose> trunk;
    std::array<Moves<FootPlace>, 2> feet;
    std::array<Moves<HandPose>, 2> hands;
    std::array<Moves<ArmDodge>, 2> dodges;
    Moves<GazePoint> gaze;

    /// Adds the moves of `other`, at the times that `retimed` gives. That keeps their order.
    void append(const Choreography& other, const std::function<double(double)>& retimed);
    /// Of the first move of a limb or the trunk; 0 if that is later.
    double firstStart() const;

    TrunkPose stanceAt(double time) const;
    TrunkPose trunkAt(double time) const;
    /// In the base's space.
    Transform rootAt(double time) const;
    /// Whether it changes nothing just then.
    bool isIdleAt(double time) const;
};

/// The root's frame in the base's space.
inline Transform rootOf(const TrunkPose& stance) {
    return {horizontal(stance.shift), yawRotation(stance.turn)};
}

} // namespace hitmark
