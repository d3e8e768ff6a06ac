#include "base/text.h"
#include "support/models.h"

namespace hitmark::test {

namespace {

const std::string bentStick = R"(HIERARCHY
ROOT base
{
  OFFSET 0 0 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT arm
  {
    OFFSET 0 2 0
    CHANNELS 3 Yrotation Zrotation Xrotation
    End Site
    {
      OFFSET 0 1 0
    }
  }
}
MOTION
Frames: 2
Frame Time: 0.5
0 0 0 0 0 0 0 0 0
5 0 0 0 0 0 90 90 0
)";

Vec3 lastJointAt(const Model& model, double time) {
    return Posture(model.skeleton, model.animations.at(0).poseAt(model.skeleton, time))
        .position(model.skeleton.size() - 1);
}

} // namespace

TEST_CASE("A BVH turns by its channels in their order, however it is spelled", "[io]") {
    const TempFolder folder;
    for (const auto& [plain, spelled] : {std::pair("", ""),
                                         {"\n", "\r\n"},
                                         {"\n", "\r"},
                                         {" ", "\t"},
                                         {"\n{", " {"},
                                         {"JOINT arm", "JOINT Bip01 L Arm"},
                                         {"End Site", "End site"},
                                         {"rotation", "ROTATION"},
                                         {"Frames: ", "Frames:"},
                                         {"Time: 0.5", "Time : .5e0\n"},
                                         {"5 0 0 0", "+5. 0 0\n0"},
                                         {"HIERARCHY", "\xEF\xBB\xBFHIERARCHY"}}) {
        INFO(spelled);
        const ModelPtr model =
            quietModel(folder.write("a.bvh", *plain == '\0' ? bentStick : replaceAll(bentStick, plain, spelled)));
        // About Z, up goes to -X; about Y, that goes to +Z.
        CHECK(glm::distance(lastJointAt(*model, 0.5), Vec3(5, 2, 1)) < 1e-9);
    }
    for (const char* name : {"walk_spaces.bvh", "walk_end_site_case.bvh"}) {
        const Skeleton skeleton = quietModel(dataFile("faults/rigs") / name)->skeleton;
        CHECK(std::ranges::count_if(skeleton.names(),
                                    [](const std::string& bone) { return !bone.starts_with("EndSite"); }) == 19);
        CHECK(skeleton.isHumanoid);
    }
}

TEST_CASE("A BVH whose count of frames is wrong plays, and says so", "[io]") {
    const ModelFile file = importModel(dataFile("faults/rigs/walk_one_frame_short.bvh"));
    REQUIRE(file.model);
    CHECK(file.model->animations[0].tracks[0].rotation.times.size() == 31);
    CHECK(file.warnings == Names{"it says that it has 32 frames, but it has 31"});

    const TempFolder folder;
    const ModelFile longer = importModel(folder.write("a.bvh", bentStick + "9 0 0 0 0 0 0 0 0\n"));
    REQUIRE(longer.model);
    CHECK(longer.model->animations[0].duration == 0.5);
    CHECK(longer.warnings.size() == 1);
}

TEST_CASE("A BVH whose root has only positions travels", "[io]") {
    const ModelPtr model = quietModel(dataFile("faults/rigs/root_only_moves.bvh"));
    CHECK(model->animations[0].poseAt(model->skeleton, 1)[0].position == Vec3(1, 1, 0));
}

TEST_CASE("A broken BVH is refused with its line", "[io]") {
    const TempFolder folder;
    for (const auto& [plain, broken, line] : {std::tuple("OFFSET 0 2 0", "OFFSET 0 two 0", 8),
                                              {"3 Yrotation", "3 Wrotation", 9},
                                              {"Time: 0.5", "Time: 0", 18},
                                              {"90 90 0", "90 90 0 7", 20}}) {
        const ModelFile file = importModel(folder.write("a.bvh", replaceAll(bentStick, plain, broken)));
        INFO(file.error);
        CHECK_FALSE(file.model);
        CHECK(file.errorLine == line);
    }
}

} // namespace hitmark::test
