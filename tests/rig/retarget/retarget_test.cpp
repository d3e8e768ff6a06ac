#include "builtin/builtin_models.h"
#include "rig/retarget/retarget.h"
#include "support/testing.h"

namespace hitmark::test {

namespace {

Skeleton namedOnly(const std::vector<std::string>& names) {
    Skeleton skeleton;
    for (const std::string& name : names) {
        skeleton.add({name});
    }
    return skeleton;
}

Vec3 limbDirection(const Posture& posture, BoneIndex upper) {
    return glm::normalize(posture.position(upper + 1) - posture.position(upper));
}

} // namespace

TEST_CASE("The common naming schemes are recognised", "[rig]") {
    const std::vector<std::string> parts{"hips",    "shoulder_l", "upper_arm_l", "forearm_l",
                                         "thigh_r", "shin_r",     "foot_r",      "toe_r"};
    const std::vector<std::vector<std::string>> schemes{
        {"mixamorig:Hips", "mixamorig:LeftShoulder", "mixamorig:LeftArm", "mixamorig:LeftForeArm",
         "mixamorig:RightUpLeg", "mixamorig:RightLeg", "mixamorig:RightFoot", "mixamorig:RightToeBase"},
        {"root", "lclavicle", "lhumerus", "lradius", "rfemur", "rtibia", "rfoot", "rtoes"},
        {"Bip01 Pelvis", "Bip01 L Clavicle", "Bip01 L UpperArm", "Bip01 L Forearm", "Bip01 R Thigh", "Bip01 R Calf",
         "Bip01 R Foot", "Bip01 R Toe0"},
        {"Hips", "LeftCollar", "LeftShoulder", "LeftElbow", "RightHip", "RightKnee", "RightAnkle", "RightToe"}};
    for (const std::vector<std::string>& names : schemes) {
        const HumanoidBones found = findHumanoidBones(namedOnly(names));
        for (BoneIndex i = 0; i < parts.size(); ++i) {
            INFO(names[i]);
            CHECK(found.at(parts[i]) == i);
        }
    }
}

TEST_CASE("A clip plays the same on a body of another size, axes and rest pose", "[rig]") {
    const Model& mannequin = *builtinModel("mannequin");
    Model giant = mannequin;
    giant.skeleton.bones[giant.skeleton.find("upper_arm_l")].rest.rotation = fromEulerDegrees({0, 0, 90});
    giant.skeleton.bones[giant.skeleton.find("thigh_r")].rest.rotation = fromEulerDegrees({0, 0, -10});
    const Quat zUp = fromEulerDegrees({90, 0, 90});
    giant.place(zUp, 100);

    const Animation& kick = mannequin.animations[5];
    const Result<Animation> played =
        retarget(kick, mannequin.skeleton, giant.skeleton, mapBones(mannequin.skeleton, giant.skeleton));
    REQUIRE(played);
    for (const double time : {0.0, 0.4, 0.6, 1.0}) {
        const Posture wanted(mannequin.skeleton, kick.poseAt(mannequin.skeleton, time));
        const Posture got(giant.skeleton, played->poseAt(giant.skeleton, time));
        for (const char* name : {"upper_arm_l", "forearm_l", "thigh_r", "shin_r"}) {
            const BoneIndex bone = giant.skeleton.find(name);
            CHECK(angleBetween(zUp * limbDirection(wanted, bone), limbDirection(got, bone)) < 1e-3);
        }
        const BoneIndex planted = giant.skeleton.find("foot_l");
        CHECK(got.position(planted).z == Approx(100 * wanted.position(planted).y).margin(0.5));
    }
    CHECK_FALSE(retarget(kick, mannequin.skeleton, namedOnly({"a", "b"}), {noBone, noBone}));
}

} // namespace hitmark::test
