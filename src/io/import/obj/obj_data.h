/// An OBJ's geometry as its text has it: lists of numbers, and faces that point into them.
#pragma once

#include "rig/skeleton/model.h"

namespace hitmark {

struct ObjData {
    /// The numbers of its position, texture coordinates and normal. They count from 1, and 0 is none.
    using Corner = std::array<std::uint32_t, 3>;

    struct Face {
        std::uint32_t corners = 0; ///< How many. They follow those of the face before.
        std::uint32_t material = 0;
        std::uint32_t node = 0;
        int line = 0;
    };

    std::vector<glm::vec3> positions;
    std::vector<glm::vec4> colors; ///< sRGB, up to the last position that has one. Alpha is 0 for those with none.
    std::vector<glm::vec2> uvs;
    std::vector<glm::vec3> normals;
    std::vector<Corner> corners;
    std::vector<Face> faces; ///< Each has three corners or more, whose positions exist.
    std::vector<std::string> materials{""};
    std::vector<ModelNode> nodes{{}};
    std::vector<std::string> libraries; ///< What follows each `mtllib`.
};

/// Throws `FileError`, with the line.
ObjData parseObj(std::string_view bytes, std::vector<std::string>& warnings);

} // namespace hitmark
