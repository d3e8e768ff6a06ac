#include "io/export/bake.h"
#include "support/staging.h"

namespace hitmark::test {

namespace {

/// Debian's assimp-testmodels.
const FilePath realModels = "/usr/share/assimp/models";

} // namespace

TEST_CASE("Each way of saving one OBJ triangle gives that triangle", "[io]") {
    for (const auto& entry : std::filesystem::directory_iterator(dataFile("obj"))) {
        if (extensionOf(entry.path()) != ".obj") {
            continue;
        }
        const ModelFile file = importModel(entry.path());
        INFO(entry.path() << " " << file.error);
        REQUIRE(file.model);
        CHECK(file.warnings.empty());
        CHECK(file.model->posedVertices({}) == std::vector<Vec3>{{0, 0, 0}, {0.5, 0, 0}, {0.5, 1, 0}});
        CHECK((file.model->materials[0].color == unitX) == contains(readFile(entry.path()), "mtllib"));
        CHECK((file.model->materials[0].texture.image != nullptr) == contains(readFile(entry.path()), "tiled.mtl"));
    }
}

TEST_CASE("A broken OBJ is refused with its line, and a missing library only warns", "[io]") {
    const TempFolder folder;
    const std::string vertices = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
    CHECK(importModel(folder.write("a.obj", vertices + "f 1 2 7\n")).errorLine == 4);
    CHECK(importModel(folder.write("b.obj", vertices + "v 1 0")).errorLine == 4);
    CHECK(importModel(folder.write("c.obj", vertices)).error == "it has no faces");
    const ModelFile grey =
        importModel(folder.write("d.obj", "mtllib my lost.mtl\n" + vertices + "usemtl x\nf -3//1 -2//1 \\\n -1//1\n"));
    REQUIRE(grey.model);
    CHECK(grey.warnings == Names{"cannot find the material library 'my lost.mtl'"});
    CHECK(grey.model->meshes[0].vertices[0].normal == glm::vec3(0, 0, 1));
}

TEST_CASE("A bake that is read back has every vertex where the stage has it", "[io]") {
    const Stage stage = stageOf(R"(<model id="tube" file="tube.ms3d"/>
        <actor id="a" model="mannequin" color="1 0 0"><path><AP p0="0 0 0"/><AP p0="2 0 1"/><AP p0="2 0 3"/></path></actor>
        <actor id="b" model="tube" scale="2"><play clip="timeline" loop="true"/><key time="0" euler="0 0 0"/><key time="3" euler="0 400 0"/></actor>
        <actor id="c" model="box"><key time="0" position="0 0 0"/><key time="2" position="0 3 0" scale="1 2 3"/></actor>)");
    const TempFolder folder;
    for (const char* name : {"baked.glb", "baked.gltf"}) {
        bake(stage, {folder / name, {}}, {0, stage.lastFrame()});
        const ModelFile file = importModel(folder / name);
        INFO(file.error);
        REQUIRE(file.model);
        const Model& baked = *file.model;
        REQUIRE(baked.animations.size() == 1);
        for (const double time : {0.0, 1.25, 3.0}) {
            const std::vector<Vec3> read =
                baked.posedVertices(baked.skeleton.modelMatrices(baked.animations[0].poseAt(baked.skeleton, time)));
            const Frame frame = evaluate(stage, time);
            double worst = 0;
            for (std::size_t i = 0; i < stage.actors.size(); ++i) {
                for (const Vec3& vertex : stage.actors[i].asset->model->posedVertices(
                         frame.actors[i].posture.matrices(), frame.actors[i].world.matrix())) {
                    const auto distance = [&](const Vec3& other) { return glm::distance(other, vertex); };
                    worst = std::max(worst, distance(std::ranges::min(read, {}, distance)));
                }
            }
            CHECK(worst < 1e-4);
        }
    }
}

TEST_CASE("A cancelled bake leaves the old file", "[io]") {
    const TempFolder folder;
    const FilePath file = folder.write("out.glb", "old");
    const Progress cancel = [](double done) {
        if (done > 0.5) {
            throw Cancelled();
        }
    };
    CHECK_THROWS_AS(bake(stageOf(R"(<actor id="a" model="box"/>)"), {file, {}}, {0, 9}, cancel), Cancelled);
    CHECK(readFile(file) == "old");
}

TEST_CASE("Real files of each format come in with their textures, skins and clips", "[io]") {
    struct Expected {
        const char* file;
        bool textured;
        bool animated;
    };
    for (const auto& [name, textured, animated] : {Expected{"MS3D/jeep1.ms3d", true, false},
                                                   {"OBJ/spider.obj", true, false},
                                                   {"glTF2/BoxTextured-glTF-Binary/BoxTextured.glb", true, false},
                                                   {"glTF2/simple_skin/simple_skin.gltf", false, true},
                                                   {"Collada/duck.dae", true, false},
                                                   {"FBX/huesitos.fbx", false, true}}) {
        const ModelFile file = importModel(realModels / name);
        INFO(name << " " << file.error);
        REQUIRE(file.model);
        CHECK(std::ranges::any_of(file.model->materials,
                                  [](const Material& m) { return m.texture.image != nullptr; }) == textured);
        CHECK((!file.model->animations.empty() && file.model->isSkinned()) == animated);
        double worstSum = 0;
        for (const Mesh& mesh : file.model->meshes) {
            for (const Vertex& vertex : mesh.vertices) {
                const auto& w = vertex.skin.weights;
                worstSum =
                    std::max<double>(worstSum, vertex.skin.empty() ? 0 : std::abs(w[0] + w[1] + w[2] + w[3] - 1));
            }
        }
        CHECK(worstSum < 1e-6);
    }
}

TEST_CASE("Motion capture plays on the mannequin, on the ground and limb for limb", "[io]") {
    const Stage stage = stageOf(
        R"(<model id="mannequin"><clip id="jump" file="01_01.bvh"/><clip id="stiff" file="01_01.bvh"><map bone="forearm_l"/></clip></model>
        <model id="bvh" file="01_01.bvh"><clip id="jump"/></model>
        <actor id="a" model="mannequin"><play clip="jump"/></actor><actor id="source" model="bvh"><play clip="jump"/></actor>
        <actor id="b" model="mannequin"><play clip="stiff"/></actor>)",
        realModels / "BVH");
    REQUIRE(problemsOf(stage).empty());
    double lowest = 1;
    for (int second = 1; second < 22; ++second) {
        const auto direction = [&](const char* from, const char* to) {
            return placeOf(stage, to, second) - placeOf(stage, from, second);
        };
        // It is turned to face as its actor does, and its legs give a little to keep its feet planted.
        CHECK(angleBetween(direction("a:forearm_l", "a:hand_l"), direction("source:LeftForeArm", "source:LeftHand")) <
              glm::radians(2.0));
        CHECK(angleBetween(direction("a:thigh_r", "a:shin_r"), direction("source:RightUpLeg", "source:RightLeg")) <
              glm::radians(8.0));
        CHECK(angleBetween(direction("b:upper_arm_l", "b:forearm_l"), direction("b:forearm_l", "b:hand_l")) < 0.15);
        lowest = std::min(lowest, placeOf(stage, "a:foot_l", second).y);
    }
    CHECK(lowest == Approx(0.08).margin(0.04));
}

} // namespace hitmark::test
