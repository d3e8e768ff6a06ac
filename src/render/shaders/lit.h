/// Shaders for a picture with lights and rooms. `LitShading` defines the macros that list them, so that every index is
/// a constant, which a software renderer needs to be quick.
#pragma once

#include "render/shaders/backdrop.h"
#include "render/shaders/figures.h"
#include "render/shaders/sun_shadow.h"

namespace hitmark::shaders {

/// See `LightShadows` for how the maps are laid out.
inline const std::string lightShadowing = R"(
uniform sampler2DShadow lightMaps;
uniform vec4 mapRight[MOST_SHADOWED]; // Its w is half the width of a face, at a depth of 1.
uniform vec4 mapUp[MOST_SHADOWED];
uniform vec4 mapAhead[MOST_SHADOWED];
uniform vec2 mapTile; // The size of one face, as a share of them all.

// `taps` is 0 to skip it, 1 for a hard edge, or 4 for the rim of a disc, and then its inside where those differ.
float lightAt(int map, vec3 fromLight, vec3 n, int taps) {
    float spread = mapRight[map].w;
    float texel = 2.0 * spread / MAP_SIZE;
    mat3 axes = mat3(mapRight[map].xyz, mapUp[map].xyz, mapAhead[map].xyz);
    vec3 p = (fromLight + n * (0.003 + 2.0 * texel * length(fromLight))) * axes;
    n = n * axes;
    vec3 size = abs(p);
    float face = size.z >= max(size.x, size.y) ? 0.0 : size.x >= size.y ? 2.0 : 4.0;
    p = face == 0.0 ? p : face == 2.0 ? p.yzx : p.zxy;
    n = face == 0.0 ? n : face == 2.0 ? n.yzx : n.zxy;
    float depth = abs(p.z);
    vec2 onFace = clamp(p.xy / (depth * spread), -0.98, 0.98) * 0.5 + 0.5;
    vec3 middle = vec3((onFace + vec2(face + float(p.z < 0.0), map)) * mapTile, 1.0 - MAP_NEAR / depth - 2e-6);
    // Each tap is tested against the surface's own plane, so that a wide disc does not shade itself.
    vec2 slope = MAP_NEAR * texel * n.xy / max(-dot(n, p), 0.15 * depth);
    float radius = taps == 1 ? 0.0 : 3.2;
    vec2 spoke = vec2(0.92, 0.38) * radius;
    float light = 0.0;
    for (int i = 0; i < taps; ++i) {
        light += textureLod(lightMaps, middle + vec3(spoke * mapTile / MAP_SIZE, min(dot(spoke, slope), 0.0)), 0.0);
        spoke = vec2(-spoke.y, spoke.x); // A quarter turn, unless a new ring begins.
        spoke = i == 3 ? vec2(0.31, 0.76) * radius : spoke;
        spoke = i == 7 ? vec2(0.55, 0.16) * radius : spoke;
        spoke = i == 11 ? vec2(0.14, 0.26) * radius : spoke;
        taps = i == 3 && light > 0.0 && light < 4.0 ? 16 : taps;
    }
    return light / float(max(taps, 1));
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

inline const std::string illumination = coloring + lightShadowing + rooming + R"(
uniform vec4 lightPlace[MOST_LIGHTS]; // Its w is the square of the light's own size.
uniform vec4 lightColor[MOST_LIGHTS]; // At 1 m. Its alpha is the share that comes back from the ground.
uniform vec4 lightAxis[MOST_LIGHTS];  // Its w is the room that it is kept to, if that is above 0.
uniform vec4 lightCone[MOST_LIGHTS];  // A spot's scale and offset of the cosine; a shade's two cosines.
uniform vec3 sunlight;
uniform vec3 skylight;
uniform vec3 groundlight;
uniform vec3 toSun;
uniform float shadowBias;
uniform vec4 eye; // A point, or with w = 0 the direction toward the viewer.
uniform float toon;
uniform float exposure;
uniform float toneMapping;

struct Surface {
    vec3 point;
    vec3 n;
    vec3 toEye;
    float gloss;
    vec3 scatter; // How far light wraps past the edge of its shadow, as it does in skin and cloth.
    Indoors indoors;
    int taps;
};

struct Lighting {
    vec3 ambient;
    vec3 direct;
    vec3 highlight;
};

void receive(inout Lighting total, Surface surface, vec3 toLight, vec3 light) {
    float facing = dot(surface.n, toLight);
    float lambert = mix(max(facing, 0.0), 0.8 * smoothstep(0.1, 0.14, facing), toon);
    float terminator = max(1.0 - 2.5 * abs(facing), 0.0);
    total.direct += light * (lambert + surface.scatter * terminator * terminator);
    // Schlick's stand-in for a power.
    float mirror = max(dot(surface.n, normalize(toLight + surface.toEye)), 0.0);
    float lobe = mirror / (mirror + (8.0 + 70.0 * surface.gloss) * (1.0 - mirror));
    total.highlight += light * (0.6 * surface.gloss * surface.gloss * lobe * lobe * lambert);
}

// Before any shadow.
vec3 beamOf(int i, inout Lighting total, Surface surface, out vec3 toLight) {
    toLight = lightPlace[i].xyz - surface.point;
    float squared = max(dot(toLight, toLight), 1e-8);
    toLight *= inversesqrt(squared);
    float cosine = -dot(toLight, lightAxis[i].xyz);
    float spot = clamp(cosine * lightCone[i].x + lightCone[i].y, 0.0, 1.0);
    vec2 open = smoothstep(-0.09, 0.09, vec2(cosine, -cosine) - lightCone[i].zw);
    float reaches = float(lightAxis[i].w <= 0.0 || lightAxis[i].w == surface.indoors.room);
    total.ambient += lightColor[i].rgb * lightColor[i].a * (1.0 - surface.indoors.share) *
                     (0.7 + 0.3 * dot(surface.n, toLight)) / (squared + 3.0);
    return lightColor[i].rgb *
           (reaches * spot * spot * mix(TRANSMITTANCE, 1.0, open.x + open.y) / (squared + lightPlace[i].w));
}

void addLight(int i, inout Lighting total, Surface surface) {
    vec3 toLight;
    vec3 light = beamOf(i, total, surface, toLight);
    receive(total, surface, toLight, light);
}

void addShadowedLight(int i, inout Lighting total, Surface surface) {
    vec3 toLight;
    vec3 light = beamOf(i, total, surface, toLight);
    bool counts = dot(surface.n, toLight) > -0.4 * float(surface.scatter.r > 0.0) && light.r + light.g + light.b > 0.0;
    receive(total, surface, toLight,
            light * lightAt(i, surface.point - lightPlace[i].xyz, surface.n, counts ? surface.taps : 0));
}

Lighting lightingOf(Surface surface, float inSun) {
    float up = mix(surface.n.y * 0.5 + 0.5, 1.0, toon);
    // A fill from beside the camera, as a crew would set, which also gives shape to what no light reaches.
    float fill = mix(abs(dot(surface.n, surface.toEye)), 0.3, toon);
    vec3 outside = mix(groundlight, skylight, up) + 0.55 * skylight * fill;
    vec3 inside = surface.indoors.light * (0.62 + 0.1 * up + 0.5 * fill);
    Lighting total = Lighting(outside * (1.0 - surface.indoors.share) + inside, vec3(0), vec3(0));
    receive(total, surface, toSun, sunlight * inSun);
#define SHADOWED(i) addShadowedLight(i, total, surface);
#define UNSHADOWED(i) addLight(i, total, surface);
    EACH_LIGHT
    return total;
}

Surface surfaceAt(vec3 point, vec3 n, vec3 albedo, float roughness, float isSoft, int taps) {
    vec3 hue = albedo / max(max(albedo.r, albedo.g), max(albedo.b, 1e-4));
    return Surface(point, n, normalize(eye.xyz - point * eye.w), (1.0 - roughness) * (1.0 - toon),
                   isSoft * (1.0 - toon) * (0.02 + 0.12 * hue), indoorsAt(point + 0.03 * n, mix(10.0, 3.0, isSoft)), taps);
}

// The middle tones stay as they are, and the rest of the way to white is never used up.
vec3 rolledOff(vec3 light) {
    vec3 over = max(light - 0.4, 0.0) / 0.6;
    return min(light, 0.4) + 0.6 * over / (1.0 + over);
}

vec3 developed(vec3 light) {
    light = max(light * exposure, 0.0);
    // Rolling off each channel alone would turn bright skin yellow, so the brightest one leads the others part way.
    float peak = max(max(light.r, light.g), max(light.b, 1e-6));
    vec3 mapped = mix(rolledOff(light), light * rolledOff(vec3(peak)).r / peak, 0.7 / (1.0 + 0.1 * peak * peak));
    return toSrgb(mix(min(light, 1.0), mapped, toneMapping));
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

// Half a step of noise keeps slow, dark gradients from banding. See `Finishing` for the alpha.
vec4 pixelOf(vec3 srgb, float occluded, float isSoft) {
    return vec4(srgb + (hashOf(gl_FragCoord.xy) - 0.5) / 255.0,
                mix(1.0, (2.0 * floor(127.0 * occluded) + isSoft) / 255.0, isFinished));
}
)";

inline const std::string roomSurfaces = R"(
vec3 floorboardsAt(vec2 point) {
    const vec2 board = vec2(1.7, 0.14);
    vec2 pixel = fwidth(point) / board + 1e-6;
    vec2 p = point / board;
    p.x += hashOf(vec2(floor(p.y), 7));
    vec2 toJoint = 0.5 - abs(fract(p) - 0.5);
    vec2 width = max(0.003 / board, pixel);
    vec2 joint = max(1.0 - toJoint / width, 0.0) * 0.003 / board / width;
    // Each board's own tone fades out before its edge, and from afar, so that nothing shimmers.
    vec2 sharp = min(toJoint / pixel, 1.0) * max(1.0 - pixel, 0.0);
    float tone = (hashOf(floor(p)) - 0.5) * sharp.x * sharp.y;
    return (1.0 + tone * vec3(0.24, 0.27, 0.3)) * (1.0 - 0.6 * max(joint.x, joint.y));
}

vec3 withSkirting(vec3 albedo, float height, float pixel) {
    vec2 under = clamp((vec2(0.105, 0.113) - height) / (pixel + 1e-6) + 0.5, 0.0, 1.0);
    return mix(albedo * (1.0 - 0.45 * under.y), vec3(0.86, 0.85, 0.82), under.x);
}
)";

inline const std::string litFigureFragment = shadowing + illumination + developing + roomSurfaces + painting + R"(
in vec3 worldPosition;
in vec3 worldNormal;
flat in vec4 ownColor;
uniform float roughness;
uniform vec4 emission; // Its alpha says that the material takes no light.
uniform sampler2D emissionImage;
uniform int hasEmissionImage;
uniform vec3 nature;   // Whether it is a body, a wall, or the floor of a room.
uniform vec4 bulb;     // Where the light inside it is; w says whether it has one.
uniform vec3 bulbColor;
uniform float isSeenThrough;
out vec4 result;

void main() {
    vec4 painted = paint();
    vec3 albedo = tinted(ownColor) * painted.rgb;
    vec3 n = normalize(worldNormal) * (gl_FrontFacing ? 1.0 : -1.0);
    Surface surface = surfaceAt(worldPosition, n, albedo, roughness, nature.x, 4);
#if ROOMS
    albedo *= mix(vec3(1), floorboardsAt(worldPosition.xz), nature.z);
    float height = worldPosition.y - surface.indoors.floorLevel;
    albedo = mix(albedo, withSkirting(albedo, height, fwidth(worldPosition.y)), nature.y);
#endif
    Lighting light = lightingOf(surface, SUNLIGHT(worldPosition + n * shadowBias));
    vec3 glow = emission.rgb;
    for (int i = 0; i < hasEmissionImage; ++i) {
        glow *= texture(emissionImage, texturePoints.zw).rgb;
    }
    // The faint glow of eyes and teeth stands for light that they catch, so it dies with the light.
    glow *= nature.x > 0.0 && glow.g < 0.2 ? min(2.0 * light.ambient, 1.0) : vec3(1);
    // A shade is brightest level with its bulb.
    float level = abs(dot(n, normalize(worldPosition - bulb.xyz)));
    glow = bulb.w * glow.r > 0.0 ? albedo * bulbColor * (0.25 + level * level * level * level) : glow;
    vec3 whole = mix(albedo * (light.ambient + light.direct) + light.highlight + glow, albedo, emission.a);
    float occluded = occludedShare(albedo * light.ambient, albedo * light.direct, whole) * (1.0 - emission.a);
    result = pixelOf(developed(whole), occluded * (1.0 - 0.35 * nature.x), nature.x);
    result.a = mix(result.a, color.a * painted.a, isSeenThrough);
}
)";

/// For a figure whose triangles are a few pixels across.
inline const std::string smallLitFigureVertex = shadowing + illumination + skinning + R"(
uniform float roughness;
uniform vec3 nature;
out vec4 shaded;

void main() {
    Placed vertex = place();
    vec3 albedo = tinted(vertex.color) * paint.rgb;
    vec3 n = normalize(vertex.normal);
    vec3 p = (toShadow * vec4(vertex.position + n * shadowBias, 1)).xyz * 0.5 + 0.5;
    float inSun = p.xy == clamp(p.xy, 0.0, 1.0) ? textureLod(shadowMap, vec3(p.xy, min(p.z, 0.9999)), 0.0) : 1.0;
    Lighting light = lightingOf(surfaceAt(vertex.position, n, albedo, roughness, nature.x, 1), inSun);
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
    float size = max(0.022, 40.0 * pixelAngle);
    return pow(chance, 7.0) * max(1.0 - length(off) / size, 0.0) * (0.022 / size) * smoothstep(0.02, 0.2, ray.y);
}

vec3 skyAt(vec3 ray) {
    float height = abs(ray.y);
    vec3 low = horizonToward(ray);
    // Square roots are close to how the eye, and sRGB, would blend them.
    vec3 sky = mix(sqrt(low), sqrt(zenith), min(sqrt(height) * (1.0 + 0.35 * weather.x), 1.0));
    sky *= sky;
#if WEATHER
    vec2 p = 2.2 * ray.xz / (height + 0.14);
    float density = 0.55 * noiseAt(p) + 0.3 * noiseAt(2.3 * p + 17.0) + 0.15 * noiseAt(5.7 * p + 43.0);
    float cover = smoothstep(0.0, 0.3, density - 0.75 + 0.6 * weather.y) * min(8.0 * weather.y, 1.0);
    vec3 cloud = mix(vec3(1.35 * low.b), low * 0.8, max(weather.x, weather.y * weather.y * (0.3 + density)));
    sky = mix(sky, cloud, 0.8 * cover * smoothstep(0.0, 0.12, height));
    float nearSun = max(dot(ray, toSun), 0.0);
    sky += sunlight * (0.35 * pow(nearSun, 60.0) + 12.0 * smoothstep(0.99985, 0.9999, nearSun)) * (1.0 - weather.y);
    sky += weather.z * starsAt(ray);
#endif
    return sky;
}
)";

inline const std::string litBackdropFragment = shadowing + illumination + developing + skies + gridLines + R"(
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
    float grid = gridStrength * max(0.055 * lines(point.xz, pixel, 1.0), 0.1 * lines(point.xz, pixel, 10.0));
    vec3 albedo = ground * (1.0 + 3.6 * grid);
    Surface surface = surfaceAt(point, vec3(0, 1, 0), albedo, 1.0, 0.0, meets ? 4 : 0);
    // The fill is for what stands on the ground, which would otherwise darken toward the horizon.
    surface.toEye = vec3(0.97, 0.25, 0);
    Lighting light = lightingOf(surface, SUNLIGHT(point));
    float away = distance / haze;
    float clear = meets ? 1.0 / (1.0 + away * away) : 0.0;
    vec3 whole = mix(meets ? horizonToward(ray) : skyAt(ray), albedo * (light.ambient + light.direct), clear);
    result = pixelOf(developed(whole), clear * occludedShare(albedo * light.ambient, albedo * light.direct, whole), 0.0);
}
)";

} // namespace hitmark::shaders
