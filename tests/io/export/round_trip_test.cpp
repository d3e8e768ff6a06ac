#include "io/export/bake.h"
#include "support/gltf_writer.h"
#include "support/models.h"

namespace hitmark::test {

namespace {

nlohmann::json bakedJsonOf(const FilePath& model, const TempFolder& folder) {
    const Stage stage =
        stageOf(fmt::format(R"(<model id="m" file="{}"/><actor id="a" model="m"/>)", model.filename().string()),
                model.parent_path());
    CHECK(bake(stage, {folder / "baked.gltf", {}}, {0, 0}).empty());
    return nlohmann::json::parse(readFile(folder / "baked.gltf"));
}

} // namespace

TEST_CASE("A glTF bake keeps alpha modes, maps, factors and samplers", "[io]") {
    const TempFolder folder;
    const FilePath samples = dataFile("faults/gltf");
    const nlohmann::json blend = bakedJsonOf(samples / "blend.gltf", folder)["materials"][0];
    CHECK(blend["alphaMode"] == "BLEND");
    CHECK(blend["pbrMetallicRoughness"].value("baseColorFactor", nlohmann::json{1, 1, 1, 1})[3] == 1);

    const nlohmann::json pbr = bakedJsonOf(samples / "pbr.gltf", folder)["materials"][0];
    CHECK(pbr.contains("normalTexture"));
    CHECK(pbr["emissiveFactor"] == nlohmann::json{1, 1, 0});
    CHECK(pbr["pbrMetallicRoughness"].value("metallicFactor", 1.0) == 1);

    CHECK(bakedJsonOf(samples / "card_mask.gltf", folder)["materials"][0]["alphaMode"] == "MASK");
    for (const char* name : {"card_nearest.gltf", "card_clamp.gltf"}) {
        const nlohmann::json sampler = bakedJsonOf(samples / name, folder)["samplers"][0];
        const nlohmann::json original = nlohmann::json::parse(readFile(samples / name))["samplers"][0];
        for (const auto& [field, value] : original.items()) {
            CHECK(sampler.value(field, nlohmann::json()) == value);
        }
    }
}

TEST_CASE("Vertex colours go into a glTF and an OBJ, and come back", "[io]") {
    const TempFolder folder;
    folder.write("a.obj", "v 0 0 0 1 0 0\nv 1 0 0 0 0.5 0\nv 0 1 0 0 0 1\nf 1 2 3\n");
    const Stage stage = stageOf(R"(<model id="m" file="a.obj"/><actor id="a" model="m"/>)", folder.path());
    bake(stage, {folder / "b.glb", {}}, {0, 0});
    bake(stage, {folder / "b#.obj", {}}, {0, 0});
    for (const char* name : {"b.glb", "b0.obj"}) {
        const std::vector<glm::vec4> colors = quietModel(folder / name)->meshes.at(0).colors;
        REQUIRE(colors.size() == 3);
        CHECK(glm::distance(linearToSrgb(Vec3(colors[1])), Vec3(0, 0.5, 0)) < 1e-3);
    }
}

TEST_CASE("Two people of one model, and a scene whose lens zooms, read back from a glTF as they were", "[io]") {
    const TempFolder folder;
    for (const char* name : {"two.xml", "zoom.xml"}) {
        const Stage stage = quietStageOf(dataFile("faults/gltf") / name);
        bake(stage, {folder / "baked.glb", {}}, {0, 48});
        const ModelPtr model = quietModel(folder / "baked.glb");
        for (const double time : {0.0, 0.25, 2.0}) {
            const std::vector<Vec3> read = verticesAt(*model, time);
            for (std::size_t actor = 0; actor < stage.actors.size() && stage.actors[actor].asset; ++actor) {
                const std::vector<Vec3> wanted = verticesOf(stage.actors[actor], Evaluator(stage, time).actor(actor));
                for (std::size_t i = 0; i < wanted.size(); i += wanted.size() / 20) {
                    CHECK(distanceToNearest(read, wanted[i]) < 1e-4);
                }
            }
        }
    }
}

TEST_CASE("A name that looks like a formula stays text in a CSV", "[io]") {
    const TempFolder folder;
    bake(quietStageOf(dataFile("faults/gltf/formula.xml")), {folder / "a.csv", {}}, {0, 0}, ignoreProgress,
         {.bones = true});
    const std::string table = readFile(folder / "a.csv");
    CHECK(contains(table, "'=1+2"));
    CHECK_FALSE(contains(table, ",=1+2"));
    CHECK_FALSE(contains(table, "\"=1+2"));
}

} // namespace hitmark::test
