#include "io/export/bake.h"
#include "io/export/formats.h"
#include "support/playing.h"

namespace hitmark::test {

namespace {

const std::string dancer =
    R"(<actor id="a" model="mannequin" scale="1.2"><path><AP p0="0 0 0"/><AP p0="2 0 1"/><AP p0="0 0 3"/></path><play clip="wave" start="1"/><ragdoll time="3"/></actor>)";

/// Of the file's first animation, played by our importer.
Posture postureIn(const Model& model, double time) {
    return {model.skeleton, model.animations.at(0).poseAt(model.skeleton, time)};
}

/// The farthest that a bone of the file's model is from the first actor's.
double worstBoneMiss(const Stage& stage, const FilePath& file, double delay) {
    const ModelFile read = importModel(file);
    INFO(read.error);
    REQUIRE(read.model);
    double worst = 0;
    for (int frame = 0; frame <= 96; ++frame) {
        const ActorFrame wanted = Evaluator(stage, frame / 24.0).actor(0);
        const Posture posture = postureIn(*read.model, frame / 24.0 + delay);
        for (BoneIndex bone = 0; bone < stage.actors[0].skeleton().size(); ++bone) {
            const BoneIndex same = read.model->skeleton.find(stage.actors[0].skeleton()[bone].name);
            REQUIRE(same != noBone);
            worst = std::max(worst, glm::distance(posture.position(same), wanted.bonePosition(bone)));
        }
    }
    return worst;
}

} // namespace

TEST_CASE("A BVH and an MS3D are read back to the same pose", "[io]") {
    const TempFolder folder;
    const Stage stage = played(dancer, 5);
    CHECK(bake(stage, {folder / "a.bvh", {}}, {0, 96}).empty());
    CHECK(worstBoneMiss(stage, folder / "a.bvh", 0) < 1e-4);
    CHECK(bake(stage, {folder / "a.ms3d", {}}, {0, 96}).empty());
    CHECK(worstBoneMiss(stage, folder / "a.ms3d", 1.0 / 24) < 1e-4);

    const ModelPtr model = importModel(folder / "a.ms3d").model;
    const std::vector<Vec3> wanted = verticesOf(stage.actors[0], Evaluator(stage, 1.5).actor(0));
    for (const Vec3& vertex : model->posedVertices(postureIn(*model, 1.5 + 1.0 / 24).matrices())) {
        REQUIRE(glm::distance(vertex, std::ranges::min(wanted, {}, [&](const Vec3& other) {
                                  return glm::distance(vertex, other);
                              })) < 1e-3);
    }
}

TEST_CASE("Dropping keys shrinks a glTF, and keeps within the tolerance", "[io]") {
    const TempFolder folder;
    const Stage stage = played(dancer, 5);
    bake(stage, {folder / "all.glb", {}}, {0, 240});
    bake(stage, {folder / "few.glb", {}}, {0, 240}, ignoreProgress, {.tolerance = 0.02});
    CHECK(worstBoneMiss(stage, folder / "all.glb", 0) < 1e-4);
    CHECK(worstBoneMiss(stage, folder / "few.glb", 0) == Approx(0.0101).margin(0.0099));
    CHECK(readFile(folder / "few.glb").size() < 3 * readFile(folder / "all.glb").size() / 4);
}

TEST_CASE("An OBJ sequence has each frame's posed and coloured meshes", "[io]") {
    const TempFolder folder;
    const Stage stage = stageOf(
        R"(<actor id="b" model="box" color="1 0 0"><key time="0" position="0 0 0"/><key time="1" position="24 0 0"/></actor><actor id="c" model="sphere"/>)");
    bake(stage, {folder / "f_##.obj", {}}, {3, 4}, ignoreProgress, {.actors = {"b"}});
    const ModelPtr model = importModel(folder / "f_04.obj").model;
    REQUIRE(model);
    CHECK(glm::distance(model->bounds.center(), Vec3(4, 0, 0)) < 1e-6);
    CHECK(model->materials[model->meshes.at(0).material].color == unitX);
    CHECK_THROWS_AS(bake(stage, {folder / "one.obj", {}}, {3, 4}), FileError);
}

TEST_CASE("An export that is refused or cancelled leaves the old file", "[io]") {
    const TempFolder folder;
    const Stage stage = stageOf(dancer + R"(<crowd id="c" count="5000" position="90 0 0"/>)");
    for (const ExportFormat& format : exportFormats()) {
        if (format.command() != ExportCommand::Bake) {
            continue;
        }
        const FilePath file = folder.write("old" + std::string(format.extension), "old");
        CHECK_THROWS_AS(bake(stageOf(dancer), {file, {}}, {0, 0}, [](double /*done*/) { throw Cancelled(); }),
                        Cancelled);
        CHECK(readFile(file) == "old");
    }
    CHECK_THROWS_WITH(bake(stage, {folder / "old.glb", {}}, {0, 4000}),
                      "the animation would take about 7.3 GB, and one file holds 4; bake a shorter range, at a lower "
                      "rate, or fewer actors");
    CHECK_THROWS_WITH(bake(stage, {folder / "old.bvh", {}}, {0, 0}),
                      "this format holds one actor with bones, and there are 5001; choose one, such as 'a'");
}

} // namespace hitmark::test
