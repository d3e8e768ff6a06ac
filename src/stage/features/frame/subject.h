/// What a camera needs to know of whoever it shows: where their eyes are, and how large they are.
#pragma once

#include "stage/evaluate.h"
#include "stage/graph/graph.h"

namespace hitmark {

/// In the world. For what is not a person, the eyes are its middle and the head is all of it.
struct SubjectPose {
    Vec3 eyes{0};
    Vec3 gaze{0, 0, 1};  ///< Of the head.
    Vec3 front{0, 0, 1}; ///< Of the body; level.
    double floor = 0;    ///< The height of what it stands on.
    double height = 0;   ///< Standing.
    double width = 0;
    double headHeight = 0;

    bool operator==(const SubjectPose&) const = default;
};

inline Vec3 chinOf(const SubjectPose& pose) {
    return pose.eyes - unitY * (0.45 * pose.headHeight);
}

/// As large as a small car.
inline bool isLarge(const SubjectPose& pose) {
    return pose.height > 0.9 && pose.width > 2.5;
}

SubjectPose subjectPoseOf(Evaluator& evaluator, std::size_t index);
bool isPerson(const StageActor& actor);
/// A bone's head; or else a person's eyes, or the middle of anything else.
Vec3 pointOfInterest(Evaluator& evaluator, const Anchor& anchor);

/// Even steps through the whole scene.
struct Sampling {
    double step = 1;
    std::size_t count = 1;

    static Sampling of(double duration);
    double timeOf(std::size_t sample) const { return static_cast<double>(sample) * step; }
    std::size_t nearest(double time) const;
};

struct SubjectTrack {
    bool isPerson = false;
    std::vector<SubjectPose> poses; ///< At `Sampling::of` the scene's duration.

    bool operator==(const SubjectTrack&) const = default;
};

/// Before any camera is solved. All the cameras that show the actor share it.
const SubjectTrack& subjectTrackOf(Graph& graph, std::size_t actor);

} // namespace hitmark
