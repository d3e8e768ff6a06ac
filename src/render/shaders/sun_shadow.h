/// The shader code that reads the sun's shadow map.
#pragma once

#include <string>

namespace hitmark::shaders {

inline const std::string shadowing = R"(
uniform sampler2DShadow shadowMap;
uniform mat4 toShadow;
uniform float shadowSoftness;
uniform vec4 shadowed; // The corners of the part of the map that has anything in it.
uniform vec4 dithered; // Those of the part that faded figures are in.

// The middle of a disc and four points on its rim; and where those differ, two rings inside it. A software renderer
// runs both sides of a branch, but does leave a loop early.
float sunlightAt(vec3 point) {
    vec3 p = (toShadow * vec4(point, 1)).xyz * 0.5 + 0.5;
    p.z = min(p.z, 0.9999);
    // The mean of one whole tile of the dither is even, where any other pattern would shimmer.
    int tile = all(greaterThan(p.xy, dithered.xy)) && all(lessThan(p.xy, dithered.zw)) ? 16 : 0;
    int samples = tile == 0 && p.xy == clamp(p.xy, shadowed.xy, shadowed.zw) ? 5 : 0;
    vec2 spoke = vec2(0);
    float shade = 0.0;
    for (int i = 0; i < samples; ++i) {
        shade += 1.0 - textureLod(shadowMap, p + vec3(spoke * shadowSoftness, 0), 0.0);
        spoke = vec2(-spoke.y, spoke.x); // A quarter turn, unless a new ring begins.
        spoke = i == 0 ? vec2(0.92, 0.38) : spoke;
        spoke = i == 4 ? vec2(0.27, 0.65) : spoke;
        spoke = i == 8 ? vec2(0.32, 0.13) : spoke;
        samples = i == 4 && shade > 0.0 && shade < 5.0 ? 13 : samples;
    }
    for (int i = 0; i < tile; ++i) {
        vec2 offset = (vec2(i & 3, i >> 2) - 1.5) / vec2(textureSize(shadowMap, 0));
        shade += 1.0 - textureLod(shadowMap, p + vec3(offset, 0), 0.0);
    }
    return 1.0 - shade / float(max(samples + tile, 1));
}
)";

} // namespace hitmark::shaders
