/// Walls and their openings, as they are compiled.
#pragma once

#include "builtin/architecture.h"
#include "motion/key_track.h"
#include "scene/element.h"
#include "stage/graph/graph.h"

namespace hitmark {

struct StageActor;

/// In its own frame.
struct Wall {
    /// What is left standing of a panel that is cut away.
    static constexpr double stubHeight = 0.2;

    WallShape shape;
    ModelPtr whole;
    /// One for each panel.
    std::vector<ModelPtr> panels;
    std::vector<ModelPtr> stubs;
    /// Null unless it makes a room.
    ModelPtr floor;
    ModelPtr ceiling;
};

/// A door or a window. Its parent is its wall.
struct Opening {
    std::size_t panel = 0;
    OpeningShape shape;
    VectorTrack angle; ///< In degrees.
};

/// Null for any other actor, and for one that has an error.
const Wall* wallOf(const StageActor& actor);
const Opening* openingOf(const StageActor& actor);

StairShape stairShapeOf(const Element& stairs);
/// Its points, less any that repeats the one before.
std::vector<Vec3> cornersOf(const Element& wallOrFloor);
/// Why they do not make a floor; empty if they do.
std::string problemWithFloor(const std::vector<Vec3>& corners);

/// Places a box of one metre as the door's leaf, in the door's frame, if the door is ever wide open.
std::optional<Transform> openLeafOf(Graph& graph, Uid door);

} // namespace hitmark
