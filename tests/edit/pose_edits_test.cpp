#include "edit/casting_edits.h"
#include "edit/element_edits.h"
#include "edit/pose_edits.h"
#include "edit/solved_values.h"
#include "stage/features/actor/schema.h"
#include "stage/features/keys/schema.h"
#include "support/workbench.h"

namespace hitmark::test {

namespace {

/// An imported rig, whose bones have other names and axes.
const std::string importedRig = R"(<model id="rig" file="faults/rigs/rig_unreal.gltf"/>)";

Vec3 partAt(const Workbench& bench, const std::string& actor, const std::string& part, double time = 0) {
    const std::size_t index = actorNamed(*bench.stage, actor);
    return Evaluator(*bench.stage, time)
        .actor(index)
        .posture.position(bench.stage->actors[index].skeleton().part(part));
}

Vec3 upperArmOf(const Workbench& bench, const std::string& actor, double time = 0) {
    return partAt(bench, actor, "forearm_r", time) - partAt(bench, actor, "upper_arm_r", time);
}

} // namespace

TEST_CASE("An imported person who is given a pose of one arm stands at ease with the other", "[edit]") {
    Workbench bench(importedRig + "<actor id='a' model='rig'/>");
    bench.apply(addStrip(bench, bench.uid("a"), "pointing", {}));
    CHECK(angleBetween(partAt(bench, "a", "hand_l", 1) - partAt(bench, "a", "upper_arm_l", 1), -unitY) < 0.4);
    CHECK(angleBetween(upperArmOf(bench, "a", 1), -unitY) > 1);
}

TEST_CASE("Mirroring a figure during a strip leaves the rest of the scene", "[edit]") {
    const std::string clip = GENERATE("wave", "pointing");
    Workbench bench("<actor id='a' model='man'><play clip='" + clip + "' start='2'/></actor>");
    const Workbench before = bench;
    bench.time = 3;
    bench.apply(mirrorPose(bench, bench.uid("a"), false));
    for (const double time : {0.0, 1.9, 5.0}) {
        CHECK(glm::distance(partAt(bench, "a", "hand_l", time), partAt(before, "a", "hand_l", time)) < 1e-9);
    }
    CHECK(partAt(bench, "a", "hand_l", 3).y == Approx(partAt(before, "a", "hand_r", 3).y).margin(0.03));
    CHECK((clip == "wave" || partAt(bench, "a", "hand_l", 3.9).y > 1.2));
}

TEST_CASE("The inspector offers hair and skin to built-in people alone", "[edit]") {
    const Workbench bench(importedRig + "<actor id='a' model='rig'/><actor id='b' model='woman'/>");
    CHECK(std::ranges::count(unusedProperties(bench, bench.element(bench.uid("a"))), &prop::skin) == 1);
    CHECK(solvedValue(bench, bench.element(bench.uid("b")), prop::hair) == "bob");
    CHECK(solvedValue(bench, bench.element(bench.uid("b")), prop::stature) == "1.66");
}

TEST_CASE("Between two keys of the hips' handle, the feet stay planted", "[edit]") {
    const std::string model = GENERATE("man", "mannequin", "rig");
    Workbench bench(importedRig + "<actor id='a' model='" + model +
                    "' euler='0 70 0' scale='2'><gait clips=''/></actor>");
    const Vec3 hips = partAt(bench, "a", "hips");
    const Vec3 foot = partAt(bench, "a", "foot_l");
    bench.time = 2;
    bench.apply(moveHandle(bench, bench.uid("a"), 0, unitY * -0.6, true));
    CHECK(contains(bench.xml(), R"(bone="hips" ease="smooth" ik="0 -0.3 0")"));
    CHECK(partAt(bench, "a", "hips", 1).y == Approx(hips.y - 0.15));
    for (const double time : {0.5, 1.0, 1.5, 2.0}) {
        CHECK(glm::distance(partAt(bench, "a", "foot_l", time), foot) < 1e-6);
    }
    CHECK(partAt(bench, "a", "shin_l", 2).z > foot.z + 0.2);
}

TEST_CASE("A hand follows its handle as far as the arm goes, and no further offset is kept", "[edit]") {
    Random random(61);
    for (int trial = 0; trial < 10; ++trial) {
        Workbench bench("<actor id='a' model='mannequin'/>");
        const Vec3 hand = partAt(bench, "a", "hand_r");
        const Vec3 shoulder = partAt(bench, "a", "upper_arm_r");
        const Vec3 toward = glm::normalize(random.vector(1));
        const double distance = random.between(0.2, 1);
        bench.apply(moveHandle(bench, bench.uid("a"), 4, shoulder + toward * distance - hand, false));
        const Vec3 expected = shoulder + toward * std::min(distance, glm::distance(hand, shoulder));
        CHECK(glm::distance(partAt(bench, "a", "hand_r"), expected) < 0.003);
        CHECK(glm::distance(valueOf(bench, {bench.uid("a"), "hand_r"}, prop::ik), expected - hand) < 0.003);
    }
}

TEST_CASE("A key with ik needs a handle", "[edit]") {
    for (const std::string bone : {"", "bone='head'"}) {
        CHECK(contains(problemsOf(stageOf("<actor id='a' model='man'><key time='0' ik='0 1 0' " + bone + "/></actor>")),
                       "a hand, a foot or the hips"));
    }
}

TEST_CASE("A mirrored pose is the pose in a mirror, and leaves the pose before it alone", "[edit]") {
    const std::string model = GENERATE("man", "rig");
    Random random(62);
    Workbench bench(importedRig + "<actor id='a' model='" + model + "'><gait clips=''/></actor>");
    const Uid actor = bench.uid("a");
    for (const char* part : {"upper_arm_r", "forearm_r", "chest", "head", "thigh_l"}) {
        const Skeleton& skeleton = bench.actor(actor).skeleton();
        bench.apply(setKey(bench, {actor, skeleton[skeleton.part(part)].name}, prop::euler, random.vector(40)));
    }
    bench.apply(moveHandle(bench, actor, 0, {0.05, -0.1, 0}, false));
    bench.apply(moveHandle(bench, actor, 3, {0, 0.2, 0.2}, false));
    const Workbench before = bench;
    bench.time = 1;
    bench.apply(mirrorPose(bench, actor, false));
    for (const auto& [part, other] : {std::pair("hand_l", "hand_r"),
                                      {"hand_r", "hand_l"},
                                      {"forearm_l", "forearm_r"},
                                      {"foot_l", "foot_r"},
                                      {"shin_r", "shin_l"},
                                      {"head", "head"}}) {
        CAPTURE(model, part);
        CHECK(glm::distance(partAt(bench, "a", part, 1), partAt(before, "a", other) * Vec3(-1, 1, 1)) < 0.005);
        CHECK(glm::distance(partAt(bench, "a", part), partAt(before, "a", part)) < 1e-9);
    }
    bench.apply(resetPose(bench, actor));
    CHECK(Evaluator(*bench.stage, 1).actor(0).bonePosition(bench.actor(actor).skeleton().part("head")).x ==
          Approx(0).margin(1e-6));
}

TEST_CASE("A pose is pasted on, or saved for, any humanoid", "[edit]") {
    const std::string model = GENERATE("woman", "child", "mannequin", "rig");
    Workbench bench(importedRig +
                    R"(<actor id="a" model="man"><key time="0" bone="upper_arm_r" euler="-70 0 -40"/></actor>
                    <actor id="b" model=")" +
                    model + R"("><gait clips="idle"/></actor>)");
    const Vec3 raised = upperArmOf(bench, "a");
    CAPTURE(model);
    SECTION("Pasted") {
        bench.apply(required(pastePose(bench, bench.uid("b"), copyPose(bench, bench.uid("a")), false)));
        CHECK(bench.element(bench.uid("b")).first(kinds::key));
    }
    SECTION("Saved, played and renamed") {
        bench.apply(required(savePose(bench, bench.uid("a"), "hail a cab")));
        CHECK(contains(bench.xml(), R"(<pose id="hail_a_cab" mask="shoulder_r">)"));
        bench.apply(addStrip(bench, bench.uid("b"), "hail_a_cab", {}));
        bench.apply(required(renameElement(bench, bench.uid("hail_a_cab"), "hail")));
    }
    CHECK(problemsOf(*bench.stage).empty());
    CHECK(angleBetween(upperArmOf(bench, "b"), raised) < glm::radians(8.0));
}

TEST_CASE("A saved crouch keeps its feet on the floor as it fades in, and a wrong bone is named", "[edit]") {
    Workbench bench(R"(<actor id="a" model="man"><key time="0" bone="hips" ik="0 -0.4 -0.1"/></actor>
        <actor id="b" model="man"/>)");
    bench.apply(required(savePose(bench, bench.uid("a"), "squat")));
    bench.apply(addStrip(bench, bench.uid("b"), "squat", TimeRef().withOffset(1, 24)));
    for (int frame = 24; frame < 100; ++frame) {
        REQUIRE(glm::distance(partAt(bench, "b", "foot_r", frame / 24.0), partAt(bench, "b", "foot_r")) < 0.005);
    }
    CHECK(partAt(bench, "b", "hips", 2.5).y == Approx(partAt(bench, "a", "hips").y).margin(0.01));
    CHECK(contains(problemsOf(stageOf(R"(<pose id="p"><bend bone="hed"/></pose>)")), "no bone 'hed'"));
}

TEST_CASE("Each new character differs from all before it", "[edit]") {
    Workbench bench("");
    std::set<std::string> looks;
    for (int i = 0; i < 10; ++i) {
        const Edit edit = addCharacter(bench, unitX * static_cast<double>(i));
        bench.apply(edit);
        const Element& actor = bench.element(*edit.made.begin());
        looks.insert(actor.value(prop::model) + actor.value(prop::hair));
    }
    CHECK(looks.size() == 10);
    CHECK(problemsOf(*bench.stage).empty());
}

TEST_CASE("Between two keys, an expression reads as the nearer", "[edit]") {
    Workbench bench(
        R"(<actor id="a" model="man"><key time="0" expression="neutral"/><key time="2" expression="angry"/></actor>)");
    bench.time = 1.2;
    CHECK(formatComponents(prop::expression, valueOf(bench, {bench.uid("a")}, prop::expression)) == "angry");
}

} // namespace hitmark::test
