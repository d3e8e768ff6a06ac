/// Shaders that work on a drawn picture's depths: ambient occlusion and edge lines.
#pragma once

#include <string>

namespace hitmark::shaders {

inline const std::string screenVertex = R"(
void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0, 1);
}
)";

inline const std::string fetching = R"(
vec4 texelAt(sampler2D image, ivec2 texel) {
    return texelFetch(image, clamp(texel, ivec2(0), textureSize(image, 0) - 1), 0);
}

// A pixel on the edge of something sharp must count as sharp, or its anti-aliasing would be blurred away.
float nearestOf(vec4 samples) {
    return max(max(abs(samples.r), samples.g), max(samples.b, samples.a));
}
)";

/// Nearness is one over the depth, which runs evenly across the picture of a plane. There is one for each of a pixel's
/// four samples, and the first is negative where there are to be no lines.
inline const std::string nearnessFragment = R"(
uniform sampler2DMS colors;
uniform sampler2DMS depths;
uniform vec2 range;  // The nearness of the near plane, and of the far one.
uniform vec3 ground; // Its nearness at a pixel, since it has no depths of its own.
out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 depth = vec4(texelFetch(depths, pixel, 0).r, texelFetch(depths, pixel, 1).r, texelFetch(depths, pixel, 2).r,
                      texelFetch(depths, pixel, 3).r);
    result = mix(vec4(max(dot(ground, vec3(gl_FragCoord.xy, 1)), range.y)), range.y + (1.0 - depth) * (range.x - range.y),
                 lessThan(depth, vec4(1)));
    int marks = 0;
    for (int i = 0; i < 4; ++i) {
        marks |= int(texelFetch(colors, pixel, i).a * 255.0 + 0.5);
    }
    result.r *= (marks & 1) == 1 ? -1.0 : 1.0;
}
)";

/// At half size. It gives the share of the ambient light that is blocked, and the nearness.
inline const std::string occlusionFragment = fetching + R"(
uniform sampler2D nearness;
uniform vec2 middle;
uniform float focalPixels;
out vec2 result;

float nearnessAt(ivec2 pixel) {
    return abs(texelAt(nearness, pixel).r);
}

vec3 rayThrough(ivec2 pixel) {
    return vec3((vec2(pixel) - middle) / focalPixels, 1);
}

// Of the two sides, the one that is on the same surface.
float slopeAt(ivec2 pixel, ivec2 side, float own) {
    float after = nearnessAt(pixel + side) - own;
    float before = own - nearnessAt(pixel - side);
    return abs(after) < abs(before) ? after : before;
}

void main() {
    const int taps = 10;
    ivec2 texel = ivec2(gl_FragCoord.xy);
    ivec2 pixel = clamp(2 * texel, ivec2(1), textureSize(nearness, 0) - 2);
    float own = nearnessAt(pixel);
    vec3 point = rayThrough(pixel) / own;
    vec2 slope = focalPixels * vec2(slopeAt(pixel, ivec2(1, 0), own), slopeAt(pixel, ivec2(0, 1), own));
    vec3 n = -normalize(vec3(slope, own - dot(slope, rayThrough(pixel).xy)));
    float pixels = min(0.55 * own * focalPixels, 0.5 * middle.y);
    float reach = pixels / (own * focalPixels);
    // Each of four by four texels takes other taps, and the blur joins them.
    float turn = float((5 * (texel.x & 3) + 4 * (texel.y & 3)) & 15) / 16.0;
    vec2 spoke = vec2(cos(6.2832 * turn), sin(6.2832 * turn));
    float blocked = 0.0;
    for (int i = 0; i < taps; ++i) {
        float along = (float(i) + fract(7.0 * turn) + 0.03) / float(taps);
        ivec2 other = pixel + ivec2(round(spoke * (2.0 + pixels * along * sqrt(along))));
        other = clamp(other, ivec2(0), textureSize(nearness, 0) - 1);
        vec3 toOther = rayThrough(other) / nearnessAt(other) - point;
        float squared = dot(toOther, toOther) + 1e-9;
        blocked += max(dot(n, toOther) * inversesqrt(squared) - 0.1, 0.0) * max(1.0 - squared / (1.7 * reach * reach), 0.0);
        spoke = mat2(-0.73737, 0.67549, -0.67549, -0.73737) * spoke;
    }
    result = vec2(2.6 * blocked / float(taps) * smoothstep(2.0, 6.0, pixels), own);
}
)";

inline const std::string likeness = R"(
float likenessOf(float nearness, float own) {
    return max(1.0 - abs(nearness - own) / (0.04 * own), 1e-4);
}
)";

inline const std::string occlusionBlurFragment = fetching + likeness + R"(
uniform sampler2D occlusion;
uniform vec2 side;
out vec2 result;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    float own = texelAt(occlusion, texel).g;
    vec2 sum = vec2(0);
    for (int i = -2; i <= 2; ++i) {
        vec2 other = texelAt(occlusion, texel + i * ivec2(side)).rg;
        sum += vec2(other.r, 1) * likenessOf(other.g, own) * (abs(i) == 2 ? 0.5 : 1.0);
    }
    result = vec2(sum.x / sum.y, own);
}
)";

inline const std::string finishFragment = fetching + likeness + R"(
uniform sampler2DMS colors;
uniform sampler2D nearness;
uniform sampler2D occlusion;
uniform float occlusionStrength;
uniform vec4 edges; // Their darkness, their width in pixels, the focal length in those widths, and the depths' grain.
uniform vec2 blur;  // See `DepthOfField::blurOf`.
out vec4 result;

float occlusionAt(ivec2 pixel, float own) {
    vec2 sum = vec2(0);
    for (int i = 0; i < 4; ++i) {
        vec2 other = texelAt(occlusion, (pixel + ivec2(i & 1, i >> 1)) >> 1).rg;
        sum += vec2(other.r, 1) * likenessOf(other.g, own);
    }
    return sum.x / sum.y;
}

// Each sample is set against its like in the pixels round it, so the lines are anti-aliased as the figures are.
float edgeAt(ivec2 pixel, vec4 own) {
    ivec2 side = ivec2(edges.y, 0);
    vec4 left = texelAt(nearness, pixel - side);
    vec4 right = texelAt(nearness, pixel + side);
    vec4 below = texelAt(nearness, pixel - side.yx);
    vec4 above = texelAt(nearness, pixel + side.yx);
    vec4 across = left + right - 2.0 * own;
    vec4 up = below + above - 2.0 * own;
    vec4 bend = max((sqrt(across * across + up * up) - edges.w) * (edges.z / abs(own)) - 0.12, 0.0);
    bool isInside = all(greaterThanEqual(pixel, side.xx)) && all(lessThan(pixel + side.xx, textureSize(nearness, 0)));
    bool isBare = min(min(min(left.r, right.r), min(below.r, above.r)), own.r) < 0.0;
    // They fade into the haze, and so the horizon has none.
    return isInside && !isBare ? dot(bend / (bend + 0.7), 0.25 * smoothstep(0.004, 0.015, own)) : 0.0;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 color = 0.25 * (texelFetch(colors, pixel, 0) + texelFetch(colors, pixel, 1) + texelFetch(colors, pixel, 2) +
                         texelFetch(colors, pixel, 3));
    vec4 own = texelFetch(nearness, pixel, 0);
    result = vec4(color.rgb, 1);
#if OCCLUSION
    // The root is for sRGB.
    result.rgb *= sqrt(1.0 - color.a * (1.0 - exp(-occlusionStrength * occlusionAt(pixel, nearestOf(own)))));
#endif
#if EDGES
    result.rgb *= 1.0 - edges.x * edgeAt(pixel, own);
#endif
#if FOCUS
    result.a = 0.5 + (blur.x + blur.y * nearestOf(own)) / 16.0;
#endif
}
)";

} // namespace hitmark::shaders
