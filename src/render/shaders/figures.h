/// Shaders that place and paint figures, with no light. All shaders are GLSL 3.30 without the version line.
#pragma once

#include <string>

namespace hitmark::shaders {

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

inline const std::string coloring = R"(
uniform vec4 color;   // Linear, as are the lights. Its alpha is the figure's fade.
uniform vec2 tinting; // Whether the figure's colour replaces it, and whether it multiplies it.

// The alpha of `own` says whether the figure has a colour.
vec3 tinted(vec4 own) {
    return mix(color.rgb * mix(vec3(1), own.rgb, tinting.y), own.rgb, tinting.x * own.a);
}

vec3 toSrgb(vec3 light) {
    return mix(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, light * 12.92, lessThan(light, vec3(0.0031308)));
}
)";

} // namespace hitmark::shaders
