#include "io/export/bake.h"
#include "stage/features/gait/gait.h"
#include "support/models.h"

namespace hitmark::test {

namespace {

const FilePath rigs = dataFile("faults/rigs");

std::vector<std::string> codesOf(const Stage& stage) {
    std::vector<std::string> codes;
    std::ranges::transform(stage.diagnostics, std::back_inserter(codes), &Diagnostic::code);
    return codes;
}

} // namespace

TEST_CASE("A borrowed clip plays alike under any armature, root offset, joint axes or names", "[stage]") {
    for (const auto& [scene, control] : {std::pair("giant.xml", "giant_control.xml"),
                                         {"floats.xml", "floats_control.xml"},
                                         {"joint_axes.xml", "joint_axes_control.xml"},
                                         {"loose_feet.xml", "floats_control.xml"},
                                         {"names_autorigpro.xml", "floats_control.xml"},
                                         {"names_daz8.xml", "floats_control.xml"},
                                         {"names_mixamo1_nocolon.xml", "floats_control.xml"},
                                         {"names_mixamo1_underscore.xml", "floats_control.xml"},
                                         {"names_sketchfab.xml", "floats_control.xml"},
                                         {"names_vroid.xml", "floats_control.xml"}}) {
        INFO(scene);
        const Stage stage = quietStageOf(rigs / scene);
        for (const double time : {0.25, 0.9}) {
            CHECK(farthestApart(stage, quietStageOf(rigs / control), time) < 0.03);
        }
        CHECK(boundsOf(stage, 0.25).min.y == Approx(0).margin(0.03));
        CHECK(boundsOf(stage, 0.25).max.y == Approx(1.75).margin(0.06));
    }
}

TEST_CASE("A machine's clip moves it the same way in the world, whichever axis its file has for up", "[stage]") {
    const Stage stage =
        stageOf(R"(<model id="lender" file="arm.x"/><model id="m" file="arm.dae"><clip id="slide" file="arm.x"/></model>
        <actor id="a" model="m"><play clip="slide"/></actor><actor id="b" model="lender"><play clip="slide"/></actor>)",
                dataFile("models"));
    CHECK(glm::distance(placeOf(stage, "b:lower", 0.5), Vec3(0, 1, -0.5)) < 1e-6);
    CHECK(glm::distance(placeOf(stage, "a:lower", 0.5), Vec3(0, 1, -0.5)) < 1e-6);
}

TEST_CASE("Our own BVH plays on our own mannequin as the clip that it was baked from", "[stage]") {
    CHECK(placeOf(quietStageOf(rigs / "round_trip.xml"), "a:hips", 0.25).y == Approx(0.94).margin(0.04));
}

TEST_CASE("A foot that hangs from the root goes with its leg", "[stage]") {
    CHECK(glm::distance(placeOf(quietStageOf(rigs / "loose_feet.xml"), "a:LeftFoot", 0.9), Vec3(0.1, 0.24, 0.67)) <
          0.05);
}

TEST_CASE("A foot that hangs from the root reaches, and stays put under a crouch", "[stage]") {
    const Stage stage = stageOf(R"(<model id="m" file="rig_loose_feet.gltf"/><actor id="a" model="m">
        <reach bone="LeftFoot" target="o" offset="0.1 0.4 0.4" start="0" end="2"/></actor><actor id="b" model="m">
        <reach bone="LeftHand" target="o" offset="0.2 0.1 0.4" start="0" end="2"/></actor><actor id="o"/>)",
                                rigs);
    REQUIRE(problemsOf(stage).empty());
    CHECK(glm::distance(placeOf(stage, "a:LeftFoot", 1), Vec3(0.1, 0.4, 0.4)) < 0.01);
    CHECK(glm::distance(placeOf(stage, "b:LeftFoot", 1), placeOf(stage, "b:LeftFoot", 4)) < 0.02);
}

TEST_CASE("Leaf bones do not upset a gait", "[stage]") {
    const Stage stage = quietStageOf(rigs / "leaf_bones.xml");
    const Stage control = quietStageOf(rigs / "leaf_bones_control.xml");
    for (int frame = 24; frame <= 84; frame += 5) {
        CHECK(farthestApart(stage, control, frame / 24.0) < 0.01);
    }
}

TEST_CASE("A person with no clips walks on the built-in ones, however their feet hang", "[stage]") {
    const Stage plain = quietStageOf(rigs / "no_clips.xml");
    const Stage loose = stageOf(R"(<model id="m" file="rig_loose_feet.gltf"/><actor id="a" model="m">
        <path><AP p0="0 0 0"/><AP p0="2.5 0 1.5"/><AP p0="5 0 0"/></path><gait clips="idle walk run"/></actor>)",
                                rigs);
    CHECK(problemsOf(loose).empty());
    double widestStep = 0;
    for (int frame = 0; frame <= 96; frame += 3) {
        const double time = frame / 24.0;
        CHECK(boundsOf(plain, time).min.y == Approx(0).margin(0.02));
        CHECK(farthestApart(plain, loose, time) < 0.01);
        const Skeleton& skeleton = plain.actors[0].skeleton();
        const auto footAt = [&](const char* part) {
            return evaluate(plain, time).actors[0].posture.position(skeleton.part(part));
        };
        widestStep = std::max(widestStep, glm::distance(footAt("foot_l"), footAt("foot_r")));
    }
    CHECK(widestStep > 0.5);
}

TEST_CASE("A capture of many strides serves as a gait, and when trimmed starts over its actor", "[stage]") {
    const TempFolder folder;
    const Stage walker =
        stageOf(R"(<actor id="a" model="mannequin"><path><AP p0="0 0 0"/><AP p0="0 0 9"/></path></actor>)");
    bake(walker, {folder / "walk.bvh", {}}, {0, walker.lastFrame()});
    const Stage stage = stageOf(
        fmt::format(
            R"(<model id="m" file="{}"><clip id="w" file="walk.bvh"/><clip id="late" file="walk.bvh" from="3"/></model>
        <actor id="a" model="m"><path><AP p0="0 0 0"/><AP p0="8 0 0"/></path><gait clips="idle w"/></actor>
        <actor id="b" model="m"><play clip="late"/></actor>)",
            (rigs / "rig_unreal.gltf").string()),
        folder.path());
    REQUIRE(problemsOf(stage).empty());
    CHECK(walkerOf(stage.actors[0])->gait().paces[0].stride ==
          Approx(walkerOf(walker.actors[0])->gait().paces[0].stride).epsilon(0.05));
    CHECK(glm::length(horizontal(placeOf(stage, "b:pelvis", 0))) < 0.02);
}

TEST_CASE("A person who would glide is warned of, and a body part names a bone on any person", "[stage]") {
    const Stage stage = stageOf(R"(<model id="m" file="rig_plain.gltf"/><actor id="cup" position="0.3 1.2 0.3"/>
        <actor id="a" model="m"><path><AP p0="0 0 0"/></path><reach target="cup" bone="hand_l"/></actor>)",
                                rigs);
    CHECK(codesOf(stage) == Names{"no-gait"});
    CHECK(glm::distance(placeOf(stage, "a:LeftHand", 1), placeOf(stage, "cup", 1)) < 0.005);
}

TEST_CASE("A library's clips all come in, before the built-in ones and after single ones", "[stage]") {
    const Stage stage = stageOf(R"(<model id="m" file="rig_vroid.vrm"><clips file="rig_own_clips.gltf"/>
        <clips file="rig_own_clips.gltf"/><clip id="Idle" file="walk_ZXY.bvh"/></model>
        <model id="lender" file="rig_own_clips.gltf"/>
        <actor id="a" model="m"><play clip="Walk"/></actor><actor id="b" model="lender"><play clip="Walk"/></actor>)",
                                rigs);
    REQUIRE(problemsOf(stage).empty());
    const Asset& asset = *stage.actors[0].asset;
    for (const char* name : {"Walk", "Idle", "rig_own_clips_Walk", "kick"}) {
        CHECK(std::ranges::count(asset.clipNames(), name) == 1);
    }
    CHECK(asset.clip("Idle")->duration() == Approx(importModel(rigs / "walk_ZXY.bvh").model->animations[0].duration));
    const Frame frame = evaluate(stage, 0.4);
    const auto handOf = [&](std::size_t actor) {
        return frame.actors[actor].posture.position(stage.actors[actor].skeleton().part("hand_l"));
    };
    CHECK(glm::distance(handOf(0), handOf(1)) < 0.02);

    CHECK(codesOf(stageOf(R"(<model id="mannequin"><clips file="rig_plain.gltf"/></model>)", rigs)) ==
          Names{"unknown-clip"});
    CHECK(codesOf(stageOf(R"(<model id="mannequin"><clips/></model>)", rigs)) == Names{"missing-attribute"});
}

TEST_CASE("A doubtful retarget warns once, on the line of what borrows it", "[stage]") {
    const Stage borrowed = stageOf(R"(<model id="mannequin">
        <clip id="w" file="walk_ZXY.bvh"><map bone="thigh_l" source="Head"/></clip></model>)",
                                   rigs);
    REQUIRE(codesOf(borrowed) == Names{"retarget"});
    CHECK(borrowed.diagnostics[0].line == 2);

    const std::string model = R"(<model id="m" file="rig_unreal.gltf"><map bone="thigh_l" source="head"/></model>)";
    CHECK(codesOf(stageOf(model + R"(<actor id="a" model="m"/>)", rigs)).empty());
    CHECK(codesOf(stageOf(model + R"(<actor id="a" model="m"><play clip="run"/><play clip="kick" start="2"/></actor>
        <actor id="b" model="m"><play clip="run"/></actor>)",
                          rigs)) == Names{"retarget"});
}

TEST_CASE("An actor leaves out the nodes that it hides, and others keep them", "[stage]") {
    const TempFolder folder;
    folder.write("kit.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 5 0\no body\nf 1 2 3\no spare sword\nf 1 2 4\n");
    const Stage stage = stageOf(R"(<model id="m" file="kit.obj"/><actor id="a" model="m" hide="spare sword"/>
        <actor id="b" model="m"/><actor id="c" model="m" hide="bodi"/>)",
                                folder.path());
    CHECK(boundsOf(stage, 0).max.y == 1);
    CHECK(stage.actors[1].asset->model->triangleCount() == 2);
    REQUIRE(codesOf(stage) == Names{"unknown-node"});
    CHECK(contains(stage.diagnostics[0].message, "'body'"));
}

} // namespace hitmark::test
