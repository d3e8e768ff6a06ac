/// What the shaders of the sky and the ground share.
#pragma once

#include <string>

namespace hitmark::shaders {

inline const std::string backdropVertex = R"(
uniform vec3 origin[3];    // Of the rays through the three corners of a triangle that covers the picture.
uniform vec3 direction[3];
out vec3 rayOrigin;
out vec3 rayDirection;
void main() {
    rayOrigin = origin[gl_VertexID];
    rayDirection = direction[gl_VertexID];
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 1, 1);
}
)";

inline const std::string probeFragment = R"(
void main() {}
)";

inline const std::string gridLines = R"(
float lines(vec2 p, vec2 pixel, float spacing) {
    vec2 near = 1.0 - min(abs(fract(p / spacing - 0.5) - 0.5) * spacing / pixel, 1.0);
    near *= smoothstep(3.0, 14.0, spacing / pixel);
    return max(near.x, near.y);
}
)";

} // namespace hitmark::shaders
