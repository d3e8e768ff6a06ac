/// A file's hierarchy and its keys, before it is known which nodes become bones.
#pragma once

#include "rig/clips/animation.h"

#include <map>

namespace hitmark {

struct FileNode {
    std::string name;
    std::optional<std::size_t> parent; ///< An earlier node.
    Transform local;
    bool showsMesh = false;
    bool isJoint = false;  ///< Of a skin.
    bool isHelper = false; ///< It only holds an offset, and is never a bone.
};

struct NodeAnimation {
    Animation timeline; ///< Without bone tracks.
    /// By node, in the space of that node's parent.
    std::map<std::size_t, BoneTrack> tracks;
};

/// Makes keys of curves that are not straight. The common frame rates divide it.
inline constexpr double tracedKeysPerSecond = 120;

/// Into how many straight pieces a curve between two keys is cut.
inline int piecesToTrace(double seconds) {
    return static_cast<int>(std::clamp(std::round(seconds * tracedKeysPerSecond), 1.0, 1200.0));
}

/// At most 1 s.
double shortestGapIn(const std::vector<double>& times);
/// For files that count in seconds, as glTF does, rather than in frames. It is 24 unless the gap is a usual frame.
double frameRateOfKeysApart(double shortestGap);

} // namespace hitmark
