/// Two who face each other, and a way to measure what a camera makes of them.
#pragma once

#include "stage/features/camera/camera.h"
#include "support/recasts.h"

namespace hitmark::test {

inline const std::string talkers = R"(<actor id="ada" model="woman" euler="0 90 0"/>
    <actor id="ben" model="man" position="1.3 0 0" euler="0 -90 0"/>)";

inline const std::string smallRoom =
    R"(<wall id="room" points="-1.5 0 -2; 3 0 -2; 3 0 0.6; -1.5 0 0.6" closed="true"/>)";

/// What one camera shows at one time, in a picture that is one unit high and one wide.
struct CameraView {
    CameraView(const Stage& shown, const std::string& id, double time)
        : stage(shown), frame(evaluate(shown, time)),
          camera(cameraOf(shown, actorNamed(shown, id), time, {shown.aspect, 1})) {}

    Vec3 eyes(const std::string& actor) const { return eyesOf(stage, frame, actorNamed(stage, actor)); }
    Vec2 placeOf(const Vec3& point) const { return must(camera.project(point)) / camera.size; }
    Vec2 placeOfEyes(const std::string& actor) const { return placeOf(eyes(actor)); }
    double distanceTo(const std::string& actor) const { return glm::distance(eyes(actor), camera.pose.position); }
    std::string blocker(const std::string& actor) const {
        return blockerOf(stage, frame, actorNamed(stage, actor), camera.pose.position, eyes(actor));
    }

    const Stage& stage;
    Frame frame;
    Camera camera;
};

} // namespace hitmark::test
