#include "base/text.h"
#include "support/models.h"

namespace hitmark::test {

TEST_CASE("An FBX's PostRotation is undone, not applied", "[io]") {
    const Stage stage = quietStageOf(dataFile("faults/other/post.xml"));
    CHECK(distanceToNearest(verticesAt(stage, 0), {std::sqrt(3) / 2, -0.5, 0}) < 1e-6);
}

TEST_CASE("An FBX take that ends between two keys plays up to there", "[io]") {
    const ModelPtr model = quietModel(dataFile("faults/other/trim.fbx"));
    CHECK(model->animations.at(0).duration == Approx(1));
    CHECK(distanceToNearest(verticesAt(*model, 1), {std::sqrt(0.5), std::sqrt(0.5), 0}) < 1e-6);
}

TEST_CASE("An FBX's skin is bound where its clusters say, wherever its mesh has since been moved", "[io]") {
    const TempFolder folder;
    std::string text =
        replaceAll(readFile(dataFile("faults/other/trim.fbx")), R"(C: "OP",500,200,)", R"(C: "OP",500,300,)");
    text.insert(text.find("AnimationStack: "), R"(Model: 300, "Model::bone", "LimbNode" {
            Version: 232
        }
        Deformer: 310, "Deformer::skin", "Skin" {
            Version: 101
        }
        Deformer: 311, "SubDeformer::cluster", "Cluster" {
            Indexes: *3 {
                a: 0,1,2
            }
            Weights: *3 {
                a: 1,1,1
            }
            Transform: *16 {
                a: 1,0,0,0,0,1,0,0,0,0,1,0,2,0,0,1
            }
            TransformLink: *16 {
                a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1
            }
        }
        )");
    text.insert(text.find(R"(C: "OO",200,0)"),
                "C: \"OO\",300,0\nC: \"OO\",310,100\nC: \"OO\",311,310\nC: \"OO\",300,311\n");
    const ModelPtr model = quietModel(folder.write("a.fbx", text));
    CHECK(distanceToNearest(verticesAt(*model, 1), Vec3(1, 1, 0) * 3.0 * std::sqrt(0.5)) < 1e-6);
}

TEST_CASE("An FBX curve that should repeat beyond its keys is warned of", "[io]") {
    const TempFolder folder;
    std::string text = replaceAll(readFile(dataFile("faults/other/trim.fbx")), "a: 0,92372316000", "a: 0,23093079000");
    text.insert(text.rfind("KeyAttrFlags"), "Post-Extrapolation: {\nType: R\n}\n");
    const ModelFile file = importModel(folder.write("a.fbx", text));
    REQUIRE(file.warnings.size() == 1);
    CHECK(contains(file.warnings[0], "beyond their keys"));
}

TEST_CASE("An FBX's keys may curve or step", "[io]") {
    const TempFolder folder;
    const auto degreesAt = [&](const char* flags, double time) {
        const std::string text = replaceAll(readFile(dataFile("faults/other/trim.fbx")), "a: 260", flags);
        const Vec3 corner = verticesAt(*quietModel(folder.write("a.fbx", text)), time)[1];
        return glm::degrees(std::atan2(corner.y, corner.x));
    };
    // From 0 to 90 in two seconds. With flat tangents of the author's, that is 3u² - 2u³.
    for (const double u : {0.1, 0.25, 0.4}) {
        CHECK(degreesAt("a: 1032", 2 * u) == Approx(90 * u * u * (3 - 2 * u)).margin(0.02));
    }
    CHECK(degreesAt("a: 2", 0.9) == Approx(0).margin(1e-9));
}

} // namespace hitmark::test
