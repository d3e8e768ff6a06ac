/// Cameras that are solved from what they are meant to show.
#pragma once

#include "stage/stage.h"

namespace hitmark {

/// In the order of `prop::shotSize`'s choices.
enum class ShotSize { Wide, Full, Medium, Close };

/// A shot in which a master lets its subject go, and stays with someone else.
struct Handover {
    TimeSpan span;
    std::size_t actor = 0;
    /// The subject has gone before it starts, so it sets the scene afresh, from either side of their line.
    bool isAfterExit = false;
};

/// Whom a framed camera shows, as actors.
struct FramedCast {
    std::size_t subject = 0;
    ShotSize size = ShotSize::Medium;
    std::optional<std::size_t> over;
    std::optional<std::size_t> with;
    /// At the other end of the line of action: one of those two, or whom the subject talks to, or the nearest person.
    std::optional<std::size_t> partner;
    std::vector<Handover> handovers;

    /// Null if there is none.
    const Handover* handoverAt(double time) const;
    /// The subject, or whoever has taken over from them.
    std::size_t subjectAt(double time) const;
};

/// A cutaway, or a single whose subject looks at something else than their partner, has no line of action. Its line
/// then ends where it starts, at the subject.
inline bool looksAway(const FramedCast& cast) {
    return cast.partner == cast.subject;
}

/// Where a tripod is put down, before any move.
struct TripodPlace {
    Vec3 position{0};
    Vec3 pivot{0}; ///< What it stands off from.
};

/// Where a framing put its camera, in the terms of its attributes.
struct SolvedFraming {
    double time = 0;
    double angle = 0; ///< In degrees, as is the elevation.
    double elevation = 0;
    double room = 1;       ///< The share of the wanted distance that there was room for.
    std::string_view side; ///< Empty where there is nobody else, or the camera is on the line.
    double cost = 0;       ///< Of its place, on the scale of `placing.h`.
    /// Of one that chooses where to stand, and stays there: its first place, and then one for each handover.
    std::vector<TripodPlace> places;
};

/// Null unless the actor is a camera with a `frame`.
const FramedCast* framedCastOf(const StageActor& camera);
/// Null also where the camera has a place of its own, and is only aimed.
const SolvedFraming* solvedFramingOf(const StageActor& camera);
/// Whom it frames or looks at just then.
std::optional<Anchor> subjectOfCamera(const StageActor& camera, double time);

/// The two actors between whom the line of action runs at a cut.
std::optional<std::array<std::size_t, 2>> lineOfCut(const FramedCast& before, const FramedCast& after, double time);
/// The sine of the camera's angle from the line, seen from above. Its sign gives the side.
double sideOfLine(const Vec3& from, const Vec3& to, const Vec3& camera);
/// A camera within this sine of the line may cut to either side.
inline constexpr double onTheLine = 0.05;

} // namespace hitmark
