#pragma once

#include "motion/key_track.h"
#include "rig/skeleton/model.h"
#include "stage/features/keys/keyable.h"

#include <map>

namespace hitmark {

/// The tracks that one actor's keys make, and what they depend on beyond that actor's element.
struct KeyedTracks {
    /// Rotations are here as continuous angles, and in `rotations` too.
    std::map<TrackId, VectorTrack> tracks;
    std::map<TrackId, RotationTrack> rotations;
    std::vector<std::pair<Uid, double>> times;

    ElementPtr actor;
    ModelPtr model;
    double fps = 0;
    std::vector<std::pair<const Element*, double>> tiedKeys;
};

} // namespace hitmark
