#include "render/offscreen.h"
#include "support/staging.h"

namespace hitmark::test {

namespace {

Vec3 colorAt(const Image& image, const Camera& camera, const Vec3& point) {
    const glm::ivec2 pixel(must(camera.project(point)));
    const std::size_t at = std::size_t{4} * (pixel.y * image.width + pixel.x);
    return Vec3(image.rgba[at], image.rgba[at + 1], image.rgba[at + 2]) / 255.0;
}

Picture pictureOf(const Stage& stage, double time) {
    Picture picture = Picture::of(stage, evaluate(stage, time));
    picture.environment.grid = false;
    return picture;
}

} // namespace

TEST_CASE("The GPU skins a limb to where the CPU has it", "[render]") {
    const Stage stage = stageOf(R"(<actor id="a" model="mannequin" color="1 0 0"><play clip="kick"/></actor>)");
    const Camera camera = Orbit{{0, 1, 0}, -pi / 2, 0.1, 4}.camera({320, 240});
    const Vec3 knee = placeOf(stage, "a:shin_r", 0.55);
    OffscreenRenderer renderer;
    const Vec3 kicking = colorAt(renderer.render(pictureOf(stage, 0.55), camera), camera, knee);
    const Vec3 standing = colorAt(renderer.render(pictureOf(stage, 0), camera), camera, knee);
    CHECK(kicking.r > 2 * kicking.g);
    CHECK(standing.r < standing.b);
}

TEST_CASE("Things cast shadows, show their textures, and hide the lines behind them", "[render]") {
    const Stage stage =
        stageOf(R"(<model id="m" file="obj/texture-options.obj"/><actor id="flag" model="m" position="2 0 0" scale="2"/>
        <actor id="a" model="box" position="0 2 0"/>)");
    const Camera camera = Orbit{{0, 1, 0}, 0, 0.5, 9}.camera({320, 240});
    Picture picture = pictureOf(stage, 0);
    const Vec3 behindBox = Vec3(0, 2, 0) + glm::normalize(Vec3(0, 2, 0) - camera.pose.position) * 2.0;
    picture.lines.push_back({behindBox - unitX * 2.0, behindBox + unitX, {0, 1, 0, 1}, 4});
    const Image image = OffscreenRenderer().render(picture, camera);
    CHECK(colorAt(image, camera, {-0.9, 0, -1.1}).g < 0.8 * colorAt(image, camera, {-3, 0, -1.1}).g);
    CHECK(colorAt(image, camera, {2.8, 0.5, 0}).r > 3 * colorAt(image, camera, {2.8, 0.5, 0}).b);
    CHECK(colorAt(image, camera, behindBox - unitX * 1.5) == unitY);
    CHECK(colorAt(image, camera, behindBox).r > 0.3);
}

TEST_CASE("In a shot the ground hides what is under it, unless the set goes down there", "[render]") {
    const bool hasCellar = GENERATE(false, true);
    const Stage stage = stageOf(std::string(R"(<actor id="a" model="box" position="0 -1.5 0" color="1 0 0"/>)") +
                                (hasCellar ? R"(<floor points="-5 -2 -5; 5 -2 -5; 5 -2 5; -5 -2 5"/>)" : ""));
    const Camera camera = Orbit{{0, -1, 0}, 0, 0.8, 6}.camera({160, 120});
    const Vec3 color = colorAt(OffscreenRenderer().render(Picture::shotOf(stage, evaluate(stage, 0), camera), camera),
                               camera, {0, -1, 0});
    CHECK((color.r > 2 * color.g) == hasCellar);
}

TEST_CASE("The ground is drawn at its own level, with its grid and its shadows, and hides what digs in", "[render]") {
    const double pitch = GENERATE(0.0, 0.5);
    OffscreenRenderer renderer;
    const auto drawn = [&](double level) {
        const Stage stage =
            stageOf(fmt::format(R"(<actor id="a" model="box" position="0 {} 0" scale="2"/>)", level + 0.5));
        Picture picture = Picture::of(stage, evaluate(stage, 0));
        picture.ground = Ground(level);
        picture.figures.at(0).digsIn = true;
        Orbit orbit{{0, level + 0.3, 0}, 0, pitch, 9};
        orbit.orthographic = pitch == 0;
        return renderer.render(picture, orbit.camera({160, 120})).rgba;
    };
    const std::vector<std::uint8_t> usual = drawn(0);
    const std::vector<std::uint8_t> raised = drawn(2.5);
    int differing = 0;
    for (std::size_t i = 0; i < usual.size(); ++i) {
        differing += std::abs(usual[i] - raised[i]) > 16 ? 1 : 0;
    }
    CHECK(differing < 30);
}

TEST_CASE("A small figure, lit at its vertices, looks like a large one scaled down", "[render]") {
    const Stage stage = stageOf(R"(<actor id="a" model="mannequin" color="1 0.3 0"/>
        <actor id="mirrored" model="mannequin" position="1 0 0" scale="-1 1 1"/>
        <actor id="shaded" model="mannequin" position="-1 0 0"/>
        <actor id="roof" model="box" position="0 4 2" scale="1.2 0.1 3"/>)");
    constexpr int factor = 6;
    const Camera small = Orbit{{0, 0.9, 0}, 0.3, 0.2, 4}.camera({96, 72});
    Camera large = small;
    large.size *= factor;
    OffscreenRenderer renderer;
    const Image few = renderer.render(pictureOf(stage, 0), small);
    const Image many = renderer.render(pictureOf(stage, 0), large);
    double error = 0;
    double worst = 0;
    for (std::size_t i = 0; i < few.rgba.size(); ++i) {
        const std::size_t x = i / 4 % 96 * factor;
        const std::size_t y = i / 4 / 96 * factor;
        double mean = 0;
        for (std::size_t k = 0; k < std::size_t{factor} * factor; ++k) {
            mean += many.rgba[4 * ((y + k / factor) * 96 * factor + x + k % factor) + i % 4] / double{factor * factor};
        }
        error += std::abs(mean - few.rgba[i]) / static_cast<double>(few.rgba.size());
        worst = std::max(worst, std::abs(mean - few.rgba[i]));
    }
    CHECK(error < 1);
    CHECK(worst < 90);
}

TEST_CASE("A faded actor is its solid picture mixed with what is behind it, and so is its shadow", "[render]") {
    const Stage stage = stageOf(R"(<actor id="a" model="box" position="0 2 0" color="1 0 0">
        <key time="0" opacity="0"/><key time="1" opacity="1"/></actor>
        <actor id="behind" model="box" position="0 1 -4" scale="3 3 0.1" color="0 0 1"/>)");
    const Camera camera = Orbit{{0, 1, 0}, 0, 0.3, 9}.camera({320, 240});
    OffscreenRenderer renderer;
    const Image gone = renderer.render(pictureOf(stage, 0), camera);
    const Image solid = renderer.render(pictureOf(stage, 1), camera);
    const double opacity = GENERATE(0.25, 0.5, 0.75);
    const Image faded = renderer.render(pictureOf(stage, opacity), camera);
    const Vec3 onBox{0, 2, 0.5};
    const Vec3 inShadow{-1.08, 0, -1.29};
    for (const Vec3& point : {onBox, inShadow}) {
        const Vec3 from = colorAt(gone, camera, point);
        const Vec3 to = colorAt(solid, camera, point);
        REQUIRE(glm::distance(from, to) > 0.1);
        CHECK(glm::distance(colorAt(faded, camera, point), glm::mix(from, to, opacity)) <
              0.04 * glm::distance(from, to));
    }
    Picture without = pictureOf(stage, 0);
    without.figures.erase(without.figures.begin());
    CHECK(colorAt(renderer.render(without, camera), camera, onBox) == colorAt(gone, camera, onBox));
}

TEST_CASE("An actor that starts to fade stays in sight behind a slanting pane, or in a glass case", "[render]") {
    const std::string glass =
        GENERATE(R"(position="0.3 0 -0.2" scale="4 2 0.05" euler="0 50 0")", R"(position="0 0 -0.1" scale="2")");
    const Stage stage = stageOf(R"(<actor id="a" model="box" scale="0.5" position="-0.6 0 0" color="1 0 0">
        <key time="0" opacity="1"/><key time="1" opacity="0.98"/></actor>
        <actor id="glass" model="box" color="0 0 1" opacity="0.3" )" +
                                glass + "/>");
    const Camera camera = Orbit{{-0.6, 0, 0}, 0, 0.1, 6}.camera({160, 120});
    OffscreenRenderer renderer;
    const auto seenAt = [&](double time) {
        return colorAt(renderer.render(pictureOf(stage, time), camera), camera, {-0.6, 0, 0.25});
    };
    CHECK(seenAt(0).b > 0.15);
    CHECK(glm::distance(seenAt(0), seenAt(1)) < 0.04);
}

} // namespace hitmark::test
