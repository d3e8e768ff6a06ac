/// Our own reader of MilkShape 3D models, binary and ASCII, since Assimp poses many of them wrongly.
#pragma once

#include "rig/skeleton/model.h"

namespace hitmark {

/// What both forms of MilkShape file hold.
struct MilkShapeData {
    struct Corner {
        std::size_t vertex = 0;
        glm::vec3 normal{0};
        glm::vec2 uv{0};
    };
    struct Point {
        glm::vec3 position{0};
        std::vector<std::pair<int, double>> weights; ///< By joint; -1 is none.
    };
    struct Group {
        int material = -1;
        std::vector<Corner> corners; ///< Three for each triangle, with valid vertices.
        std::string name;
    };
    struct Joint {
        std::string name;
        std::string parent;
        Transform bind;
        /// On top of `bind`, in seconds.
        Channel<Vec3> translation;
        Channel<Quat> rotation;
    };

    std::vector<Point> points;
    std::vector<Group> groups;
    std::vector<Material> materials;
    std::vector<Joint> joints;
    double frameRate = 24;
    double frames = 0;
};

bool isMilkShapeBinary(std::string_view bytes);
bool isMilkShapeText(std::string_view text);

/// These throw `FileError`.
MilkShapeData parseMilkShapeBinary(std::string_view bytes);
MilkShapeData parseMilkShapeText(std::string_view text);
/// Its one timeline becomes the animation "timeline". Textures are named but not loaded.
Model toModel(const MilkShapeData& data);

/// `shininess` runs to 128.
Material milkShapeMaterial(std::string name, const Vec3& diffuse, double shininess, double opacity,
                           std::string texture);

} // namespace hitmark
