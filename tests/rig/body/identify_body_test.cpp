#include "rig/body/bone_names.h"
#include "support/disguised_rig.h"

namespace hitmark::test {

TEST_CASE("A bone's name hints at its joint and side, in any rigger's spelling", "[rig]") {
    using Joint = NameHint::Joint;
    const std::vector<std::tuple<const char*, Joint, int>> hints{{"mixamorig:LeftForeArm", Joint::Forearm, 1},
                                                                 {"mixamorig1RightUpLeg", Joint::Thigh, -1},
                                                                 {"lhumerus", Joint::UpperArm, 1},
                                                                 {"Bip01 R Calf", Joint::Shin, -1},
                                                                 {"J_Bip_L_UpperLeg", Joint::Thigh, 1},
                                                                 {"DEF-upper_arm.R", Joint::UpperArm, -1},
                                                                 {"lShldrBend", Joint::Shoulder, 1},
                                                                 {"LeftHandThumb1", Joint::Thumb, 1},
                                                                 {"Armature|Hips_01", Joint::Hips, 0},
                                                                 {"bone_17", Joint::Unknown, 0}};
    for (const auto& [name, joint, side] : hints) {
        INFO(name);
        CHECK(NameHint::of(name).joint == joint);
        CHECK(NameHint::of(name).side == side);
    }
    CHECK(NameHint::of("lowerarm_twist_01_l").isHelper);
    CHECK(NameHint::of("LeftToe_End").isHelper);
}

TEST_CASE("A body is found by its shape alone, left and right included", "[rig]") {
    const Skeleton& mannequin = builtinModel("mannequin")->skeleton;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Random random(seed);
        const DisguisedRig rig(random, seed % 2 == 0);
        INFO("seed " << seed);
        REQUIRE(rig.model.skeleton.isHumanoid);
        for (const char* part :
             {"hips", "chest", "neck", "shoulder_l", "upper_arm_l", "forearm_l", "hand_l", "upper_arm_r", "hand_r",
              "thigh_l", "shin_l", "foot_l", "toe_l", "thigh_r", "foot_r"}) {
            INFO(part);
            CHECK(rig.model.skeleton.part(part) == rig.boneOf[mannequin.find(part)]);
        }
    }
}

TEST_CASE("Skin on the bone above the hips goes with them, except in the model's own animation", "[rig]") {
    const Model& mannequin = *builtinModel("mannequin");
    Model rooted{.meshes = mannequin.meshes};
    rooted.skeleton.add({.name = "root"});
    for (Bone bone : mannequin.skeleton.bones) {
        bone.parent = bone.parent == noBone ? 0 : bone.parent + 1;
        rooted.skeleton.add(bone);
    }
    rooted.skeleton.bindAtRest();
    for (Mesh& mesh : rooted.meshes) {
        for (Vertex& vertex : mesh.vertices) {
            std::ranges::for_each(vertex.skin.bones, [](std::uint16_t& bone) { ++bone; });
        }
    }
    Vertex& stray = rooted.meshes.front().vertices.front();
    stray.skin = {};
    stray.skin.add(0, 1);
    const Vec3 home = stray.position;
    const BoneIndex hips = rooted.skeleton.find("hips");
    const auto stepped = [&] {
        Pose pose = rooted.skeleton.restPose();
        pose[hips].position += unitZ;
        return pose;
    };
    Animation& own = rooted.animations.emplace_back(Animation{"own", 1, 24});
    own.record(0, rooted.skeleton.restPose());
    own.record(1, stepped());
    rooted.measure();
    identifyBody(rooted);

    const auto strayIn = [&](const Pose& pose) {
        return rooted.posedVertices(rooted.skeleton.modelMatrices(pose)).front();
    };
    CHECK(glm::distance(strayIn(stepped()), home + unitZ) < 1e-5);
    for (const double time : {0.0, 0.4, 1.0}) {
        CHECK(glm::distance(strayIn(own.poseAt(rooted.skeleton, time)), home) < 1e-5);
    }
}

TEST_CASE("An arm with no hand bone is given one, at the end of its flesh", "[rig]") {
    const Model& mannequin = *builtinModel("mannequin");
    Model handless{.meshes = mannequin.meshes};
    std::vector<BoneIndex> kept;
    for (Bone bone : mannequin.skeleton.bones) {
        bone.parent = bone.parent == noBone ? noBone : kept[bone.parent];
        kept.push_back(bone.name.starts_with("hand") ? bone.parent : handless.skeleton.add(bone));
    }
    for (Mesh& mesh : handless.meshes) {
        for (Vertex& vertex : mesh.vertices) {
            for (std::uint16_t& bone : vertex.skin.bones) {
                bone = static_cast<std::uint16_t>(kept[bone]);
            }
        }
    }
    identifyBody(handless);
    REQUIRE(handless.skeleton.isHumanoid);
    CHECK(handless.skeleton.size() == mannequin.skeleton.size());
    const auto wristOf = [](const Skeleton& skeleton) {
        return Posture(skeleton, skeleton.restPose()).position(skeleton.part("hand_r"));
    };
    CHECK(glm::distance(wristOf(handless.skeleton), wristOf(mannequin.skeleton)) < 0.1);
}

TEST_CASE("A body on all fours is no humanoid", "[rig]") {
    Model animal = *builtinModel("mannequin");
    animal.animations.clear();
    Skeleton& skeleton = animal.skeleton;
    skeleton.bodyParts.clear();
    skeleton.bones[skeleton.find("hips")].rest.rotation = fromEulerDegrees({90, 0, 0});
    for (const char* limb : {"thigh_l", "thigh_r", "upper_arm_l", "upper_arm_r"}) {
        skeleton.bones[skeleton.find(limb)].rest.rotation = fromEulerDegrees({-90, 0, 0});
    }
    identifyBody(animal);
    CHECK_FALSE(skeleton.isHumanoid);
}

TEST_CASE("A creature whose limbs are all alike, and hang from one bone, is no humanoid", "[rig]") {
    Model creature;
    const BoneIndex body = creature.skeleton.add({.name = "j"});
    for (const double side : {-1.0, 1.0}) {
        for (const double end : {-1.0, 1.0}) {
            BoneIndex above = body;
            for (const Vec3& step : {Vec3(0.3, 0, 0.15), Vec3(0.5, 0.1, 0.05), Vec3(0.5, -0.1, 0)}) {
                above = creature.skeleton.add({.name = fmt::format("j{}", creature.skeleton.size()),
                                               .parent = above,
                                               .rest = {step * Vec3(side, 1, end)}});
            }
        }
    }
    creature.measure();
    identifyBody(creature);
    CHECK_FALSE(creature.skeleton.isHumanoid);
}

} // namespace hitmark::test
