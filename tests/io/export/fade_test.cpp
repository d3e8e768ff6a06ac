#include "io/export/bake.h"
#include "stage/features/actor/schema.h"
#include "support/playing.h"

#include <nlohmann/json.hpp>

namespace hitmark::test {

namespace {

const std::string fadingBox =
    R"(<actor id="a" model="box"><key time="0" opacity="0.25"/><key time="2f" opacity="0.75"/></actor>)";

} // namespace

TEST_CASE("An actor goes on fading after physics has taken it over, and the fade needs no new simulation", "[io]") {
    const std::string body = R"(<actor id="a" model="mannequin" opacity="0.5"><ragdoll time="0"/></actor>
        <actor id="b" model="mannequin"><ragdoll time="0"/><key time="0" opacity="1"/><key time="2" opacity="0"/></actor>)";
    const Frame frame = evaluate(played(body, 2), 1.5);
    CHECK(frame.actors[0].opacity == 0.5);
    CHECK(frame.actors[1].opacity == Approx(0.25));
    const Scene scene = sceneOf(body);
    const Scene solid = scene.update(scene.things()[0]->uid, [](Element& actor) { actor.unset(prop::opacity); });
    CHECK(stageOf(solid).signature == stageOf(scene).signature);
}

TEST_CASE("In a glTF a fading actor has materials of its own, whose alpha is animated", "[io]") {
    const TempFolder folder;
    bake(stageOf(fadingBox + R"(<actor id="solid" model="box"/><actor id="glass" model="box" opacity="0.5"/>)"),
         {folder / "a.gltf", {}}, {0, 2});
    const nlohmann::json gltf = nlohmann::json::parse(readFile(folder / "a.gltf"));
    const auto materialIndexOf = [&](std::size_t node) {
        return gltf["meshes"][gltf["nodes"][node]["mesh"].get<std::size_t>()]["primitives"][0]["material"]
            .get<std::size_t>();
    };
    const auto alphaOf = [&](std::size_t node) {
        const nlohmann::json& material = gltf["materials"][materialIndexOf(node)];
        return material.value("alphaMode", "") == "BLEND"
                   ? material["pbrMetallicRoughness"]["baseColorFactor"][3].get<double>()
                   : 1;
    };
    CHECK(alphaOf(0) == 0.25);
    CHECK(alphaOf(1) == 1);
    CHECK(alphaOf(2) == 0.5);
    const nlohmann::json& channels = gltf["animations"][0]["channels"];
    REQUIRE(channels.size() == 1);
    CHECK(channels[0]["target"]["extensions"]["KHR_animation_pointer"]["pointer"] ==
          fmt::format("/materials/{}/pbrMetallicRoughness/baseColorFactor", materialIndexOf(0)));
}

TEST_CASE("Each OBJ frame has its own opacity, and an MS3D keeps the first and says so", "[io]") {
    const TempFolder folder;
    const Stage stage = stageOf(fadingBox);
    const auto opacityIn = [&](const char* file) {
        return required(importModel(folder / file).model).materials.back().opacity;
    };
    // In two runs, which share one .mtl.
    bake(stage, {folder / "f_#.obj", {}}, {0, 1});
    bake(stage, {folder / "f_#.obj", {}}, {2, 2});
    for (const auto& [file, opacity] : {std::pair("f_0.obj", 0.25), {"f_1.obj", 0.5}, {"f_2.obj", 0.75}}) {
        const ModelPtr model = importModel(folder / file).model;
        CHECK(required(model).materials.at(model->meshes.at(0).material).opacity == Approx(opacity));
    }
    const Names notes = bake(stage, {folder / "a.ms3d", {}}, {0, 2});
    CHECK(opacityIn("a.ms3d") == Approx(0.25));
    CHECK(contains(notes.at(0), "no fades"));
}

TEST_CASE("An opacity that cannot do what it seems to is warned of", "[io]") {
    const Stage stage = stageOf(R"(<actor id="a" model="mannequin"><key time="0" bone="head" opacity="0.5"/></actor>
        <camera id="c"><key time="0" opacity="0.5"/></camera><projectile id="p" opacity="0.5"/>)");
    CHECK(contains(problemsOf(stage), "a bone has no 'opacity', so this key is for the whole actor"));
    CHECK(contains(problemsOf(stage), "a key for 'opacity' belongs in <actor>"));
    CHECK(contains(problemsOf(stage), "<projectile> has no attribute 'opacity'"));
    const Frame frame = evaluate(stage, 0);
    CHECK(frame.actors[1].opacity == 1);
    CHECK(frame.actors[2].opacity == 1);
}

} // namespace hitmark::test
