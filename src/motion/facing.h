/// The direction that an actor faces along a solved path, and its turns.
#pragma once

#include "base/math.h"
#include "motion/time_index.h"

#include <hitmark/motion/path.h>

namespace hitmark {

/// Which way an actor on a path faces: along its horizontal velocity, with every jump smoothed into a turn.
class Facing {
public:
    /// A heading to hold while standing at a mark.
    struct Stand {
        /// By default the actor turns to it on arriving, and from it on leaving.
        struct Turning {
            bool onTheWayIn = false;
            bool atOnce = false;
            bool beforeLeaving = false; ///< By `secondsBeforeLeaving`.
            /// It faces this way first, and turns to the heading only at `notBefore`.
            std::optional<double> firstHeading;
            double notBefore = 0;
        };

        double arrive = 0;
        double heading = 0;
        Turning turning{};
    };

    /// The seconds that a turn on the spot takes.
    static double turnDuration(double angle);
    /// How much of a turn from a stand is made before the first step of the way.
    static double secondsBeforeLeaving(double angle);

    Facing() = default;
    /// `stands` are in time order. `restYaw` holds until anything turns the actor, unless it `startsTurned` the way
    /// that it will go.
    Facing(const std::vector<AccelerationPoint>& points, const std::vector<Stand>& stands, bool startsTurned,
           double restYaw = 0);

    /// Radians about +Y from +Z; continuous in time, so not confined to one turn.
    double yawAt(double time) const;

private:
    struct Span {
        enum class Kind { Travel, Rest, Heading };
        Kind kind = Kind::Rest;
        double start = 0;
        double yaw = 0; ///< At `start`.
        /// Horizontal; both are zero where the yaw is constant.
        Vec3 velocity{0};
        Vec3 acceleration{0};
        Stand::Turning turning{};

        double yawAt(double time) const;
    };
    /// Spreads the jump of `angle` that the spans make at `jump` over `duration` from `start`.
    struct Turn {
        double jump = 0;
        double start = 0;
        double duration = 0;
        double angle = 0;
    };

    void addStand(const Stand& stand);
    void addArc(const AccelerationPoint& point, double duration);
    void addRest(double start);
    void joinSpans();

    double m_restYaw = 0;
    std::vector<Span> m_spans;
    TimeIndex m_spanIndex;
    std::vector<Turn> m_turns;
};

} // namespace hitmark
