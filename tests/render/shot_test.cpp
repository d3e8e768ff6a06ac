#include "io/images.h"
#include "render/batches.h"
#include "render/offscreen.h"
#include "stage/features/camera/camera.h"
#include "stage/features/shot/cuts.h"
#include "support/staging.h"

namespace hitmark::test {

namespace {

struct Snap {
    Image image;

    explicit Snap(const Stage& stage) {
        const Camera camera = cameraOf(stage, must(stage.cameraAt(0)), 0, {160, 90});
        image = OffscreenRenderer().render(Picture::shotOf(stage, evaluate(stage, 0), camera), camera);
    }
    Vec3 at(int x, int y) const {
        const std::uint8_t* pixel = &image.rgba[4 * static_cast<std::size_t>(y * image.width + x)];
        return {pixel[0], pixel[1], pixel[2]};
    }
};

} // namespace

TEST_CASE("A shot has the scene's own ground, and light that is right in sRGB", "[render]") {
    // From straight above. The sun is behind the box, so its shadow falls toward +X.
    const Snap snap(
        stageOf(R"(<environment azimuth="-90" elevation="45" ground="#336699" grid="false" ambient="0 0 0" sun="1 1 1"/>
<actor id="b" model="box" position="0 0.5 0" color="0.5 0.5 0.5"/><camera id="c" position="0 10 0" euler="-90 0 0" lens="72"/>)"));
    CHECK(glm::distance(snap.at(10, 45), Vec3(0x33, 0x66, 0x99)) < 3);
    CHECK(glm::length(snap.at(108, 45)) < 6);
    // sRGB 0.5 is 0.214 in light. The shader's diffuse share is 0.72, and the sun is 45 degrees off.
    CHECK(snap.at(80, 45).g == Approx(255 * linearToSrgb(Vec3(0.214 * 0.72 * std::sqrt(0.5))).g).margin(3));
}

TEST_CASE("The toon look outlines a figure", "[render]") {
    const auto darkest = [](const char* toon) {
        const Snap snap(stageOf(fmt::format(
            R"(<environment toon="{}"/><actor id="b" model="box" position="0 9 0" color="1 1 1"/><camera id="c" position="0 9 4"/>)",
            toon)));
        double least = 255;
        for (int x = 0; x < 160; ++x) {
            least = std::min(least, snap.at(x, 35).g);
        }
        return least;
    };
    CHECK(darkest("false") > 150);
    CHECK(darkest("true") < 130);
}

TEST_CASE("A texture's holes let the view and the sun through", "[render]") {
    const TempFolder folder;
    folder.write("t.png", encodePng({4, 1, {255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 255, 255, 0, 0, 255}, true}));
    folder.write("q.mtl", "newmtl m\nKd 1 1 1\nmap_Kd t.png\n");
    folder.write("q.obj", "mtllib q.mtl\nusemtl m\nv -2 1 1\nv 2 1 1\nv 2 1 -1\nv -2 1 -1\nvt 0 0\nvt 1 0\nvt 1 1\nvt "
                          "0 1\nf 1/1 2/2 3/3 4/4\n");
    const Snap snap(stageOf(
        R"(<environment elevation="90" ground="#00c000" grid="false"/><model id="m" file="q.obj"/><actor id="a" model="m"/><camera id="c" position="0 10 0" euler="-90 0 0" lens="72"/>)",
        folder.path()));
    CHECK(glm::distance(snap.at(45, 45), Vec3(0, 0xc0, 0)) < 4);
    CHECK(snap.at(115, 45).r > 200);
}

TEST_CASE("A crowd is drawn in a few batches, less what is out of view, and simpler from afar", "[render]") {
    const Stage stage = stageOf(
        R"(<crowd id="c" model="boxy_soldier" count="4000" columns="20"/><camera id="eye" position="0 2 100"/>)");
    const Camera camera = cameraOf(stage, 1, 0, {640, 360});
    const Picture picture = Picture::shotOf(stage, evaluate(stage, 0), camera);
    CHECK(picture.figures.size() < 3500);
    const std::vector<Batch> batches = Batches::of(picture, camera, noRotation).batches;
    REQUIRE(batches.size() == 3);
    CHECK(batches.front().first->model == stage.crowds[0].asset->model);
    CHECK(batches.back().first->model->triangleCount() == 12);
}

} // namespace hitmark::test
