/// Shaders that blur what is out of focus. A *blur* is the radius of the circle of confusion, negative in front of the
/// focus. Colours are squared while they are mixed, which is close to linear light.
#pragma once

#include "render/shaders/finishing.h"

namespace hitmark::shaders {

/// At half size, with the blur in those texels. The nearest pixel counts, so that no sharp edge is taken for the
/// background and smeared into a halo.
inline const std::string halvingFragment = fetching + R"(
uniform sampler2D sharp;
uniform sampler2D nearness;
uniform vec2 blur;
uniform float widest;
out vec4 result;

void main() {
    vec3 sum = vec3(0);
    float nearest = 0.0;
    for (int i = 0; i < 4; ++i) {
        ivec2 pixel = 2 * ivec2(gl_FragCoord.xy) + ivec2(i & 1, i >> 1);
        vec3 color = texelAt(sharp, pixel).rgb;
        sum += color * color;
        nearest = max(nearest, nearestOf(texelAt(nearness, pixel)));
    }
    result = vec4(sum / 4.0, clamp((blur.x + blur.y * nearest) / 2.0, -widest, widest));
}
)";

/// The widest blur in front of the focus, in each tile of eight by eight texels.
inline const std::string tileFragment = fetching + R"(
uniform sampler2D halved;
out float result;

void main() {
    result = 0.0;
    for (int i = 0; i < 64; ++i) {
        result = max(result, -texelAt(halved, 8 * ivec2(gl_FragCoord.xy) + ivec2(i & 7, i >> 3)).a);
    }
}
)";

/// The widest that reaches each tile.
inline const std::string tileReachFragment = fetching + R"(
uniform sampler2D tiles;
uniform int reach;
out float result;

void main() {
    result = 0.0;
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) {
            float widest = texelAt(tiles, ivec2(gl_FragCoord.xy) + ivec2(x, y)).r;
            result = widest > 8.0 * length(max(abs(vec2(x, y)) - 1.0, 0.0)) ? max(result, widest) : result;
        }
    }
}
)";

inline const std::string gathering = fetching + R"(
uniform sampler2D halved;
out vec4 result;

const mat2 goldenTurn = mat2(-0.73737, 0.67549, -0.67549, -0.73737);

// Halving, smoothing and enlarging again blur too, so the disc is that much smaller.
float discOf(float blur) {
    return sqrt(max(blur * blur - 3.4, 0.3));
}

// How far it belongs to the layer that spreads over all the rest.
float frontShareOf(float blur) {
    return smoothstep(1.0, 2.0, -blur);
}

int tapsFor(float disc) {
    return int(clamp(0.5 * disc * disc, 4.0, 28.0));
}

// Each of two by two texels takes other taps, and the smoothing joins them.
float quarterOf(ivec2 texel) {
    return float(2 * ((texel.x ^ texel.y) & 1) + (texel.y & 1)) / 4.0;
}

vec2 firstSpokeOf(ivec2 texel) {
    return (texel.y & 1) == 0 ? vec2(1 - 2 * (texel.x & 1), 0) : vec2(0, 1 - 2 * (texel.x & 1));
}

vec4 tapAt(vec2 offset) {
    return texelAt(halved, ivec2(floor(gl_FragCoord.xy + offset)));
}
)";

/// What is behind the focus, and a guess at what the front layer hides. Its alpha is 0 where the picture is sharp.
inline const std::string backLayerFragment = gathering + R"(
void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 own = texelAt(halved, texel);
    float disc = discOf(own.a);
    int taps = abs(own.a) < 1.0 ? 0 : tapsFor(disc);
    vec2 spoke = firstSpokeOf(texel);
    vec4 behind = vec4(own.rgb, 1) * 1e-4;
    vec4 before = vec4(0);
    for (int i = 0; i < taps; ++i) {
        float away = disc * sqrt((float(i) + quarterOf(texel) + 0.125) / float(taps));
        vec4 other = tapAt(spoke * away);
        // What is nearer comes in only as far as its own blur reaches.
        float isBehind = own.a < 0.0 ? 1.0 - 0.99 * frontShareOf(other.a) : smoothstep(0.6, 0.9, other.a / own.a);
        float its = discOf(other.a);
        float covers = float(own.a > 0.0 && other.a > 1.0) * clamp(its - away + 0.5, 0.0, 1.0);
        behind += vec4(other.rgb, 1) * isBehind;
        before += vec4(other.rgb, 1) * ((1.0 - isBehind) * covers * disc * disc / (its * its * float(taps)));
        spoke = goldenTurn * spoke;
    }
    before /= max(before.a, 1.0);
    result = vec4(before.rgb + (1.0 - before.a) * behind.rgb / behind.a, 1) * float(taps > 0);
}
)";

/// Each texel in front of the focus spreads evenly over its own disc. The colour is multiplied by the alpha.
inline const std::string frontLayerFragment = gathering + R"(
uniform sampler2D tiles;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    float widest = texelAt(tiles, texel >> 3).r;
    float disc = discOf(widest) + 0.5;
    int taps = widest < 1.0 ? 0 : tapsFor(disc) + 4;
    vec2 spoke = firstSpokeOf(texel);
    result = vec4(0);
    for (int i = 0; i < taps; ++i) {
        // They crowd toward the middle, where a lesser blur may need them.
        float along = (float(i) + quarterOf(texel) + 0.125) / float(taps);
        vec4 other = tapAt(spoke * disc * along);
        float its = discOf(other.a);
        float covers = frontShareOf(other.a) * clamp(its - disc * along + 0.5, 0.0, 1.0);
        result += vec4(other.rgb, 1) * (covers * 2.0 * along * disc * disc / ((its * its + 0.083) * float(taps)));
        spoke = goldenTurn * spoke;
    }
}
)";

inline const std::string smoothingFragment = R"(
uniform sampler2D layer;
out vec4 result;

void main() {
    result = vec4(0);
    for (int i = 0; i < 4; ++i) {
        result += textureLod(layer, (gl_FragCoord.xy + vec2(i & 1, i >> 1) - 0.5) / vec2(textureSize(layer, 0)), 0.0) / 4.0;
    }
}
)";

/// A blur of a few pixels is made here, at full size.
inline const std::string focusFragment = R"(
uniform sampler2D sharp; // Its alpha holds the blur, up to eight pixels each way.
uniform sampler2D back;
uniform sampler2D front;
out vec4 result;

void main() {
    vec4 own = texelFetch(sharp, ivec2(gl_FragCoord.xy), 0);
    float blur = abs(own.a - 0.5) * 16.0;
    float disc = sqrt(max(blur * blur - 0.55, 0.0));
    int taps = blur > 0.75 && blur < 4.5 ? (blur < 2.0 ? 4 : 10) : 0;
    vec4 slight = vec4(own.rgb * own.rgb, 1) * 0.01;
    vec2 spoke = vec2(0.92, 0.38);
    for (int i = 0; i < taps; ++i) {
        // In opposite pairs, so that nothing shifts.
        float away = disc * sqrt((float(i & ~1) + 1.0) / float(taps));
        vec4 other = textureLod(sharp, (gl_FragCoord.xy + spoke * away) / vec2(textureSize(sharp, 0)), 0.0);
        float covers = other.a >= own.a ? 1.0 : clamp(abs(other.a - 0.5) * 16.0 - away + 1.0, 0.0, 1.0);
        slight += vec4(other.rgb * other.rgb, 1) * covers;
        spoke = (i & 1) == 0 ? -spoke : taps == 4 ? vec2(-spoke.y, spoke.x) : mat2(0.309, 0.951, -0.951, 0.309) * spoke;
    }
    vec2 onLayer = gl_FragCoord.xy / vec2(2 * textureSize(back, 0));
    vec4 behind = textureLod(back, onLayer, 0.0);
    vec4 before = textureLod(front, onLayer, 0.0);
    before /= max(before.a, 1.0);
    vec3 under = mix(slight.rgb / slight.a, behind.rgb / max(behind.a, 1e-4),
                     smoothstep(3.0, 4.5, blur) * min(30.0 * behind.a, 1.0));
    // Blurring has taken out the noise that kept gradients from banding.
    float grain = fract(dot(gl_FragCoord.xy, vec2(0.25, 0.5))) - 0.5;
    result = vec4(sqrt(before.rgb + (1.0 - before.a) * under) + grain * min(blur, 0.98) / 255.0, 1);
}
)";

} // namespace hitmark::shaders
