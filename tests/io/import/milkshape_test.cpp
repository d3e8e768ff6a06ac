#include "base/text.h"
#include "io/images.h"
#include "io/import/milkshape/milkshape.h"
#include "support/staging.h"

#include <nlohmann/json.hpp>

namespace hitmark::test {

namespace {

const std::string hinge = R"(// MilkShape 3D ASCII
Frames: 25
Frame: 1

Meshes: 1
"flap" 0 0
3
0 0 0 0 0 0 -1
0 1 0 0 1 0 0
0 0 1 0 0 1 0
1
0 0 1
1
0 0 1 2 0 0 0 1

Materials: 1
"skin"
0.2 0.2 0.2 1
0.8 0.8 0.8 1
0 0 0 1
0 0 0 1
0
1
"C:\art\Skin.png"
""

Bones: 2
"tip"
"root"
0 0 0 0 0 0 0
0
0
"root"
""
0 0 0 0 0 0 1.5707963
2
1 0 0 0
25 2 0 0
0
GroupComments: 0
)";

} // namespace

TEST_CASE("An MS3D is posed as an independent reader poses it", "[io]") {
    const Stage stage = stageOf(
        R"(<model id="m" file="tube.ms3d"><clip id="all"/></model><actor id="a" model="m"><play clip="all"/></actor>)");
    REQUIRE(problemsOf(stage).empty());
    const std::string expectations = readFile(dataFile("tube.expected.jsonl"));
    for (const std::string_view line : splitLines(expectations)) {
        const nlohmann::json expected = nlohmann::json::parse(line);
        const Posture posture = evaluate(stage, expected["time"]).actors[0].posture;
        for (BoneIndex bone = 0; bone < expected["joints"].size(); ++bone) {
            const auto& joint = expected["joints"][bone];
            CHECK(glm::distance(posture.position(bone), Vec3(joint[0], joint[1], joint[2])) < 2e-5);
        }
        const std::vector<Vec3> vertices = stage.actors[0].asset->model->posedVertices(posture.matrices());
        for (const auto& vertex : expected["vertices"]) {
            CHECK(std::ranges::any_of(vertices, [&](const Vec3& v) {
                return glm::distance(v, Vec3(vertex[0], vertex[1], vertex[2])) < 2e-5;
            }));
        }
    }
}

TEST_CASE("An MS3D that is cut off or damaged is refused or read, and never crashes", "[io]") {
    const std::string whole = readFile(dataFile("tube.ms3d"));
    std::size_t accepted = 0;
    for (std::size_t length = 0; length < whole.size(); ++length) {
        try {
            parseMilkShapeBinary(whole.substr(0, length));
            ++accepted;
        } catch (const FileError& error) {
            REQUIRE(contains(error.what(), "cut off"));
        }
    }
    // Only where a whole optional section is missing, or what is lost is editor colours that are never read.
    CHECK(accepted < 80);

    const TempFolder folder;
    Random random(90);
    for (int run = 0; run < 200; ++run) {
        std::string damaged = whole;
        damaged[random.below(damaged.size())] = static_cast<char>(random.below(256));
        const ModelFile file = importModel(folder.write("damaged.ms3d", damaged));
        REQUIRE((file.model != nullptr) == file.error.empty());
    }
}

TEST_CASE("MilkShape ASCII turns translation keys by the bind pose, and finds a misnamed texture", "[io]") {
    const TempFolder folder;
    folder.write("SKIN.TGA", encodePng({1, 1, {255, 0, 0, 255}}));
    const ModelFile file = importModel(folder.write("hinge.txt", hinge));
    REQUIRE(file.model);
    CHECK(file.warnings.empty());
    const Model& model = *file.model;
    CHECK(model.materials[0].texture.image->rgba[0] == 255);
    const std::vector<Vec3> posed =
        model.posedVertices(model.skeleton.modelMatrices(model.animations[0].poseAt(model.skeleton, 13 / 24.0)));
    CHECK(posed[0] == Vec3(0));
    CHECK(glm::distance(posed[1], Vec3(1, 1, 0)) < 1e-6);
}

TEST_CASE("A bad MilkShape ASCII file names its own line, and a missing texture only warns", "[io]") {
    const TempFolder folder;
    folder.write("cut.txt", hinge.substr(0, hinge.find("0 0 1 0 0 1 0")));
    folder.write("whole.txt", hinge);
    const std::string problems =
        problemsOf(stageOf("<model id=\"a\" file=\"cut.txt\"/>\n<model id=\"b\" file=\"whole.txt\"/>", folder.path()));
    CHECK(contains(problems, "scene:1: error: cut.txt:9: the file is cut off where a vertex should be"));
    CHECK(contains(problems, "scene:2: warning: whole.txt: cannot find the texture 'C:\\art\\Skin.png'"));
}

} // namespace hitmark::test
