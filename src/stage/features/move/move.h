/// A camera's moves round what it shows. They add to wherever it is otherwise, and each stays once it is made.
#pragma once

#include "stage/stage.h"

namespace hitmark {

struct CameraMove {
    TimeSpan span;
    double push = 1;
    double orbit = 0; ///< In radians.
    double crane = 0;
    Vec3 pivot{0}; ///< What the camera shows as the move ends.

    /// From 0 to 1, starting and stopping gently.
    double progressAt(double time) const;
    /// Of the camera from the pivot.
    Vec3 moved(const Vec3& offset, double time) const;
};

/// In the order in which they start.
std::span<const CameraMove> cameraMovesOf(const StageActor& camera);

/// Each move goes round its own pivot.
Vec3 afterMoves(std::span<const CameraMove> moves, Vec3 position, double time);
/// All go round one pivot, which may itself be moving.
Vec3 offsetAfterMoves(std::span<const CameraMove> moves, Vec3 offset, double time);

} // namespace hitmark
