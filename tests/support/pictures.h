#pragma once

#include "render/offscreen.h"
#include "stage/features/camera/camera.h"
#include "support/staging.h"

namespace hitmark::test {

/// What the cut shows at one time.
struct Photograph {
    Camera camera;
    Image image;

    Photograph(OffscreenRenderer& renderer, const Stage& stage, double time = 0, const Vec2& size = {320, 180})
        : camera(cameraOf(stage, must(stage.cameraAt(time)), time, size)),
          image(renderer.render(Picture::shotOf(stage, evaluate(stage, time), camera), camera)) {}

    /// In linear light.
    Vec3 at(int x, int y) const {
        REQUIRE((x >= 0 && x < image.width && y >= 0 && y < image.height));
        return uncheckedAt(x, y);
    }
    Vec3 at(const Vec3& point) const {
        const glm::ivec2 pixel(must(camera.project(point)));
        return at(pixel.x, pixel.y);
    }
    Vec3 uncheckedAt(int x, int y) const {
        const std::uint8_t* pixel = &image.rgba[4 * static_cast<std::size_t>(y * image.width + x)];
        return srgbToLinear(Vec3(pixel[0], pixel[1], pixel[2]) / 255.0);
    }
};

} // namespace hitmark::test
