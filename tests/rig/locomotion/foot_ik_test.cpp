#include "base/contract.h"
#include "rig/locomotion/foot_ik.h"
#include "support/testing.h"

namespace hitmark::test {

namespace {

constexpr double thighLength = 0.5;
constexpr double shinLength = 0.4;

/// A pelvis 0.9 m up, under a `root`, on two legs. Each foot has a bone between its ankle and its toe.
Gait bipedUnder(const Transform& root) {
    Model model;
    Skeleton& skeleton = model.skeleton;
    const double unit = 1 / root.scale.x;
    Gait gait;
    const BoneIndex top = skeleton.add({"root", noBone, root});
    gait.pelvis = skeleton.add({"pelvis", top, {root.unapply({0, 0.9, 0}), glm::conjugate(root.rotation)}});
    for (const double side : {1.0, -1.0}) {
        const BoneIndex thigh = skeleton.add({"thigh", gait.pelvis, {unitX * (0.1 * side * unit)}});
        const BoneIndex shin = skeleton.add({"shin", thigh, {Vec3(0, -0.96, 0.28) * (thighLength * unit)}});
        const BoneIndex ankle = skeleton.add({"ankle", shin, {Vec3(0, -0.96, -0.28) * (shinLength * unit)}});
        const BoneIndex arch = skeleton.add({"arch", ankle, {unitZ * (0.05 * unit)}});
        gait.legs.push_back({{thigh, shin, ankle}, skeleton.add({"toe", arch, {unitZ * (0.05 * unit)}})});
    }
    model.animations.emplace_back();
    gait.standing = std::make_shared<const Clip>("stand", std::make_shared<const Model>(std::move(model)), 0, 0, 0);
    return gait;
}

FootGoal ankleAt(const Vec3& place) {
    return {.ankle = place, .toeFromAnkle = unitZ * 0.1};
}

Posture solvedFor(const Gait& gait, const std::vector<FootGoal>& goals) {
    Pose pose = gait.skeleton().restPose();
    applyFootIk(gait, noRotation, {}, goals, pose);
    return {gait.skeleton(), pose};
}

} // namespace

TEST_CASE("Foot IK puts each toe on its goal, whatever is above the pelvis and within the foot", "[rig]") {
    Random random(63);
    for (int run = 0; run < 300; ++run) {
        const Gait gait = bipedUnder({random.vector(1), random.rotation(), Vec3(random.between(0.01, 3))});
        Pose pose = gait.skeleton().restPose();
        std::vector<FootGoal> goals;
        for (const Leg& leg : gait.legs) {
            pose[gait.skeleton()[leg.toe].parent].rotation = fromRotationVector(random.vector(0.3));
            FootGoal& goal = goals.emplace_back(ankleAt(random.vector(0.25)));
            goal.ankleRotation = random.rotation();
            goal.toeRotation = random.rotation();
        }
        const Quat lean = fromRotationVector(horizontal(random.vector(0.15)));
        applyFootIk(gait, lean, {}, goals, pose);

        const Posture posture(gait.skeleton(), pose);
        CAPTURE(run);
        REQUIRE(angleBetween(posture.rotation(gait.pelvis), lean) < 1e-9);
        for (std::size_t i = 0; i < goals.size(); ++i) {
            const Vec3 toe = goals[i].ankle + goals[i].ankleRotation * goals[i].toeFromAnkle;
            REQUIRE(glm::distance(posture.position(gait.legs[i].toe), toe) < 1e-9);
            REQUIRE(angleBetween(posture.rotation(gait.legs[i].toe), goals[i].toeRotation) < 1e-9);
        }
    }
}

TEST_CASE("The pelvis sinks just enough for a planted foot, and not for one in mid-swing", "[rig]") {
    const Gait gait = bipedUnder({});
    const double length = thighLength + shinLength;
    for (const double ahead : {0.2, 0.4, 0.7}) {
        std::vector goals{ankleAt({0.1, 0, ahead}), ankleAt({-0.1, 0.1, 0})};
        // The leg comes nearly straight, but never locks.
        const Vec3 pelvis = solvedFor(gait, goals).position(gait.pelvis);
        CHECK(glm::length(horizontal(pelvis)) < 1e-12);
        CHECK(std::hypot(pelvis.y, ahead) / length == Approx(0.995).margin(0.004));
        goals[0].support = 0;
        CHECK(glm::distance(solvedFor(gait, goals).position(gait.pelvis), Vec3(0, 0.9, 0)) < 1e-12);
    }
}

TEST_CASE("The pelvis follows a planted foot that is too far away to sink to", "[rig]") {
    const Gait gait = bipedUnder({});
    const Vec3 far(0.1, 0, 1);
    const Posture posture = solvedFor(gait, {ankleAt(far), ankleAt({-0.1, 0, 0})});
    CHECK(posture.position(gait.pelvis).z == Approx(far.z - 0.8 * (thighLength + shinLength)));
    CHECK(glm::distance(posture.position(gait.legs[0].limb.end), far) < 1e-9);
}

TEST_CASE("Foot IK insists on a goal for each leg", "[rig]") {
    CHECK_THROWS_AS(solvedFor(bipedUnder({}), {ankleAt(Vec3(0))}), BrokenContract);
}

} // namespace hitmark::test
