#include "io/export/bake.h"
#include "support/gltf_writer.h"
#include "support/models.h"

namespace hitmark::test {

namespace {

const FilePath gltfSamples = dataFile("faults/gltf");

/// The ends and the middle of a type's range, as positions, come in as the specification's table says.
template <class T>
void checkComponentType() {
    const TempFolder folder;
    constexpr T least = std::numeric_limits<T>::min();
    constexpr T most = std::numeric_limits<T>::max();
    for (const bool isNormalized : {false, true}) {
        GltfWriter file;
        file.json["extensionsRequired"] = file.json["extensionsUsed"] = {"KHR_mesh_quantization"};
        file.primitive()["attributes"]["POSITION"] = file.add<T>({least, 0, 0, most, 0, 0, 0, 64, 0}, 3, isNormalized);
        const Bounds bounds = quietModel(file.write(folder))->bounds;
        const double unit = isNormalized ? 1.0 / most : 1;
        CHECK(bounds.min.x == Approx(isNormalized ? std::max(least * unit, -1.0) : least));
        CHECK(bounds.max.x == Approx(most * unit));
        CHECK(bounds.max.y == Approx(64 * unit));
    }
}

} // namespace

TEST_CASE("A glTF's numbers may be of every component type", "[io]") {
    checkComponentType<std::int8_t>();
    checkComponentType<std::uint8_t>();
    checkComponentType<std::int16_t>();
    checkComponentType<std::uint16_t>();
    const Stage control = quietStageOf(gltfSamples / "own_clips.xml");
    for (const char* scene : {"short_rotations.xml", "short_weights.xml"}) {
        CHECK(farthestApart(quietStageOf(gltfSamples / scene), control, 0.25) < 1e-3);
    }
}

TEST_CASE("A glTF's vertices that no triangle uses do not count toward its size", "[io]") {
    const TempFolder folder;
    GltfWriter file;
    file.primitive()["attributes"]["POSITION"] = file.add<float>({9, 9, 9, 0, 0, 0, 1, 0, 0, 0, 1, 0}, 3);
    file.primitive()["indices"] = file.add<std::uint8_t>({1, 2, 3}, 1);
    CHECK(quietModel(file.write(folder))->bounds.size() == Vec3(1, 1, 0));
}

TEST_CASE("A glTF may be quantised, compressed or instanced", "[io]") {
    CHECK(quietModel(gltfSamples / "card_quantised.gltf")->bounds.size().x == Approx(1).margin(1e-3));
    CHECK(quietModel(gltfSamples / "card_instanced.gltf")->bounds.size().x == Approx(5));
    for (const char* name : {"card_draco32.gltf", "card_meshopt.glb"}) {
        const ModelPtr model = quietModel(gltfSamples / name);
        CHECK(model->triangleCount() == 2);
        CHECK(glm::distance(model->bounds.size(), Vec3(1, 1, 0)) < 1e-3);
    }
}

TEST_CASE("A glTF may leave out its inverse bind matrices or an accessor's data, and scale by zero", "[io]") {
    CHECK(quietModel(gltfSamples / "no_ibm.gltf")->triangleCount() == 2);
    CHECK(quietModel(gltfSamples / "zero_accessor.gltf")->triangleCount() == 2);
    const Stage growing = quietStageOf(gltfSamples / "scale0.xml");
    CHECK(glm::length(boundsOf(growing, 0).size()) < glm::length(boundsOf(growing, 0.9).size()));
}

TEST_CASE("A glTF's morph targets start at their default weights, and follow their animation into a bake", "[io]") {
    CHECK(boundsOf(quietStageOf(gltfSamples / "morph_default.xml"), 0.25).max.y == Approx(3));

    const TempFolder folder;
    GltfWriter file;
    file.addTriangle();
    file.primitive()["targets"][0]["POSITION"] = file.add<float>({0, 0, 0, 0, 0, 0, 0, 2, 0}, 3);
    file.addChannel("weights", {0, 2}, file.add<std::uint8_t>({0, 255}, 1, true));
    file.write(folder);
    const auto playing = [&](const char* name, const char* clip) {
        return stageOf(fmt::format(R"(<model id="m" file="{}"><clip id="c" {}/></model>
            <actor id="a" model="m"><play clip="c" blend="0"/></actor>)",
                                   name, clip),
                       folder.path());
    };
    const Stage stage = playing("made.gltf", R"(source="go")");
    CHECK(boundsOf(stage, 0.5).max.y == Approx(1.5));
    bake(stage, {folder / "baked.glb", {}}, {0, 48});
    CHECK(boundsOf(playing("baked.glb", ""), 1.5).max.y == Approx(2.5));
}

TEST_CASE("A required glTF extension that is not read is refused by name, and one that is only used is not", "[io]") {
    const TempFolder folder;
    GltfWriter file;
    file.addTriangle();
    file.json["extensionsUsed"] = {"VENDOR_voxels"};
    CHECK(quietModel(file.write(folder))->triangleCount() == 1);
    file.json["extensionsRequired"] = {"VENDOR_voxels"};
    CHECK(importModel(file.write(folder)).error ==
          "it requires the glTF extension VENDOR_voxels, which Hitmark does not read");
}

TEST_CASE("What is not a number is refused in a vertex, and left out of an animation with a warning", "[io]") {
    const TempFolder folder;
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    GltfWriter file;
    file.addTriangle();
    file.addChannel("translation", {0, 1, 2}, file.add<float>({0, 0, 0, nan, 0, 0, 4, 0, 0}, 3));
    file.addChannel("rotation", {0, 1}, file.add<float>({0, 0, 0, 1, 0, 0, 0, 0}, 4));
    const ModelFile read = importModel(file.write(folder));
    REQUIRE(read.model);
    CHECK(read.warnings == Names{"2 keys of its animation 'go' are not numbers, and are left out"});
    CHECK(glm::distance(verticesAt(*read.model, 1)[1], Vec3(3, 0, 0)) < 1e-6);

    file.primitive()["attributes"]["POSITION"] = file.add<float>({0, 0, 0, 1, nan, 0, 0, 1, 0}, 3);
    CHECK(importModel(file.write(folder)).error == "it has a vertex that is not at a finite position");
}

TEST_CASE("A glTF with an animation for each channel can play them as one clip", "[io]") {
    const FilePath rigs = dataFile("faults/rigs");
    const Stage split = stageOf(
        R"(<model id="m" file="rig_split_animation.gltf"/><actor id="a" model="m"><play clip="all"/></actor>)", rigs);
    CHECK(farthestApart(split, quietStageOf(gltfSamples / "own_clips.xml"), 0.25) < 1e-6);
}

TEST_CASE("A VRM says which bones are which", "[io]") {
    const Skeleton skeleton = quietModel(dataFile("faults/rigs/rig_vroid.vrm"))->skeleton;
    CHECK(skeleton.size() == 19);
    CHECK(skeleton.isHumanoid);
    CHECK(skeleton[skeleton.part("hand_l")].name == "J_Bip_L_Hand");
}

} // namespace hitmark::test
