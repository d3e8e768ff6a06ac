#include "support/playing.h"

namespace hitmark::test {

namespace {

/// Checks every frame of the first actor's fall, which starts at `from`.
void checkFall(const Stage& stage, double from) {
    const Skeleton& skeleton = stage.actors[0].skeleton();
    const ActorFrame before = Evaluator(stage, from - 1e-6).actor(0);
    for (int frame = 0; frame <= 240; ++frame) {
        const ActorFrame now = Evaluator(stage, from + 1e-6 + frame / 24.0).actor(0);
        for (BoneIndex bone = skeleton.hub(); bone < skeleton.size(); ++bone) {
            const auto lengthIn = [&](const ActorFrame& pose) {
                return bone == skeleton.hub()
                           ? 0
                           : glm::distance(pose.bonePosition(bone), pose.bonePosition(skeleton[bone].parent));
            };
            REQUIRE(lengthIn(now) == Approx(lengthIn(before)).margin(1e-6));
            REQUIRE((frame < 2 || now.bonePosition(bone).y > -1e-6));
            REQUIRE((frame > 0 || glm::distance(now.bonePosition(bone), before.bonePosition(bone)) < 1e-3));
        }
    }
    CHECK(Evaluator(stage, from + 9).actor(0).posture.pose() == Evaluator(stage, from + 10).actor(0).posture.pose());
}

} // namespace

TEST_CASE("A rag doll takes over with no pop, keeps its lengths, stays above ground and comes to rest", "[sim]") {
    Random random(7);
    for (int i = 0; i < 12; ++i) {
        const double time = random.between(1, 2);
        const double speed = i % 4 * 1.2;
        const Stage stage = played(
            fmt::format(
                R"(<actor id="a" model="{}"><path><AP p0="0 0 0" speed="{}"/><AP p0="0 0 {}" speed="{}"/></path><ragdoll time="{}"/></actor>)",
                i % 2 == 0 ? "mannequin" : "round_soldier", speed, speed * 9, speed, time),
            13);
        INFO(i);
        checkFall(stage, time);
        CHECK(velocityAt(stage, "a", time + 0.002).z == Approx(speed).margin(0.35));
        CHECK(placeOf(stage, "a:head", time + 10).y < 0.75);
        CHECK(placeOf(stage, "a:hips", time + 10).y < 0.45);
    }
}

TEST_CASE("Any skeleton makes a rag doll", "[sim]") {
    checkFall(
        played(
            R"(<model id="m" file="tube.ms3d"/><actor id="a" model="m" position="0 2 0" euler="20 0 10"><ragdoll time="0.5"/></actor>)",
            11),
        0.5);
    checkFall(
        played(
            R"(<actor id="a" position="0 1 0"><tentacle id="t" count="12" length="2" tip="20"/><ragdoll time="0.5"/></actor>)",
            11),
        0.5);
}

TEST_CASE("Knees bend only backwards", "[sim]") {
    const Stage stage =
        played(R"(<actor id="a" model="mannequin" position="0 1 0" euler="30 0 0"><ragdoll time="0"/></actor>)", 4);
    for (int frame = 0; frame < 96; ++frame) {
        const Vec3 knee = toRotationVector(
            Evaluator(stage, frame / 24.0).actor(0).posture.pose()[stage.actors[0].skeleton().find("shin_l")].rotation);
        REQUIRE(knee.x > -0.25);
        REQUIRE(std::abs(knee.z) < 0.25);
    }
}

TEST_CASE("A rag doll lands on props and on other bodies", "[sim]") {
    const std::string falling =
        R"(<actor id="a" model="mannequin" position="0 3 -0.9" euler="90 0 0"><ragdoll time="1"/></actor>)";
    CHECK(
        placeOf(played(falling + R"(<actor id="table" model="box" position="0 0.5 0" scale="3 1 3"/>)", 6), "a:hips", 6)
            .y == Approx(1.12).margin(0.08));
    const double alone = placeOf(played(falling, 6), "a:hips", 6).y;
    CHECK(
        placeOf(
            played(
                falling +
                    R"(<actor id="b" model="mannequin" position="1.1 0.2 0" euler="90 -90 0"><ragdoll time="0"/></actor>)",
                6),
            "a:hips", 6)
            .y > alone + 0.1);
}

TEST_CASE("A force on a limp actor is an impulse", "[sim]") {
    const Stage stage = played(
        R"(<actor id="a" model="mannequin" position="0 30 0"><ragdoll time="0" mass="50"/><force time="0.5" bone="chest" vector="150 0 0"/></actor>)",
        1);
    CHECK(velocityAt(stage, "a", 0.4).x == Approx(0).margin(1e-6));
    CHECK(velocityAt(stage, "a", 0.6).x == Approx(3).margin(1e-3));
}

TEST_CASE("A hand-animated collider strikes like a projectile, but not whoever holds it", "[sim]") {
    const Stage stage =
        played(R"(<actor id="a" model="mannequin"><ragdoll/></actor><crowd id="c" count="1" position="6 0 0"/>
<actor id="ram" model="box" scale="0.6"><key time="0" position="-4 1.1 0"/><key time="2" position="12 1.1 0"/></actor>
<actor id="b" model="mannequin"><path><AP p0="0 0 9"/><AP p0="9 0 9" speed="3"/></path><ragdoll/></actor><actor id="bag" model="box" position="0.2 1 9" scale="0.4"><attach to="b:chest"/></actor>)",
               4);
    CHECK_FALSE(isLimpAt(stage, "a", 0.38));
    CHECK(velocityAt(stage, "a", 0.55).x > 4);
    CHECK(Agents(stage, stage.crowds[0], 2).bodyOf(0));
    CHECK_FALSE(isLimpAt(stage, "b", 3.9));
}

} // namespace hitmark::test
