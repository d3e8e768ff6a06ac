/// Where an actor may be over a stretch of time, found without playing it. What is far from all else can be skipped.
#pragma once

#include "geometry/volume.h"
#include "stage/stage.h"

namespace hitmark {

/// Whether it has a path, and nothing else moves or turns its frame.
bool keepsToPath(const StageActor& actor);

/// Holds every place on the path during `span`.
Bounds boundsOfPath(const Trajectory& path, const TimeSpan& span);

/// The room that a volume takes round a path that carries it, whichever way that faces.
class PathBerth {
public:
    /// `volume` is in the world at `time`. It keeps a reference to the path.
    PathBerth(const Trajectory& path, const Volume& volume, double time);

    /// Holds the volume all through `span`.
    Bounds during(const TimeSpan& span) const;

private:
    const Trajectory* m_path;
    Bounds m_around;
};

} // namespace hitmark
