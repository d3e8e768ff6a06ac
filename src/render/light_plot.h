/// A picture's lights and rooms, as the lit shaders read them. Light is linear, and 1 shows a white surface as white.
#pragma once

#include "render/picture.h"

namespace hitmark {

/// See shaders/lit.h for the arrays.
struct LightPlot {
    /// Those nearest to the camera count.
    static constexpr std::size_t mostRooms = 8;
    static constexpr std::size_t mostEdges = 64;
    static constexpr std::size_t mostWindows = 4;

    enum class Source { Point, Spot, Lamp, Window };

    /// The lights that throw shadows, then the others, and then the sky through each window.
    std::vector<Source> sources;
    std::vector<glm::vec4> lightPlace;
    std::vector<glm::vec4> lightColor;
    std::vector<glm::vec4> lightAxis;
    std::vector<glm::vec4> lightCone;
    std::size_t shadowed = 0;

    /// A room comes before any that is inside it.
    std::vector<glm::vec4> roomSpan;
    std::vector<glm::vec4> roomLight;
    std::vector<glm::vec4> roomEdge;
    std::vector<std::size_t> edgeCounts;

    static LightPlot of(const Picture& picture, const Camera& camera);
};

} // namespace hitmark
