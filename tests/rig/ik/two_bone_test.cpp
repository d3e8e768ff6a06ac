#include "builtin/builtin_models.h"
#include "rig/ik/limb.h"
#include "rig/ik/two_bone.h"
#include "support/testing.h"

namespace hitmark::test {

namespace {

/// A limb that is built in the XY plane with its hinge along Z, and then put anywhere.
struct HingedLimb {
    /// `bend` is 0 for a straight limb.
    HingedLimb(Random& random, double bend)
        : a(random.between(0.1, 2)), b(random.between(0.1, 2)), root(random.vector(5)), frame(random.rotation()),
          upper(frame * unitX * a), lower(frame * Vec3(std::cos(bend), -std::sin(bend), 0) * b), hinge(frame * unitZ),
          chain(root, root + upper, root + upper + lower, frame * unitY) {}

    Vec3 endAfter(const TwoBoneChain::Correction& turn) const { return root + turn.upper * upper + turn.lower * lower; }

    double a;
    double b;
    Vec3 root;
    Quat frame;
    Vec3 upper;
    Vec3 lower;
    Vec3 hinge;
    TwoBoneChain chain;
};

} // namespace

TEST_CASE("Two-bone IK makes the triangle of the law of cosines, in the plane of the pole vector", "[rig]") {
    Random random(60);
    for (int run = 0; run < 2000; ++run) {
        const HingedLimb limb(random, run % 5 == 0 ? 0 : random.between(0.01, 2));
        const double a = limb.a;
        const double b = limb.b;
        // The answer comes first: a bend at the middle joint, and a frame for the solved limb.
        const double bend = random.between(0.05, 3);
        const double distance = std::sqrt(a * a + b * b + 2 * a * b * std::cos(bend));
        const double atRoot = std::atan2(b * std::sin(bend), a + b * std::cos(bend));
        const Quat solved = random.rotation();
        const Vec3 target = limb.root + solved * unitX * distance;
        const Vec3 pole = solved * Vec3(random.between(-3, 3), random.between(0.1, 3), 0);

        const TwoBoneChain::Correction turn = limb.chain.solve(target, pole);
        CAPTURE(run);
        const Quat upperFrame = solved * glm::angleAxis(atRoot, unitZ);
        REQUIRE(angleBetween(turn.upper * limb.frame, upperFrame) < 1e-9);
        REQUIRE(glm::distance(limb.endAfter(turn), target) < 1e-9);
        REQUIRE(glm::distance(turn.lower * limb.hinge, solved * unitZ) < 1e-9);
    }
}

TEST_CASE("Two-bone IK gets as near as it can to a target that is too far or too close", "[rig]") {
    Random random(61);
    for (int run = 0; run < 500; ++run) {
        const HingedLimb limb(random, random.between(0, 2));
        const Vec3 direction = random.rotation() * unitX;
        const auto endToward = [&](double distance) {
            return limb.endAfter(limb.chain.solve(limb.root + direction * distance, random.vector(1)));
        };
        const double longest = limb.a + limb.b;
        const double shortest = std::abs(limb.a - limb.b);
        REQUIRE(glm::distance(endToward(longest * random.between(1, 9)), limb.root + direction * longest) < 1e-6);
        REQUIRE(glm::distance(endToward(shortest * random.between(0.1, 1)), limb.root + direction * shortest) < 1e-6);
    }
}

TEST_CASE("A limb's own pole vector swings with it, and leaves it still when it is on its target", "[rig]") {
    Random random(62);
    for (int run = 0; run < 500; ++run) {
        const HingedLimb limb(random, random.between(0.05, 2));
        const Vec3 toEnd = limb.upper + limb.lower;
        const Vec3 pole = glm::normalize(across(limb.upper, glm::normalize(toEnd)));
        const Vec3 toTarget = random.vector(3);
        REQUIRE(glm::distance(limb.chain.poleToward(limb.root + toTarget), rotationBetween(toEnd, toTarget) * pole) <
                1e-9);

        const Vec3 end = limb.root + toEnd;
        const TwoBoneChain::Correction turn = limb.chain.solve(end, limb.chain.poleToward(end));
        REQUIRE(angleBetween(turn.upper, noRotation) + angleBetween(turn.lower, noRotation) < 1e-9);
    }
}

TEST_CASE("Two-bone IK gives unit rotations where the geometry has no answer of its own", "[rig]") {
    const Vec3 knee(0, -1, 0);
    const Vec3 ankle(0, -2, 0);
    const std::array chains{TwoBoneChain(Vec3(0), knee, ankle, unitZ), TwoBoneChain(Vec3(0), knee, ankle, unitY),
                            TwoBoneChain(Vec3(0), knee, Vec3(0), unitZ), TwoBoneChain(Vec3(0), knee, knee, unitZ),
                            TwoBoneChain(Vec3(0), Vec3(0), Vec3(0), unitZ)};
    for (const TwoBoneChain& chain : chains) {
        for (const Vec3& target : {Vec3(0), ankle, -ankle, unitX}) {
            CHECK(glm::length(chain.poleToward(target)) == Approx(1));
            for (const Vec3& pole : {Vec3(0), target, chain.poleToward(target)}) {
                const TwoBoneChain::Correction turn = chain.solve(target, pole);
                CHECK(glm::length(turn.upper) == Approx(1));
                CHECK(glm::length(turn.lower) == Approx(1));
            }
        }
    }
}

TEST_CASE("A skeleton's limb lands on any target in reach and keeps the bones' lengths", "[rig]") {
    const Skeleton& skeleton = builtinModel("mannequin")->skeleton;
    const Limb arm{skeleton.find("upper_arm_l"), skeleton.find("forearm_l"), skeleton.find("hand_l"), -unitZ};
    Random random(51);
    for (int run = 0; run < 500; ++run) {
        Posture posture(skeleton, skeleton.restPose());
        const double length = arm.length(posture);
        const Vec3 shoulder = posture.position(arm.upper);
        const Vec3 direction = random.rotation() * unitX;
        const double distance = random.between(0.1, 1.5) * length;
        const Vec3 pole = random.vector(1);
        arm.solve(posture, shoulder + direction * distance, pole);
        REQUIRE(glm::distance(posture.position(arm.end), shoulder + direction * std::min(distance, length)) < 1e-6);
        REQUIRE(arm.length(posture) == Approx(length));
        REQUIRE(glm::dot(across(posture.position(arm.middle) - shoulder, direction), pole) >= -1e-6);
    }
}

} // namespace hitmark::test
