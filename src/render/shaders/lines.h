/// Shaders for lines of a width in pixels.
#pragma once

#include <string>

namespace hitmark::shaders {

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
