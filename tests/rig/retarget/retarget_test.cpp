#include "rig/retarget/retarget.h"
#include "support/disguised_rig.h"

namespace hitmark::test {

namespace {

Retargeted playedOn(const Model& target, const Model& source, std::size_t animation) {
    Result<std::vector<Retargeted>> played =
        retarget(source, {animation}, target, mapBones(source.skeleton, target.skeleton));
    REQUIRE(played);
    return std::move(played->front());
}

Posture postureAt(const Model& model, const Animation& animation, double time) {
    return {model.skeleton, animation.poseAt(model.skeleton, time)};
}

std::size_t mannequinClip(const std::string& name) {
    const std::vector<Animation>& all = builtinModel("mannequin")->animations;
    return static_cast<std::size_t>(std::ranges::find(all, name, &Animation::name) - all.begin());
}

Vec3 limbDirection(const Posture& posture, BoneIndex upper) {
    return glm::normalize(posture.position(upper + 1) - posture.position(upper));
}

} // namespace

TEST_CASE("One motion gives one pose, whatever the axes, units, offsets, names and extra bones of either rig",
          "[rig]") {
    const Model& mannequin = *builtinModel("mannequin");
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Random random(seed);
        const DisguisedRig source(random, false);
        const DisguisedRig target(random, true);
        const std::size_t clip = random.below(mannequin.animations.size());
        const Animation& original = mannequin.animations[clip];
        const Retargeted played = playedOn(target.model, source.model, clip);
        INFO("seed " << seed << ", " << original.name);
        CHECK(played.doubts.empty());
        double worst = 0;
        for (const double share : {0.0, 0.3, 0.55, 1.0}) {
            const Posture wanted = postureAt(mannequin, original, share * original.duration);
            const Posture got = postureAt(target.model, played.animation, share * original.duration);
            for (BoneIndex bone = 0; bone < mannequin.skeleton.size(); ++bone) {
                const Vec3 place = target.placement.apply(wanted.position(bone));
                worst = std::max(worst, glm::distance(got.position(target.boneOf[bone]), place));
            }
        }
        CHECK(worst / target.placement.scale.x < 0.02);
    }
}

TEST_CASE("A clip plays the same on a body of another size, axes and rest pose", "[rig]") {
    const Model& mannequin = *builtinModel("mannequin");
    Model giant = mannequin;
    giant.skeleton.bones[giant.skeleton.find("upper_arm_l")].rest.rotation = fromEulerDegrees({0, 0, 90});
    giant.skeleton.bones[giant.skeleton.find("forearm_r")].rest.rotation = fromEulerDegrees({-40, 0, 0});
    const Quat zUp = fromEulerDegrees({90, 0, 90});
    giant.place(zUp, 100);

    const Animation& kick = mannequin.animations[mannequinClip("kick")];
    const Retargeted played = playedOn(giant, mannequin, mannequinClip("kick"));
    for (const double time : {0.0, 0.4, 0.6, 1.0}) {
        const Posture wanted = postureAt(mannequin, kick, time);
        const Posture got = postureAt(giant, played.animation, time);
        for (const char* name : {"upper_arm_l", "forearm_l", "forearm_r", "thigh_r", "shin_r"}) {
            const BoneIndex bone = giant.skeleton.find(name);
            CHECK(angleBetween(zUp * limbDirection(wanted, bone), limbDirection(got, bone)) < 1e-3);
        }
        const BoneIndex planted = giant.skeleton.find("foot_l");
        CHECK(got.position(planted).z == Approx(100 * wanted.position(planted).y).margin(0.5));
    }
}

TEST_CASE("A planted foot stays planted on a body with other legs", "[rig]") {
    const Model& mannequin = *builtinModel("mannequin");
    Model stocky = mannequin;
    Skeleton& skeleton = stocky.skeleton;
    for (const std::string side : {"_l", "_r"}) {
        skeleton.bones[skeleton.find("thigh" + side)].rest.position.x *= 1.8;
        skeleton.bones[skeleton.find("shin" + side)].rest.position *= 0.6;
    }
    skeleton.bones[skeleton.find("hips")].rest.position.y -= 0.4 * 0.42;

    const Retargeted played = playedOn(stocky, mannequin, mannequinClip("kick"));
    CHECK(played.doubts.empty());
    const BoneIndex toe = skeleton.find("toe_l");
    const Vec3 start = postureAt(stocky, played.animation, 0).position(toe);
    CHECK(start.y == Approx(0.025).margin(0.003));
    for (const double time : played.animation.sampleTimes()) {
        CHECK(glm::distance(postureAt(stocky, played.animation, time).position(toe), start) < 0.005);
    }
}

TEST_CASE("A model that was saved in mid-stride still stands with its feet flat", "[rig]") {
    const Model& mannequin = *builtinModel("mannequin");
    Model striding = mannequin;
    striding.animations.clear();
    Skeleton& skeleton = striding.skeleton;
    skeleton.bones[skeleton.find("thigh_r")].rest.rotation = fromEulerDegrees({-25, 0, 0});
    skeleton.bones[skeleton.find("foot_r")].rest.rotation = fromEulerDegrees({-10, 0, 0});
    Random random(3);
    const Posture idle =
        postureAt(striding, playedOn(striding, DisguisedRig(random, false).model, mannequinClip("idle")).animation, 0);
    CHECK(angleBetween(idle.rotation(skeleton.find("foot_r")) * unitY, unitY) < glm::radians(3.0));
}

TEST_CASE("A capture whose floor drifts plays on a level one", "[rig]") {
    Model capture = *builtinModel("mannequin");
    capture.meshes.clear();
    Animation drifting{"drifting", 4};
    for (int frame = 0; frame <= 96; ++frame) {
        Pose pose = capture.skeleton.restPose();
        pose[capture.skeleton.find("hips")].position.y += 0.06 * frame / 96;
        drifting.record(frame / 24.0, pose);
    }
    capture.animations = {drifting};
    Random random(2);
    const DisguisedRig target(random, true);
    const Retargeted played = playedOn(target.model, capture, 0);
    const BoneIndex foot = target.model.skeleton.part("foot_l");
    const Vec3 standing = Posture(target.model.skeleton, target.model.skeleton.restPose()).position(foot);
    for (const double time : {0.0, 2.0, 4.0}) {
        const Vec3 ankle = postureAt(target.model, played.animation, time).position(foot);
        CHECK(glm::distance(ankle, standing) / target.placement.scale.x < 0.003);
    }
}

TEST_CASE("A retarget says what is doubtful, and refuses rigs that have nothing in common", "[rig]") {
    const Model& mannequin = *builtinModel("mannequin");
    Random random(1);
    const DisguisedRig target(random, true);
    const Skeleton& skeleton = target.model.skeleton;
    BoneMap map = mapBones(mannequin.skeleton, skeleton);
    map[skeleton.part("thigh_r")] = mannequin.skeleton.find("chest");
    const auto played = retarget(mannequin, {mannequinClip("run")}, target.model, map);
    REQUIRE(played);
    CHECK_FALSE(played->front().doubts.empty());

    Model pair;
    pair.skeleton.add({"b", pair.skeleton.add({"a"})});
    CHECK_FALSE(retarget(mannequin, {0}, pair, {noBone, noBone}));
}

} // namespace hitmark::test
