/// What a mesh looks like, and conversions between colour spaces.
#pragma once

#include "base/math.h"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace hitmark {

struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba; ///< sRGB, top row first. Empty for an image that is only kept for export.
    bool hasAlpha = false;
    /// The file's own bytes where it is a PNG or JPEG, so that an export need not compress it again.
    std::string original;
};

using ImagePtr = std::shared_ptr<const Image>;

/// How an image is read between and beyond its pixels. The numbers are OpenGL's, which glTF uses too.
struct Sampler {
    static constexpr int repeat = 10497;
    static constexpr int clampToEdge = 33071;
    static constexpr int linear = 9729;
    static constexpr int linearMipmapLinear = 9987;

    int wrapU = repeat;
    int wrapV = repeat;
    int magnify = linear;
    int minify = linearMipmapLinear;

    auto operator<=>(const Sampler&) const = default;
};

struct Texture {
    std::string path; ///< As the model names it.
    ImagePtr image;   ///< Null if there is none, or it was not found.
    Sampler sampler;
};

/// How a texture is laid on a mesh.
struct UvMapping {
    std::size_t set = 0; ///< Of the mesh's `uvSets`.
    glm::dmat2 turnAndScale{1};
    Vec2 offset{0};

    /// `sets` is not empty.
    Vec2 uvOf(const std::vector<std::vector<glm::vec2>>& sets, std::size_t vertex) const {
        return offset + turnAndScale * Vec2(sets[set < sets.size() ? set : 0][vertex]);
    }
};

struct GltfMaterial;

struct Material {
    /// What an actor's own colour does to it.
    enum class Tint { Multiply, Replace, Ignore };
    /// What its alpha does, which is the product of its opacity, its texture's alpha and its vertices'.
    enum class Alpha {
        Unstated, ///< In a format that has no modes. It blends if its opacity or its texture calls for that.
        Opaque,
        Mask,
        Blend,
    };

    std::string name;
    Vec3 color{0.8}; ///< sRGB.
    double opacity = 1;
    double roughness = 0.7;
    Tint tint = Tint::Multiply;
    Texture texture;
    Alpha alpha = Alpha::Unstated;
    double alphaCutoff = 0.5; ///< Under which a mask has a hole.
    std::string alphaPath;    ///< Of an image that is read into the texture's alpha.
    Vec3 emission{0};         ///< Linear.
    Texture emissionTexture;
    UvMapping emissionMapping; ///< For a mesh with `uvSets`.
    bool isUnlit = false;
    bool isOneSided = false; ///< The backs of its triangles are not drawn.
    /// What a glTF said of it besides, which is not drawn but goes into a bake.
    std::shared_ptr<const GltfMaterial> gltf;

    Vec3 tinted(const Vec3& actorColor) const {
        if (tint == Tint::Ignore) {
            return color;
        }
        return tint == Tint::Replace ? actorColor : color * actorColor;
    }
};

inline Vec3 srgbToLinear(const Vec3& c) {
    return glm::mix(glm::pow((c + 0.055) / 1.055, Vec3(2.4)), c / 12.92, glm::lessThanEqual(c, Vec3(0.04045)));
}

inline Vec3 linearToSrgb(const Vec3& c) {
    return glm::mix(1.055 * glm::pow(c, Vec3(1 / 2.4)) - 0.055, c * 12.92, glm::lessThanEqual(c, Vec3(0.0031308)));
}

} // namespace hitmark
