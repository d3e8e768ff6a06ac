/// Shaders for a picture that only the sun and the sky light.
#pragma once

#include "render/shaders/backdrop.h"
#include "render/shaders/figures.h"

namespace hitmark::shaders {

inline const std::string shadowing = R"(
uniform sampler2DShadow shadowMap;
uniform mat4 toShadow;
uniform float shadowSoftness;
uniform vec4 shadowed; // The corners of the part of the map that has anything in it.
uniform vec4 dithered; // Those of the part that faded figures are in.

// The middle of a disc and four points on its rim; and where those differ, two rings inside it. A software renderer
// runs both sides of a branch, but does leave a loop at the end of a round.
float sunlightAt(vec3 point) {
    vec3 p = (toShadow * vec4(point, 1)).xyz * 0.5 + 0.5;
    p.z = min(p.z, 0.9999);
#if DRAFT
    return p.xy == clamp(p.xy, shadowed.xy, shadowed.zw) ? textureLod(shadowMap, p, 0.0) : 1.0;
#else
    // The mean of one whole tile of the dither is even, where any other pattern would shimmer.
    int tile = all(greaterThan(p.xy, dithered.xy)) && all(lessThan(p.xy, dithered.zw)) ? 16 : 0;
    int samples = tile == 0 && p.xy == clamp(p.xy, shadowed.xy, shadowed.zw) ? 5 : 0;
    vec2 spoke = vec2(0);
    float shade = 0.0;
    int i = 0;
    do {
        shade += 1.0 - textureLod(shadowMap, p + vec3(spoke * shadowSoftness, 0), 0.0);
        spoke = vec2(-spoke.y, spoke.x); // A quarter turn, unless a new ring begins.
        spoke = i == 0 ? vec2(0.92, 0.38) : spoke;
        spoke = i == 4 ? vec2(0.27, 0.65) : spoke;
        spoke = i == 8 ? vec2(0.32, 0.13) : spoke;
        samples = i == 4 && shade > 0.0 && shade < 5.0 ? 13 : samples;
    } while (++i < samples);
    shade = samples == 0 ? 0.0 : shade;
    for (i = 0; i < tile; ++i) {
        vec2 offset = (vec2(i & 3, i >> 2) - 1.5) / vec2(textureSize(shadowMap, 0));
        shade += 1.0 - textureLod(shadowMap, p + vec3(offset, 0), 0.0);
    }
    return 1.0 - shade / float(max(samples + tile, 1));
#endif
}
)";

inline const std::string lighting = coloring + R"(
uniform vec3 sunlight;
uniform vec3 skylight;
uniform float toon;
uniform float roughness;
uniform vec4 eye; // A point, or with w = 0 the direction toward the viewer.
uniform vec3 toSun;
uniform float shadowBias;

vec3 lit(vec3 albedo, vec3 point, vec3 n, float unshadowed) {
    vec3 toEye = normalize(eye.xyz - point * eye.w);
    float sun = max(dot(n, toSun), 0.0) * unshadowed;
    sun = mix(sun, 0.8 * smoothstep(0.1, 0.14, sun), toon);
    vec3 bounced = vec3(0.43, 0.4, 0.38) * skylight.g;
    vec3 ambient = mix(bounced, skylight, mix(n.y * 0.5 + 0.5, 1.0, toon));
    float headlight = 0.65 * skylight.g * mix(abs(dot(n, toEye)), 0.3, toon);
    float gloss = (1.0 - roughness) * (1.0 - toon);
    float highlight = 0.5 * gloss * gloss * pow(max(dot(n, normalize(toSun + toEye)), 0.0), 8.0 + 70.0 * gloss);
    return albedo * (ambient + headlight) + (albedo * 0.72 + highlight) * sunlight * sun;
}
)";

inline const std::string litFragment = shadowing + lighting + painting + R"(
in vec3 worldPosition;
in vec3 worldNormal;
flat in vec4 ownColor;
uniform vec4 emission; // Its alpha says that the material takes no light.
uniform sampler2D emissionImage;
uniform int hasEmissionImage;
out vec4 result;

void main() {
    vec4 painted = paint();
    vec3 albedo = tinted(ownColor) * painted.rgb;
    vec3 glow = emission.rgb;
    // A loop, so that a software renderer skips it.
    for (int i = 0; i < hasEmissionImage; ++i) {
        glow *= texture(emissionImage, texturePoints.zw).rgb;
    }
    vec3 n = normalize(worldNormal) * (gl_FrontFacing ? 1.0 : -1.0);
    vec3 light = lit(albedo, worldPosition, n, sunlightAt(worldPosition + n * shadowBias)) + glow;
    result = vec4(toSrgb(mix(light, albedo, emission.a)), color.a * painted.a);
}
)";

/// For a figure whose triangles are a few pixels across. A software renderer shades sixteen pixels for each of them.
inline const std::string smallLitVertex = shadowing + lighting + skinning + R"(
out vec3 front;
out vec3 back;

vec3 sideFacing(vec3 n, Placed vertex) {
    vec3 p = (toShadow * vec4(vertex.position + n * shadowBias, 1)).xyz * 0.5 + 0.5;
    float sun = p.xy == clamp(p.xy, 0.0, 1.0) ? textureLod(shadowMap, vec3(p.xy, min(p.z, 0.9999)), 0.0) : 1.0;
    return toSrgb(lit(tinted(vertex.color) * paint.rgb, vertex.position, n, sun));
}

void main() {
    Placed vertex = place();
    vec3 n = normalize(vertex.normal);
#if DRAFT
    front = sideFacing(dot(n, normalize(eye.xyz - vertex.position * eye.w)) < -0.5 ? -n : n, vertex);
    back = vec3(0);
#else
    front = sideFacing(n, vertex);
    back = sideFacing(-n, vertex);
#endif
}
)";

inline const std::string smallLitFragment = R"(
in vec3 front;
in vec3 back;
out vec4 result;

void main() {
    result = vec4(gl_FrontFacing || DRAFT == 1 ? front : back, 1);
}
)";

inline const std::string backdropFragment = shadowing + gridLines + R"(
in vec3 rayOrigin;
in vec3 rayDirection;
uniform vec3 sky;
uniform vec3 ground;
uniform float groundLevel;
uniform vec3 shade;
uniform vec3 zenith;
uniform float axes;
uniform vec3 worldOrigin; // Of the picture.
uniform vec3 gridU; // The grid's axes: those of the ground, or of a wall for a view that sees the ground edge on.
uniform vec3 gridV;
uniform vec3 focus;
uniform float haze;
uniform float gridStrength;
uniform float parallel;
out vec4 result;

void main() {
    vec3 normal = cross(gridV, gridU);
    vec3 gridOrigin = vec3(0, groundLevel, 0);
    float distance = dot(gridOrigin - rayOrigin, normal) / dot(rayDirection, normal);
    vec3 point = rayOrigin + rayDirection * distance;
    vec2 p = vec2(dot(point - gridOrigin, gridU), dot(point - gridOrigin, gridV));
    vec2 pixel = max(fwidth(p), 1e-7);
    vec3 background = mix(sky, zenith, (1.0 - parallel) * sqrt(abs(normalize(rayDirection).y)));
    if (distance < 0.0 && parallel == 0.0) {
        result = vec4(background, 1);
        return;
    }
    vec3 edgeOn = point.y < groundLevel ? ground : sky;
    vec3 color = normal.y == 0.0 ? edgeOn : mix(shade, ground, sunlightAt(point));
    if (gridStrength != 0.0) {
        color += gridStrength * max(0.055 * lines(p, pixel, 1.0), 0.1 * lines(p, pixel, 10.0));
        vec2 onAxis = axes * (1.0 - min(abs(p + vec2(dot(worldOrigin.xz, gridU.xz), dot(worldOrigin.xz, gridV.xz))) / (1.3 * pixel), 1.0));
        color = mix(color, 0.28 + 0.45 * abs(gridU), 0.6 * onAxis.y);
        color = mix(color, 0.28 + 0.45 * abs(gridV) + vec3(0, 0.15, 0) * abs(gridV.z), 0.6 * onAxis.x);
    }
    float away = length(point - focus) / haze;
    result = vec4(mix(sky, color, max(parallel, 1.0 / (1.0 + away * away))), 1);
}
)";

} // namespace hitmark::shaders
