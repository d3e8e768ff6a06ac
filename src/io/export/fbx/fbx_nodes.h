/// The nodes of an FBX, with their transforms and the curves that move them.
#pragma once

#include "io/export/baked_scene.h"
#include "io/export/fbx/fbx_curves.h"

namespace hitmark {

struct FbxModel {
    std::string name;
    std::string_view type = "Null";
    FbxId parent = FbxDocument::root;
    /// From the axes that FBX gives a camera or a light to Hitmark's. Such a node has no scale.
    std::optional<Quat> aim;
    /// The scales that are taken out of its parent's frame and its own. See `FbxBinding`.
    double parentScale = 1;
    Vec3 ownScale{1};
    std::vector<std::size_t> jumps;
    std::function<void()> writeMoreProperties;
};

/// `motion` may have no keys.
FbxId addFbxNode(FbxDocument& document, FbxCurves& curves, const FbxModel& node, const BakedNode& motion);
/// What makes a node a `Null` or a `LimbNode`.
void addFbxMarker(FbxDocument& document, FbxId node, std::string_view type);

} // namespace hitmark
