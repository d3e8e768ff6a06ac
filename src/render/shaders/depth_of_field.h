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

/// The blur of the nearest thing within a slight blur's reach.
inline const std::string neighbourFragment = fetching + R"(
uniform sampler2D halved;
out float result;

void main() {
    result = 1e4;
    for (int i = 0; i < 9; ++i) {
        result = min(result, texelAt(halved, ivec2(gl_FragCoord.xy) + 2 * ivec2(i % 3 - 1, i / 3 - 1)).a);
    }
}
)";

inline const std::string gathering = fetching + R"(
uniform sampler2D halved;
out vec4 result;

const mat2 goldenTurn = mat2(-0.73737, 0.67549, -0.67549, -0.73737);

// Halving, smoothing and enlarging again blur too, so the disc is that much smaller.
float discOf(float blur) {
    return sqrt(max(blur * blur - 2.6, 0.3));
}

// How far it is too wide to be left for the last pass.
float wideShareOf(float blur) {
    return smoothstep(1.5, 2.0, blur);
}

int tapsFor(float disc) {
    return int(clamp(0.5 * disc * disc + 7.0, 8.0, 28.0));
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
    float disc = own.a < 0.0 ? 1.5 - own.a : discOf(own.a);
    int taps = abs(own.a) < 1.5 ? 0 : tapsFor(disc);
    vec2 spoke = firstSpokeOf(texel);
    vec4 behind = vec4(own.rgb, 1) * 1e-4;
    vec4 before = vec4(0);
    for (int i = 0; i < taps; ++i) {
        float away = disc * sqrt((float(i) + quarterOf(texel) + 0.125) / float(taps));
        vec4 other = tapAt(spoke * away);
        // What is nearer comes in only as far as its own blur reaches.
        float isBehind = own.a < 0.0 ? 1.0 - 0.99 * wideShareOf(-other.a) : smoothstep(0.6, 0.9, other.a / own.a);
        float its = discOf(other.a);
        float covers = float(own.a > 0.0) * wideShareOf(other.a) * clamp(its - away + 0.5, 0.0, 1.0);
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
    int taps = widest < 1.5 ? 0 : tapsFor(disc) + 8;
    vec2 spoke = firstSpokeOf(texel);
    result = vec4(0);
    for (int i = 0; i < taps; ++i) {
        // They crowd toward the middle, where a lesser blur may need them.
        float along = (float(i) + quarterOf(texel) + 0.125) / float(taps);
        vec4 other = tapAt(spoke * disc * along);
        float its = discOf(other.a);
        float covers = wideShareOf(-other.a) * clamp(its - disc * along + 0.5, 0.0, 1.0);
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

/// A slight blur, of up to four pixels, is made here at full size.
inline const std::string focusFragment = R"(
uniform sampler2D sharp; // Its alpha holds the blur, up to eight pixels each way.
uniform sampler2D back;
uniform sampler2D front;
uniform sampler2D neighbours;
out vec4 result;

float wideShareOf(float blur) {
    return smoothstep(3.0, 4.0, abs(blur));
}

// The mean over the disc of a slight blur, with each tap weighted by where its own blur lies between two others.
vec4 slightly(float blur, float atNone, float atAll, bool isWanted) {
    float disc = sqrt(max(blur * blur - 0.35, 0.0));
    int taps = isWanted && abs(blur) > 0.75 && abs(blur) < 4.0 ? (abs(blur) < 2.0 ? 4 : 10) : 0;
    vec2 spoke = vec2(0.92, 0.38);
    vec4 sum = vec4(0);
    for (int i = 0; i < taps; ++i) {
        // In opposite pairs, so that nothing shifts.
        float away = disc * sqrt((float(i & ~1) + 1.0) / float(taps));
        vec4 other = textureLod(sharp, (gl_FragCoord.xy + spoke * away) / vec2(textureSize(sharp, 0)), 0.0);
        sum += vec4(other.rgb * other.rgb, 1) * clamp(((other.a - 0.5) * 16.0 - atNone) / (atAll - atNone), 0.0, 1.0);
        spoke = (i & 1) == 0 ? -spoke : taps == 4 ? vec2(-spoke.y, spoke.x) : mat2(0.309, 0.951, -0.951, 0.309) * spoke;
    }
    return sum / float(max(taps, 1));
}

void main() {
    vec4 own = texelFetch(sharp, ivec2(gl_FragCoord.xy), 0);
    float blur = (own.a - 0.5) * 16.0;
    float nearest = 2.0 * texelFetch(neighbours, ivec2(gl_FragCoord.xy) >> 1, 0).r;
    bool isBehindEdge = nearest < blur - 1.0;
    vec4 slight = vec4(own.rgb * own.rgb, 1) * 0.01 + slightly(blur, isBehindEdge ? blur - 1.0 : -99.0, blur - 0.3, true);
    vec4 edge = slightly(nearest, blur, min(nearest, blur - 1.0), isBehindEdge) * (1.0 - wideShareOf(nearest));
    vec2 onLayer = gl_FragCoord.xy / vec2(2 * textureSize(back, 0));
    vec4 behind = textureLod(back, onLayer, 0.0);
    vec4 before = textureLod(front, onLayer, 0.0);
    before /= max(before.a, 1.0);
    vec3 color = mix(slight.rgb / slight.a, behind.rgb / max(behind.a, 1e-4), wideShareOf(blur) * min(30.0 * behind.a, 1.0));
    color = before.rgb + (1.0 - before.a) * (edge.rgb + (1.0 - edge.a) * color);
    // Blurring has taken out the noise that kept gradients from banding.
    float grain = fract(dot(gl_FragCoord.xy, vec2(0.25, 0.5))) - 0.5;
    result = vec4(sqrt(max(color, 0.0)) + grain * min(abs(blur), 0.98) / 255.0, 1);
}
)";

} // namespace hitmark::shaders
