#include "render/coarse_mesh.h"
#include "render/damage.h"
#include "support/pictures.h"

namespace hitmark::test {

namespace {

/// The share of the pixels in which some colour differs by more than `steps`.
double shareThatDiffers(const Image& a, const Image& b, int steps) {
    REQUIRE(a.rgba.size() == b.rgba.size());
    double count = 0;
    for (std::size_t i = 0; i < a.rgba.size(); i += 4) {
        const auto differs = [&](std::size_t channel) {
            return std::abs(a.rgba[i + channel] - b.rgba[i + channel]) > steps;
        };
        count += differs(0) || differs(1) || differs(2) ? 1 : 0;
    }
    return count / (a.width * a.height);
}

/// A furnished room with a walker in it, under a group that stands at `place`.
std::string parlourAt(std::string_view place, std::string_view environment) {
    return fmt::format(R"(<environment {}/><actor id="g" position="{}"/>
        <wall parent="g" points="-3 0 -2.5; 3 0 -2.5; 3 0 2.5; -3 0 2.5" closed="true" height="3"/>
        <actor id="table" parent="g" model="table" position="1 0 -1"/>
        <actor id="book" parent="table" model="book" position="0 0.75 0"/>
        <actor id="she" parent="g" model="woman" position="-0.5 0 -0.6"/>
        <camera id="c" parent="g" lens="24" position="0 1.6 2" euler="-12 0 0"/>)",
                       environment, place);
}

struct Framed {
    Framed(const Stage& stage, double time)
        : camera(cameraOf(stage, must(stage.cameraAt(time)), time, {480, 270})),
          picture(Picture::shotOf(stage, evaluate(stage, time), camera)) {}

    Camera camera;
    Picture picture;
};

} // namespace

TEST_CASE("A draft is nearly the full picture", "[render][draft]") {
    const Stage stage = stageOf(parlourAt("0 0 0", GENERATE("", R"(preset="noon")")));
    const Framed shot(stage, 0);
    OffscreenRenderer renderer;
    const Image full = renderer.render(shot.picture, shot.camera);
    CHECK(shareThatDiffers(renderer.draft(shot.picture, shot.camera), full, 40) < 0.04);
    CHECK(shareThatDiffers(renderer.render(shot.picture, shot.camera), full, 0) == 0);
    CHECK(renderer.draft(shot.picture, shot.camera, 0.5).width == 240);
}

TEST_CASE("A draft that draws only what has changed is the same as one drawn whole", "[render][draft]") {
    Random random(GENERATE(1U, 2U, 3U));
    std::string body = fmt::format(R"(<environment elevation="{}"/><camera id="c" position="0 6 14" euler="-22 0 0"/>
        <actor id="wall" model="box" position="1 1 0" scale="3 2 0.2"/><actor id="sofa" model="sofa" position="-3 0 2"/>)",
                                   random.between(20, 70));
    for (int walker = 0; walker < 2; ++walker) {
        body += fmt::format(R"(<actor id="w{}" model="man"><path><AP p0="{} 0 5"/><AP p0="{} 0 -5"/></path></actor>)",
                            walker, random.between(-6, 6), random.between(-6, 6));
    }
    const Stage stage = stageOf(body);
    const auto shotAt = [&](double time) {
        Framed shot(stage, time);
        shot.picture.lines.push_back({{-5, 0.1, 0}, {time, 0.1, 3}, {1, 1, 0, 0.5}, 3});
        return shot;
    };
    OffscreenRenderer renderer;
    DamageTracker tracker;
    int partial = 0;
    for (int step = 0; step < 6; ++step) {
        const Framed before = shotAt(random.between(0, 6));
        const Framed after = shotAt(random.between(0, 6));
        tracker.next(before.picture, before.camera, {480, 270});
        partial += tracker.next(after.picture, after.camera, {480, 270}).isWhole ? 0 : 1;
        renderer.draft(before.picture, before.camera);
        const Image patched = renderer.draft(after.picture, after.camera);
        renderer.draft(Picture(), Camera{.size = after.camera.size});
        CHECK(shareThatDiffers(patched, renderer.draft(after.picture, after.camera), 24) < 2e-4);
    }
    CHECK(partial >= 4);
}

TEST_CASE("Nothing is drawn again of a picture that has not changed", "[render][draft]") {
    const Framed shot(stageOf(parlourAt("0 0 0", "")), 0);
    DamageTracker tracker;
    CHECK(tracker.next(shot.picture, shot.camera, {480, 270}).isWhole);
    const Damage damage = tracker.next(shot.picture, shot.camera, {480, 270});
    CHECK_FALSE(damage.isWhole);
    CHECK(damage.patches.empty());
    Picture brighter = shot.picture;
    brighter.environment.strength *= 2;
    CHECK(tracker.next(brighter, shot.camera, {480, 270}).isWhole);
    brighter.figures.clear();
    CHECK(tracker.next(brighter, shot.camera, {48, 27}).isWhole);
}

TEST_CASE("A draft's shadows follow what moves under a light", "[render][draft]") {
    const Stage stage = stageOf(R"(<environment preset="night"/><light id="l" position="0 3 0"/>
        <actor id="b" model="box"><key time="0" position="-1 1 0"/><key time="1" position="1 1 0"/></actor>
        <actor id="m" model="man"><path><AP p0="-1 0 1"/><AP p0="2 0 1"/></path></actor>
        <camera id="c" position="0 3 7" euler="-22 0 0"/>)");
    const Framed before(stage, 0);
    const Framed after(stage, 1);
    const Image fresh = OffscreenRenderer().draft(after.picture, after.camera);
    OffscreenRenderer renderer;
    CHECK(shareThatDiffers(renderer.draft(before.picture, before.camera), fresh, 8) > 0.02);
    CHECK(shareThatDiffers(renderer.draft(after.picture, after.camera), fresh, 0) == 0);
    CHECK(shareThatDiffers(renderer.render(after.picture, after.camera), fresh, 30) < 0.02);
}

TEST_CASE("A coarse person has far fewer triangles, and fills the same space", "[render][draft]") {
    const ModelPtr person = silhouetteOf(*stageOf(R"(<actor id="a" model="man"/>)").actors[0].model);
    REQUIRE(person);
    const Mesh& mesh = person->meshes[0];
    const std::vector<std::uint32_t> coarse = coarseIndicesOf(*person, 0, coarsenessWithin(*person, 0.02));
    CHECK(coarse.size() < mesh.indices.size() / 4);
    const auto sizeOf = [&](const std::vector<std::uint32_t>& indices) {
        Bounds filled;
        for (const std::uint32_t index : indices) {
            filled.add(Vec3(mesh.vertices[index].position));
        }
        return filled.size();
    };
    const Vec3 lost = sizeOf(mesh.indices) - sizeOf(coarse);
    CHECK(lost.y < 0.04);
    // Fingers are thinner than the error, so they may go.
    CHECK(glm::length(lost) < 0.15);
}

TEST_CASE("A scene 10 km from the origin looks as it does there", "[render][draft]") {
    const char* environment = GENERATE("", R"(preset="noon" rooms="false")");
    OffscreenRenderer renderer;
    const Framed near(stageOf(parlourAt("0 0 0", environment)), 0);
    const Framed far(stageOf(parlourAt("10000 0 -10000", environment)), 0);
    CHECK(shareThatDiffers(renderer.render(near.picture, near.camera), renderer.render(far.picture, far.camera), 8) <
          1e-4);
}

TEST_CASE("The least that OpenGL 3.3 promises is enough", "[render][draft]") {
    const Stage stage = stageOf(R"(<crowd id="c" model="mannequin" count="1200" columns="40" spacing="0.6"/>
        <environment elevation="90"/><camera id="eye" position="0 14 22" euler="-35 0 0"/>)");
    Framed shot(stage, 0);
    shot.picture.figures.clear();
    shot.picture.add(Agents(stage, stage.crowds[0], 0),
                     Camera{.pose = shot.camera.pose, .size = {16000, 9000}, .fieldOfView = 2});
    REQUIRE(shot.picture.figures.size() == 1200);
    const Image unlimited = OffscreenRenderer().render(shot.picture, shot.camera);
    CHECK(shareThatDiffers(OffscreenRenderer({.bufferTexels = 65536}).render(shot.picture, shot.camera), unlimited,
                           0) == 0);
    CHECK(shareThatDiffers(OffscreenRenderer({.bufferTexels = 900}).render(shot.picture, shot.camera), unlimited, 0) ==
          0);

    const Framed lit(stageOf(parlourAt("0 0 0", R"(preset="night")") + R"(<light id="l" position="0 2.5 0"/>)"), 0);
    const Image small = OffscreenRenderer({.textureSize = 1024}).render(lit.picture, lit.camera);
    CHECK(shareThatDiffers(small, OffscreenRenderer().render(lit.picture, lit.camera), 40) < 0.02);
}

TEST_CASE("A texture that is too large for the driver is shrunk", "[render][draft]") {
    Image stripes{4096, 2};
    for (int pixel = 0; pixel < stripes.width * stripes.height; ++pixel) {
        stripes.rgba.insert(stripes.rgba.end(), {static_cast<std::uint8_t>(pixel % 2 == 0 ? 200 : 0), 0, 50, 255});
    }
    Framed shot(stageOf(R"(<actor id="a" model="box"/><camera id="c" position="0 0.2 1"/>)"), 0);
    Model box = *shot.picture.figures[0].model;
    box.materials[0] = {.color = Vec3(1)};
    box.materials[0].isUnlit = true;
    box.materials[0].texture.image = std::make_shared<const Image>(stripes);
    shot.picture.figures[0] = {.model = std::make_shared<const Model>(box)};
    const Image image = OffscreenRenderer({.textureSize = 1024}).render(shot.picture, shot.camera);
    const std::size_t middle = std::size_t{4} * (135 * 480 + 240);
    CHECK(image.rgba[middle] == Approx(100).margin(2));
    CHECK(image.rgba[middle + 2] == Approx(50).margin(2));
}

} // namespace hitmark::test
