#include "render/offscreen.h"
#include "stage/features/camera/camera.h"
#include "support/models.h"

namespace hitmark::test {

TEST_CASE("A glTF's samplers, alpha modes, emission, vertex colours and WebP are drawn", "[render]") {
    OffscreenRenderer renderer;
    for (const auto& [card, x, y] : {std::tuple("opaque_beside", 80, 50),
                                     {"vertex_colour", 80, 80},
                                     {"emissive", 80, 80},
                                     {"short_uv", 50, 50},
                                     {"webp", 50, 50},
                                     {"mask", 50, 50},
                                     {"nearest", 70, 70},
                                     {"clamp", 52, 33}}) {
        const Stage stage = quietStageOf(dataFile(fmt::format("faults/gltf/card_{}.xml", card)));
        const Camera camera = cameraOf(stage, actorNamed(stage, "c"), 0, {160, 160});
        const Image image = renderer.render(Picture::shotOf(stage, evaluate(stage, 0), camera), camera);
        const std::uint8_t* pixel = &image.rgba.at(std::size_t{4} * (y * 160 + x));
        INFO(card << " is " << +pixel[0] << " " << +pixel[1] << " " << +pixel[2]);
        CHECK(pixel[0] > 150);
        CHECK(std::max(pixel[1], pixel[2]) < pixel[0] / 3);
    }
}

TEST_CASE("A one-sided glTF is seen only from its front, mirrored or not", "[render]") {
    OffscreenRenderer renderer;
    for (const auto& [pose, isSeen] : {std::pair(R"(euler="0 180 0")", false), {R"(scale="-1 1 1")", true}}) {
        const Stage stage = stageOf(fmt::format(R"(<model id="m" file="card_emissive.gltf"/>
            <actor id="a" model="m" {}/><camera id="c" position="0 0.5 1.4"/>)",
                                                pose),
                                    dataFile("faults/gltf"));
        const Camera camera = cameraOf(stage, actorNamed(stage, "c"), 0, {16, 16});
        const Image image = renderer.render(Picture::shotOf(stage, evaluate(stage, 0), camera), camera);
        const std::uint8_t* middle = &image.rgba.at(std::size_t{4} * (8 * 16 + 8));
        CHECK((middle[0] > 2 * middle[1]) == isSeen);
    }
}

} // namespace hitmark::test
