/// Baked channels as USD's attributes.
#pragma once

#include "io/export/baked_scene.h"
#include "io/export/usd/usd_text.h"

namespace hitmark {

/// Of a channel that has a value. One that never changes has that value on every key.
inline const float* usdValuesOn(const BakedChannel& channel, std::size_t key) {
    return &channel.values()[std::min(key, channel.size() - 1) * channel.width()];
}

inline glm::vec3 usdVectorOn(const BakedChannel& channel, std::size_t key) {
    const float* values = usdValuesOn(channel, key);
    return {values[0], values[1], values[2]};
}

/// As w x y z.
inline glm::vec4 usdRotationOn(const BakedChannel& channel, std::size_t key) {
    const float* values = usdValuesOn(channel, key);
    return {values[3], values[0], values[1], values[2]};
}

/// Cameras and lights go without their scale, which in USD would change what they see and give.
inline void writeUsdMotion(UsdText& out, const BakedNode& node, bool withScale,
                           std::span<const std::size_t> jumps = {}) {
    out.keyed(
        "double3 xformOp:translate", node.translation.size(),
        [&](std::size_t key) { return usdTuple(usdVectorOn(node.translation, key)); }, jumps);
    out.keyed(
        "quatf xformOp:orient", node.rotation.size(),
        [&](std::size_t key) { return usdTuple(usdRotationOn(node.rotation, key)); }, jumps);
    if (withScale) {
        out.keyed("float3 xformOp:scale", node.scale.size(),
                  [&](std::size_t key) { return usdTuple(usdVectorOn(node.scale, key)); });
    }
    out.line(R"(uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:orient"{}])",
             withScale ? R"(, "xformOp:scale")" : "");
}

} // namespace hitmark
