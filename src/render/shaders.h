/// The renderer's shaders, in GLSL 3.30 without the version line.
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

inline const std::string lighting = R"(
uniform vec4 color;   // Linear, as are the lights. Its alpha is the figure's fade.
uniform vec2 tinting; // Whether the figure's colour replaces it, and whether it multiplies it.
uniform vec3 sunlight;
uniform vec3 skylight;
uniform float toon;
uniform float roughness;
uniform vec4 eye; // A point, or with w = 0 the direction toward the viewer.
uniform vec3 toSun;
uniform float shadowBias;

// The alpha of `own` says whether the figure has a colour.
vec3 tinted(vec4 own) {
    return mix(color.rgb * mix(vec3(1), own.rgb, tinting.y), own.rgb, tinting.x * own.a);
}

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

vec3 toSrgb(vec3 light) {
    return mix(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, light * 12.92, lessThan(light, vec3(0.0031308)));
}
)";

inline const std::string skinning = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 weights;
layout(location = 4) in uvec4 bones;
layout(location = 5) in vec4 paint;
layout(location = 6) in vec2 emissionUv;
uniform samplerBuffer matrices; // Three rows each; see `Batches`.
uniform int firstMatrix;
uniform int matricesEach;
uniform int colorRow;
uniform mat4 viewProjection;
uniform vec3 outline; // A nudge across the picture, and away from the eye.
uniform float groundLevel;
invariant gl_Position;

struct Placed {
    vec3 position;
    vec3 normal;
    vec4 color;
};

mat3x4 matrixAt(int index) {
    int row = 3 * (firstMatrix + gl_InstanceID * matricesEach + index + 1);
    return mat3x4(texelFetch(matrices, row), texelFetch(matrices, row + 1), texelFetch(matrices, row + 2));
}

// Also sets gl_Position.
Placed place() {
    mat3x4 m = weights.x == 0.0 ? matrixAt(0) : weights.x * matrixAt(int(bones.x) + 1);
    for (int i = 1; i < 4; ++i) {
        if (weights[i] > 0.0) {
            m += weights[i] * matrixAt(int(bones[i]) + 1);
        }
    }
    Placed vertex;
    vertex.position = vec4(position, 1) * m;
    // The cofactors turn normals rightly under uneven scale.
    vertex.normal = normal * mat3(cross(m[1].xyz, m[2].xyz), cross(m[2].xyz, m[0].xyz), cross(m[0].xyz, m[1].xyz));
    gl_Position = viewProjection * vec4(vertex.position, 1);
    gl_Position.xy += outline.xy * gl_Position.w;
    gl_Position.z += outline.z;
    gl_ClipDistance[0] = vertex.position.y - groundLevel;
    vertex.color = texelFetch(matrices, 3 * (firstMatrix + gl_InstanceID * matricesEach) + colorRow);
    return vertex;
}
)";

inline const std::string figureVertex = skinning + R"(
out vec3 worldPosition;
out vec3 worldNormal;
out vec4 texturePoints;
out vec4 vertexColor;
flat out vec4 ownColor;

void main() {
    Placed vertex = place();
    worldPosition = vertex.position;
    worldNormal = vertex.normal;
    ownColor = vertex.color;
    texturePoints = vec4(uv, emissionUv);
    vertexColor = paint;
}
)";

inline const std::string flatFragment = R"(
flat in vec4 ownColor;
uniform vec4 ink; // Covers the figure's own flat colour as far as its alpha says.
out vec4 result;

void main() {
    result = mix(ownColor, vec4(ink.rgb, 1), ink.a);
}
)";

inline const std::string painting = R"(
in vec4 texturePoints;
in vec4 vertexColor;
uniform sampler2D image;
uniform int isTextured;
uniform vec3 alpha; // The material's opacity, whether its texture and vertices add theirs, and the least that is drawn.

// What multiplies the material's colour, and the whole of its alpha. It discards the holes.
vec4 paint() {
    vec4 painted = vertexColor;
    if (isTextured == 1) {
        painted *= texture(image, texturePoints.xy);
    }
    painted.a = alpha.x * mix(1.0, painted.a, alpha.y);
    if (painted.a < alpha.z) {
        discard;
    }
    return painted;
}
)";

/// For the shadows of materials with holes in them, and of faded figures.
inline const std::string cutOutFragment = painting + R"(
uniform float opacity;

// An ordered dither from 0 up to 1, in tiles of four by four, which `sunlightAt` turns into an even shade.
float dither(ivec2 texel) {
    ivec2 fine = texel & 1;
    ivec2 coarse = (texel >> 1) & 1;
    return float(8 * (fine.x ^ fine.y) + 4 * fine.y + 2 * (coarse.x ^ coarse.y) + coarse.y) / 16.0;
}

void main() {
    paint();
    if (dither(ivec2(gl_FragCoord.xy)) >= opacity) {
        discard;
    }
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
    front = sideFacing(normalize(vertex.normal), vertex);
    back = sideFacing(-normalize(vertex.normal), vertex);
}
)";

inline const std::string smallLitFragment = R"(
in vec3 front;
in vec3 back;
out vec4 result;

void main() {
    result = vec4(gl_FrontFacing ? front : back, 1);
}
)";

inline const std::string backdropVertex = R"(
uniform vec3 origin[3];    // Of the rays through the three corners of a triangle that covers the picture.
uniform vec3 direction[3];
out vec3 rayOrigin;
out vec3 rayDirection;
void main() {
    rayOrigin = origin[gl_VertexID];
    rayDirection = direction[gl_VertexID];
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0, 1);
}
)";

inline const std::string backdropFragment = shadowing + R"(
in vec3 rayOrigin;
in vec3 rayDirection;
uniform vec3 sky;
uniform vec3 ground;
uniform float groundLevel;
uniform vec3 shade;
uniform vec3 zenith;
uniform float axes;
uniform vec3 gridU; // The grid's axes: those of the ground, or of a wall for a view that sees the ground edge on.
uniform vec3 gridV;
uniform vec3 focus;
uniform float haze;
uniform float gridStrength;
uniform float parallel;
out vec4 result;

float lines(vec2 p, vec2 pixel, float spacing) {
    vec2 near = 1.0 - min(abs(fract(p / spacing - 0.5) - 0.5) * spacing / pixel, 1.0);
    near *= smoothstep(3.0, 14.0, spacing / pixel);
    return max(near.x, near.y);
}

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
        vec2 onAxis = axes * (1.0 - min(abs(p) / (1.3 * pixel), 1.0));
        color = mix(color, 0.28 + 0.45 * abs(gridU), 0.6 * onAxis.y);
        color = mix(color, 0.28 + 0.45 * abs(gridV) + vec3(0, 0.15, 0) * abs(gridV.z), 0.6 * onAxis.x);
    }
    float away = length(point - focus) / haze;
    result = vec4(mix(sky, color, max(parallel, 1.0 / (1.0 + away * away))), 1);
}
)";

inline const std::string lineVertex = R"(
layout(location = 0) in vec4 from; // w is the width in pixels.
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 color;
uniform mat4 viewProjection;
uniform vec2 size;
out vec4 lineColor;

void main() {
    vec4 a = viewProjection * vec4(from.xyz, 1);
    vec4 b = viewProjection * vec4(to, 1);
    // An end behind the camera is first cut back to the near plane.
    float aInside = a.z + a.w;
    float bInside = b.z + b.w;
    vec4 cut = mix(a, b, aInside / (aInside - bInside));
    a = aInside < 0.0 && bInside > 0.0 ? cut : a;
    b = bInside < 0.0 && aInside > 0.0 ? cut : b;
    vec2 along = (b.xy / b.w - a.xy / a.w) * size;
    along = dot(along, along) > 1e-10 ? normalize(along) : vec2(1, 0);
    gl_Position = gl_VertexID < 2 ? a : b;
    float side = gl_VertexID % 2 == 0 ? 1.0 : -1.0;
    float overhang = gl_VertexID < 2 ? -0.2 : 0.2;
    vec2 corner = vec2(-along.y, along.x) * side + along * overhang;
    gl_Position.xy += corner * from.w / size * gl_Position.w;
    lineColor = color;
}
)";

inline const std::string lineFragment = R"(
in vec4 lineColor;
out vec4 result;
void main() {
    result = lineColor;
}
)";

} // namespace hitmark::shaders
