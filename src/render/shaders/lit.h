/// Shaders for a picture with lights and rooms. `LitShading` defines the macros that list them, so that every index is
/// a constant, which a software renderer needs to be quick.
#pragma once

#include "render/shaders/backdrop.h"
#include "render/shaders/figures.h"

namespace hitmark::shaders {

/// The maps are read with no filter, at a quarter of the cost, and each pixel's taps are turned to hide that. See
/// `LightShadows` for how the lights' maps are laid out.
inline const std::string softShadows = R"(
uniform sampler2DShadow shadowMap;
uniform mat4 toShadow;
uniform vec4 shadowed; // The corners of the part of the sun's map that has anything in it.
uniform float shadowSoftness;
uniform sampler2DShadow lightMaps;
uniform vec4 mapRight[MOST_SHADOWED]; // Its w is half the width of a face, at a depth of 1.
uniform vec4 mapUp[MOST_SHADOWED];
uniform vec4 mapAhead[MOST_SHADOWED];
uniform vec2 mapTile;  // The size of one face, as a share of them all.
uniform float anyFade; // A faded figure's shadow is a dither, which a few taps would misjudge.

// The middle of a disc and four points just outside it; and where those differ, rings inside it. `radius` and `slope`
// are the disc's, and `jitter` is a unit vector and a number under 1. A software renderer runs both sides of a branch,
// but does leave a loop early.
float unshadowedAt(sampler2DShadow map, vec3 middle, vec2 radius, vec2 slope, vec3 jitter, bool counts) {
    const float rings = 5.0;
    float first = textureLod(map, middle, 0.0);
#if RECIPE == VERTICES || DRAFT
    return first;
#else
    vec2 spoke = vec2(1.06, 0.44);
    vec2 turn = jitter.xy;
    float sum = 0.0;
    float ring = 0.0;
    bool goesOn;
    do {
        vec2 depths = vec2(dot(spoke, slope), dot(vec2(-spoke.y, spoke.x), slope));
        vec4 offsets = vec4(spoke, -spoke.y, spoke.x) * radius.xyxy;
        float lit = textureLod(map, middle + vec3(offsets.xy, min(depths.x, 0.0)), 0.0) +
                    textureLod(map, middle - vec3(offsets.xy, max(depths.x, 0.0)), 0.0) +
                    textureLod(map, middle + vec3(offsets.zw, min(depths.y, 0.0)), 0.0) +
                    textureLod(map, middle - vec3(offsets.zw, max(depths.y, 0.0)), 0.0);
        goesOn = ring == 0.0 ? counts && abs(lit - 4.0 * first) + anyFade > 0.0 : ring < rings;
        sum += ring == 0.0 ? 0.0 : lit;
        spoke = turn * sqrt((ring + jitter.z) / rings);
        turn = mat2(0.8253, 0.5647, -0.5647, 0.8253) * turn;
        ring += 1.0;
    } while (goesOn);
    return ring > 1.0 ? sum / (4.0 * rings) : first;
#endif
}

float inSunAt(vec3 point, vec3 jitter, bool counts) {
    vec3 p = (toShadow * vec4(point, 1)).xyz * 0.5 + 0.5;
    bool isOnMap = p.xy == clamp(p.xy, shadowed.xy, shadowed.zw);
    float inSun = unshadowedAt(shadowMap, vec3(p.xy, min(p.z, 0.9999)), vec2(shadowSoftness), vec2(0), jitter,
                               counts && isOnMap);
    return isOnMap ? inSun : 1.0;
}

float inLightAt(int map, vec3 fromLight, float distance, vec3 n, vec3 jitter, bool counts) {
    const float texels = 3.0;
    float spread = mapRight[map].w;
    float texel = 2.0 * spread / MAP_SIZE;
    mat3 axes = mat3(mapRight[map].xyz, mapUp[map].xyz, mapAhead[map].xyz);
    vec3 p = (fromLight + n * (0.003 + 2.0 * texel * distance)) * axes;
    n = n * axes;
    vec3 size = abs(p);
    float face = size.z >= max(size.x, size.y) ? 0.0 : size.x >= size.y ? 2.0 : 4.0;
    p = face == 0.0 ? p : face == 2.0 ? p.yzx : p.zxy;
    n = face == 0.0 ? n : face == 2.0 ? n.yzx : n.zxy;
    float nearness = 1.0 / abs(p.z);
    vec2 onFace = clamp(p.xy * (nearness / spread), -0.98, 0.98) * 0.5 + 0.5;
    vec3 middle = vec3((onFace + vec2(face + float(p.z < 0.0), map)) * mapTile, 1.0 - MAP_NEAR * nearness - 2e-6);
    // Each tap is tested against the surface's own plane, so that a wide disc does not shade itself.
    vec2 slope = n.xy * (MAP_NEAR * texels * texel / max(-dot(n, p), 0.15 * abs(p.z)));
    return unshadowedAt(lightMaps, middle, mapTile * (texels / MAP_SIZE), slope, jitter, counts);
}
)";

inline const std::string rooming = R"(
uniform vec4 roomEdge[MOST_EDGES];  // From xy to zw, seen from above.
uniform vec4 roomSpan[MOST_ROOMS];  // The heights of its floor and its ceiling.
uniform vec4 roomLight[MOST_ROOMS]; // What bounces about in it.

struct Indoors {
    float share;
    float room; // Counted from 1.
    float floorLevel;
    vec3 light;
};

// The edge's part of the winding number, eased so that the light changes gradually through a doorway.
float winding(vec4 edge, vec2 p, float sharpness) {
    vec2 passed = clamp((p.y - edge.yw) * sharpness + 0.5, 0.0, 1.0);
    float along = clamp((p.y - edge.y) / (edge.w - edge.y + 1e-5), 0.0, 1.0);
    return (passed.y - passed.x) * clamp((mix(edge.x, edge.z, along) - p.x) * sharpness + 0.5, 0.0, 1.0);
}

void enter(inout Indoors indoors, int room, float share, float height) {
    share *= float(height > roomSpan[room].x && height < roomSpan[room].y);
    indoors.share = mix(indoors.share, 1.0, share);
    indoors.light = mix(indoors.light, roomLight[room].rgb, share);
    indoors.room = share > 0.5 ? float(room + 1) : indoors.room;
    indoors.floorLevel = share > 0.5 ? roomSpan[room].x : indoors.floorLevel;
}

Indoors indoorsAt(vec3 point, float sharpness) {
    Indoors indoors = Indoors(0.0, 0.0, -1e9, vec3(0));
#define EDGE(i) winding(roomEdge[i], point.xz, sharpness)
#define ROOM(i, share) enter(indoors, i, share, point.y);
    EACH_ROOM
    return indoors;
}
)";

inline const std::string illumination = coloring + softShadows + rooming + R"(
uniform vec4 lightPlace[MOST_LIGHTS]; // Its w is the square of the light's own size.
uniform vec4 lightColor[MOST_LIGHTS]; // At 1 m. Its alpha is the share that comes back from the ground.
uniform vec4 lightAxis[MOST_LIGHTS];  // Its w is a window's room.
uniform vec4 lightCone[MOST_LIGHTS];  // A spot's scale and offset of the cosine, or a shade's two cosines.
uniform vec3 sunlight;
uniform vec3 skylight;
uniform vec3 groundlight;
uniform vec3 toSun;
uniform float shadowBias;
uniform vec4 eye; // A point, or with w = 0 the direction toward the viewer.
uniform float exposure;
uniform vec3 bodyFill;

const bool isMatte = RECIPE != PIXELS && RECIPE != VERTICES;

struct Surface {
    vec3 point;
    vec3 n;
    vec3 toEye;
    float gloss;
    float isBody;
    vec3 scatter; // How far light wraps past the edge of its shadow, as it does in skin and cloth.
    Indoors indoors;
    vec3 jitter;
};

struct Lighting {
    vec3 ambient;
    vec3 direct;
    vec3 highlight;
};

void receive(inout Lighting total, Surface surface, vec3 toLight, vec3 light) {
    float facing = dot(surface.n, toLight);
    float lambert = TOON ? 0.8 * smoothstep(0.1, 0.14, facing) : max(facing, 0.0);
    total.direct += light * lambert;
    if (!isMatte && !TOON) {
        float terminator = max(1.0 - 2.5 * abs(facing), 0.0);
        total.direct += light * surface.scatter * (terminator * terminator);
        // Schlick's stand-in for a power.
        float mirror = max(dot(surface.n, normalize(toLight + surface.toEye)), 0.0);
        float lobe = mirror / (mirror + (8.0 + 70.0 * surface.gloss) * (1.0 - mirror));
        total.highlight += light * (0.6 * surface.gloss * surface.gloss * lobe * lobe * lambert);
    }
}

bool mayReach(vec3 toLight, Surface surface) {
    return dot(surface.n, toLight) > -0.4 * surface.isBody;
}

// The first three are constants, so what does not apply is compiled away.
void addLight(int i, int kind, bool isShadowed, inout Lighting total, Surface surface) {
    vec3 fromLight = surface.point - lightPlace[i].xyz;
    float squared = max(dot(fromLight, fromLight), 1e-8);
    float distance = sqrt(squared);
    vec3 toLight = fromLight * (-1.0 / distance);
    float cosine = -dot(toLight, lightAxis[i].xyz);
    float share = 1.0 / (squared + lightPlace[i].w);
    if (kind == SPOT || kind == WINDOW) {
        float spot = clamp(cosine * lightCone[i].x + lightCone[i].y, 0.0, 1.0);
        share *= spot * spot * float(kind == SPOT || lightAxis[i].w == surface.indoors.room);
    }
    if (kind == LAMP) {
        share *= mix(TRANSMITTANCE, 1.0, smoothstep(-0.09, 0.09, max(cosine - lightCone[i].x, -cosine - lightCone[i].y)));
    }
    if (isShadowed) {
        share *= inLightAt(i, fromLight, distance, surface.n, surface.jitter, share > 0.0 && mayReach(toLight, surface));
    }
    if (GROUND_BOUNCE && kind != WINDOW) {
        total.ambient += lightColor[i].rgb * (lightColor[i].a * (1.0 - surface.indoors.share) *
                                              (0.7 + 0.3 * dot(surface.n, toLight)) / (squared + 3.0));
    }
    receive(total, surface, toLight, lightColor[i].rgb * share);
}

Lighting lightingOf(Surface surface) {
    float up = TOON ? 1.0 : surface.n.y * 0.5 + 0.5;
    // A fill from beside the camera, as a crew would set, which also gives shape to what no light reaches.
    float fill = TOON ? 0.3 : abs(dot(surface.n, surface.toEye));
    vec3 outside = mix(groundlight, skylight, up) + 0.55 * skylight * fill;
    // What bounces about a room comes more from one side, or faces and walls would be flat.
    float side = TOON ? 0.0 : dot(surface.n, toSun);
    vec3 inside = surface.indoors.light * (0.66 + 0.45 * fill + (0.14 + 0.26 * surface.isBody) * side);
    Lighting total = Lighting(outside * (1.0 - surface.indoors.share) + inside, vec3(0), vec3(0));
    total.ambient += (bodyFill * (1.0 - surface.indoors.share) + 0.15 * surface.indoors.light) * (surface.isBody * fill);
    // Light that has been about inside skin or cloth comes out in its colour, so their shadows are not grey.
    total.ambient *= 1.0 - 0.2 * surface.isBody + 1.5 * surface.scatter;
    if (SUN) {
        receive(total, surface, toSun,
                sunlight * inSunAt(surface.point + surface.n * shadowBias, surface.jitter, mayReach(toSun, surface)));
    }
#define LIGHT(i, kind, isShadowed) addLight(i, kind, isShadowed, total, surface);
    EACH_LIGHT
    return total;
}

Surface surfaceAt(vec3 point, vec3 n, vec3 albedo, float roughness, float isBody, vec3 jitter) {
    vec3 hue = albedo / max(max(albedo.r, albedo.g), max(albedo.b, 1e-4));
    return Surface(point, n, normalize(eye.xyz - point * eye.w), 1.0 - roughness, isBody,
                   isBody * (0.02 + 0.12 * hue), indoorsAt(point + 0.03 * n, mix(10.0, 3.0, isBody)), jitter);
}

// The middle tones stay as they are, and the rest of the way to white is never used up.
vec3 rolledOff(vec3 light) {
    vec3 over = max(light - 0.4, 0.0) / 0.6;
    return min(light, 0.4) + 0.6 * over / (1.0 + over);
}

vec3 developed(vec3 light) {
    light = max(light * exposure, 0.0);
    if (TONE_MAPPING) {
        // Rolling off each channel alone would turn bright skin yellow, so the brightest leads the others part way.
        float peak = max(max(light.r, light.g), max(light.b, 1e-6));
        vec3 mapped = rolledOff(light);
        light = mix(mapped, light * (max(max(mapped.r, mapped.g), mapped.b) / peak), 0.7 / (1.0 + 0.1 * peak * peak));
    }
    // A fit to sRGB that is right to a quarter of a step, and far quicker than a power.
    vec3 root = sqrt(min(light, 1.0));
    return mix(root * (0.81938 - 0.05072 * root) + 0.31052 * sqrt(root) - 0.0796, light * 12.92,
               lessThan(light, vec3(0.0031308)));
}

// What occlusion may take away: the ambient light, and a little of the rest.
float occludedShare(vec3 ambient, vec3 direct, vec3 whole) {
    return clamp(dot(ambient + 0.35 * direct, vec3(1)) / max(dot(whole, vec3(1)), 1e-6), 0.0, 1.0);
}
)";

inline const std::string developing = R"(
uniform float isFinished; // Whether `Finishing` reads the alpha.

float hashOf(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell) + 32768) * uvec2(1597334677u, 3812015801u);
    uint mixed = bits.x ^ bits.y;
    return float(((mixed ^ (mixed >> 15u)) * 2246822519u) >> 8u) / 16777216.0;
}

// Even over any few pixels.
float grainOf(vec2 steps) {
    return fract(dot(gl_FragCoord.xy, steps));
}

// A quarter turn is all that four taps need.
vec3 jitterOfPixel() {
    float turn = grainOf(vec2(0.7548777, 0.5698403));
    return vec3(normalize(vec2(turn, 1.0 - turn)), grainOf(vec2(0.4142136, 0.7320508)));
}

// Half a step of noise keeps slow, dark gradients from banding. It repeats, so that a PNG stays small. See `Finishing`
// for the alpha.
vec4 pixelOf(vec3 srgb, float occluded, float isBody) {
    return vec4(srgb + (grainOf(vec2(0.25, 0.5)) - 0.5) / 255.0,
                mix(1.0, (2.0 * floor(127.0 * occluded) + isBody) / 255.0, isFinished));
}
)";

inline const std::string roomSurfaces = R"(
uniform vec2 worldOrigin; // The picture's own, seen from above.

vec3 floorboardsAt(vec2 point) {
    const vec2 board = vec2(1.7, 0.14);
    vec2 pixel = fwidth(point) / board + 1e-6;
    // The whole boards to the origin are kept apart, where they cost no precision.
    vec2 passed = floor(worldOrigin / board);
    vec2 p = point / board + (worldOrigin / board - passed);
    p.x += hashOf(vec2(floor(p.y) + passed.y, 7));
    vec2 toJoint = 0.5 - abs(fract(p) - 0.5);
    vec2 width = max(0.003 / board, pixel);
    vec2 joint = max(1.0 - toJoint / width, 0.0) * 0.003 / board / width;
    // Each board's own tone fades out before its edge, and from afar, so that nothing shimmers.
    vec2 sharp = min(toJoint / pixel, 1.0) * max(1.0 - pixel, 0.0);
    float tone = (hashOf(floor(p) + passed) - 0.5) * sharp.x * sharp.y;
    return (1.0 + tone * vec3(0.24, 0.27, 0.3)) * (1.0 - 0.6 * max(joint.x, joint.y));
}

vec3 withSkirting(vec3 albedo, float height, float pixel) {
    vec2 under = clamp((vec2(0.105, 0.113) - height) / (pixel + 1e-6) + 0.5, 0.0, 1.0);
    return mix(albedo * (1.0 - 0.45 * under.y), vec3(0.86, 0.85, 0.82), under.x);
}
)";

/// Walls and floors fill most of a picture, so they have a shader with nothing to spare.
inline const std::string litRoomFragment = illumination + developing + roomSurfaces + R"(
in vec3 worldPosition;
in vec3 worldNormal;
flat in vec4 ownColor;
out vec4 result;

void main() {
    vec3 albedo = tinted(ownColor);
    vec3 n = normalize(worldNormal) * (gl_FrontFacing ? 1.0 : -1.0);
    Surface surface = surfaceAt(worldPosition, n, albedo, 1.0, 0.0, jitterOfPixel());
#if RECIPE == FLOOR
    albedo *= floorboardsAt(worldPosition.xz);
#else
    albedo = withSkirting(albedo, worldPosition.y - surface.indoors.floorLevel, fwidth(worldPosition.y));
#endif
    Lighting light = lightingOf(surface);
    vec3 whole = albedo * (light.ambient + light.direct);
    result = pixelOf(developed(whole), occludedShare(albedo * light.ambient, albedo * light.direct, whole), 0.0);
}
)";

inline const std::string litFigureFragment = illumination + developing + painting + R"(
in vec3 worldPosition;
in vec3 worldNormal;
flat in vec4 ownColor;
uniform float roughness;
uniform vec4 emission; // Its alpha says that the material takes no light.
uniform sampler2D emissionImage;
uniform int hasEmissionImage;
uniform float isBody;
uniform vec4 bulb; // Where the light inside it is; w says whether it has one.
uniform vec3 bulbColor;
uniform float isSeenThrough;
out vec4 result;

void main() {
    vec4 painted = paint();
    vec3 albedo = tinted(ownColor) * painted.rgb;
    vec3 n = normalize(worldNormal) * (gl_FrontFacing ? 1.0 : -1.0);
    Lighting light = lightingOf(surfaceAt(worldPosition, n, albedo, roughness, isBody, jitterOfPixel()));
    vec3 glow = emission.rgb;
    for (int i = 0; i < hasEmissionImage; ++i) {
        glow *= texture(emissionImage, texturePoints.zw).rgb;
    }
    // The faint glow of eyes and teeth stands for light that they catch, so it dies with the light.
    glow *= isBody > 0.0 && glow.g < 0.2 ? min(2.0 * light.ambient, 1.0) : vec3(1);
    // A shade is brightest level with its bulb.
    float level = abs(dot(n, normalize(worldPosition - bulb.xyz)));
    bool isShade = bulb.w * glow.r > 0.0;
    glow = isShade ? albedo * bulbColor * (0.25 + level * level * level * level) : glow;
    vec3 whole = mix(albedo * (light.ambient + light.direct) + light.highlight + glow, albedo, emission.a);
    float occluded = occludedShare(albedo * light.ambient, albedo * light.direct, whole) * (1.0 - emission.a);
    result = pixelOf(developed(whole), occluded * (1.0 - 0.35 * isBody), max(isBody, float(isShade)));
    result.a = mix(result.a, color.a * painted.a, isSeenThrough);
}
)";

/// For a figure whose triangles are a few pixels across.
inline const std::string smallLitFigureVertex = illumination + skinning + R"(
uniform float roughness;
uniform float isBody;
out vec4 shaded;

void main() {
    Placed vertex = place();
    vec3 albedo = tinted(vertex.color) * paint.rgb;
    vec3 n = normalize(vertex.normal);
    // What is seen of a sheet may be its back.
    n = dot(n, normalize(eye.xyz - vertex.position * eye.w)) < -0.5 ? -n : n;
    Lighting light = lightingOf(surfaceAt(vertex.position, n, albedo, roughness, isBody, vec3(0)));
    vec3 whole = albedo * (light.ambient + light.direct) + light.highlight;
    shaded = vec4(developed(whole), occludedShare(albedo * light.ambient, albedo * light.direct, whole));
}
)";

inline const std::string smallLitFigureFragment = developing + R"(
in vec4 shaded;
out vec4 result;

void main() {
    result = pixelOf(shaded.rgb, clamp(shaded.a, 0.0, 1.0), 1.0);
}
)";

inline const std::string skies = R"(
uniform vec3 horizon; // Linear, as is the zenith.
uniform vec3 zenith;
uniform vec3 weather; // See `Atmosphere`: its afterglow, its clouds and its stars.
uniform float pixelAngle;

float noiseAt(vec2 p) {
    vec2 cell = floor(p);
    vec2 u = smoothstep(0.0, 1.0, p - cell);
    return mix(mix(hashOf(cell), hashOf(cell + vec2(1, 0)), u.x),
               mix(hashOf(cell + vec2(0, 1)), hashOf(cell + vec2(1, 1)), u.x), u.y);
}

// Away from a setting sun, the sky's own colour gives way to the blue of the coming night.
vec3 horizonToward(vec3 ray) {
    float toward = 0.5 + 0.5 * dot(ray.xz, toSun.xz);
    return mix(horizon, mix(zenith * 1.6 + horizon * 0.3, horizon * 1.25, toward * toward), weather.x);
}

float starsAt(vec3 ray) {
    vec2 p = 42.0 * ray.xz / (1.0 + ray.y);
    vec2 cell = floor(p);
    float chance = hashOf(cell);
    vec2 off = p - cell - 0.2 - 0.6 * fract(chance * vec2(91.7, 53.3));
    float squared = chance * chance;
    float size = max(0.022, 40.0 * pixelAngle);
    return squared * squared * squared * max(1.0 - length(off) / size, 0.0) * (0.022 / size) * smoothstep(0.02, 0.2, ray.y);
}

vec3 skyAt(vec3 ray) {
    float height = abs(ray.y);
    vec3 low = horizonToward(ray);
    // Square roots are close to how the eye, and sRGB, would blend them.
    vec3 sky = mix(sqrt(low), sqrt(zenith), min(sqrt(height) * (1.0 + 0.35 * weather.x), 1.0));
    sky *= sky;
#if CLOUDS
    vec2 p = 2.2 * ray.xz / (height + 0.14);
    float density = 0.55 * noiseAt(p) + 0.3 * noiseAt(2.3 * p + 17.0) + 0.15 * noiseAt(5.7 * p + 43.0);
    float cover = smoothstep(0.0, 0.3, density - 0.75 + 0.6 * weather.y) * min(8.0 * weather.y, 1.0);
    vec3 cloud = mix(vec3(1.35 * low.b), low * 0.8, max(weather.x, weather.y * weather.y * (0.3 + density)));
    sky = mix(sky, cloud, 0.8 * cover * smoothstep(0.0, 0.12, height));
#endif
#if SUN_DISC
    float nearSun = max(dot(ray, toSun), 0.0);
    float aureole = nearSun / (nearSun + 40.0 * (1.0 - nearSun));
    sky += sunlight * (0.35 * aureole * aureole + 12.0 * smoothstep(0.99985, 0.9999, nearSun));
#endif
#if STARS
    sky += weather.z * starsAt(ray);
#endif
    return sky;
}
)";

inline const std::string litBackdropFragment = illumination + developing + skies + gridLines + R"(
in vec3 rayOrigin;
in vec3 rayDirection;
uniform vec3 ground; // Linear.
uniform float groundLevel;
uniform float haze;
uniform float gridStrength;
out vec4 result;

void main() {
    vec3 ray = normalize(rayDirection);
    float distance = (groundLevel - rayOrigin.y) / ray.y;
    bool meets = distance > 0.0 && distance < 1e7;
    vec3 point = rayOrigin + ray * (meets ? distance : 1e7);
    vec2 pixel = max(fwidth(point.xz), 1e-7);
    float grid = GRID ? max(0.2 * lines(point.xz, pixel, 1.0), 0.36 * lines(point.xz, pixel, 10.0)) : 0.0;
    vec3 albedo = ground * (1.0 + gridStrength * grid);
    Surface surface = surfaceAt(point, vec3(0, 1, 0), albedo, 1.0, 0.0, jitterOfPixel());
    // The fill is for what stands on the ground, which would otherwise darken toward the horizon.
    surface.toEye = vec3(0.97, 0.25, 0);
    Lighting light = lightingOf(surface);
    float away = distance / haze;
    float clear = meets ? 1.0 / (1.0 + away * away) : 0.0;
    vec3 whole = mix(meets ? horizonToward(ray) : skyAt(ray), albedo * (light.ambient + light.direct), clear);
    result = pixelOf(developed(whole), clear * occludedShare(albedo * light.ambient, albedo * light.direct, whole), 0.0);
}
)";

} // namespace hitmark::shaders
