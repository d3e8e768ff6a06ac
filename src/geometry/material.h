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
    std::vector<std::uint8_t> rgba; ///< sRGB, top row first.
    bool hasAlpha = false;
    /// The file's own bytes where it is a PNG or JPEG, so that an export need not compress it again.
    std::string original;
};

struct Material {
    /// What an actor's own colour does to it.
    enum class Tint { Multiply, Replace, Ignore };

    std::string name;
    Vec3 color{0.8}; ///< sRGB.
    double opacity = 1;
    double roughness = 0.7;
    Tint tint = Tint::Multiply;
    std::string texturePath; ///< As the model names it.
    std::shared_ptr<const Image> texture;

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
