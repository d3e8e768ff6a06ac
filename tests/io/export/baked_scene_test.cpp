#include "io/export/baked_scene.h"
#include "support/staging.h"

namespace hitmark::test {

TEST_CASE("A baked scene has each actor's hierarchy, with keys only where something changes", "[io]") {
    const Stage stage = stageOf(R"(
        <actor id="head" model="box"><key time="0" position="0 0 0"/><key time="1" position="24 0 0"/></actor>
        <actor id="ada" model="mannequin"/>)");
    const BakedScene scene = bakeScene(Take::of(stage, "a.glb", {6, 18}, {.rate = 4}));
    CHECK(scene.keys == 3);
    CHECK_FALSE(scene.cut);
    REQUIRE(scene.actors.size() == 2);

    const BakedNode& box = scene.actors[0].nodes.at(0);
    CHECK(box.translation.values() == std::vector<float>{6, 0, 0, 12, 0, 0, 18, 0, 0});
    CHECK(box.scale.size() == 1);

    const std::vector<BakedNode>& nodes = scene.actors[1].nodes;
    CHECK_FALSE(nodes.at(0).parent);
    for (std::size_t i = 1; i < nodes.size(); ++i) {
        CHECK(must(nodes[i].parent) < i);
    }
    CHECK(std::ranges::count(nodes, "ada.head", &BakedNode::name) == 1);
}

TEST_CASE("In a file of its own, an actor travels on a root bone and its vertices go where they went", "[io][fbx]") {
    const std::string keys = R"(<key time="0" position="1 0 2"/><key time="1" position="4 0 2" euler="0 90 0"/>)";
    for (const auto& [id, model, rootName] : {std::tuple{"a", "mannequin", "root"}, {"root", "box", "root_"}}) {
        const Stage stage = stageOf(fmt::format(R"(<actor id="{}" model="{}">{}</actor>)", id, model, keys));
        const BakedActor actor =
            bakeScene(Take::of(stage, "a.fbx", {0, 24}, {.rate = 1, .perActor = true})).actors.at(0);
        CHECK(actor.nodes.at(0).rest == Transform());
        CHECK(actor.nodes.at(0).translation.values() == std::vector<float>{0, 0, 0});
        CHECK(actor.nodes.at(1).name == rootName);
        CHECK(actor.nodes.at(1).translation.values() == std::vector<float>{1, 0, 2, 4, 0, 2});

        const Skeleton& skeleton = actor.performer.skeleton();
        CHECK(std::ranges::count(skeleton.bones, noBone, &Bone::parent) == 1);
        Pose last;
        for (const BakedNode& node : std::span(actor.nodes).subspan(1)) {
            const auto at = node.translation.values().end();
            const auto turn = node.rotation.values().end();
            last.push_back({Vec3(at[-3], at[-2], at[-1]), Quat(turn[-1], turn[-4], turn[-3], turn[-2])});
        }
        const std::vector<Vec3> baked = actor.performer.model->posedVertices(skeleton.modelMatrices(last));
        const std::vector<Vec3> played = verticesOf(stage.actors[0], Evaluator(stage, 1).actor(0));
        REQUIRE(baked.size() == played.size());
        CHECK(
            std::ranges::equal(baked, played, [](const Vec3& a, const Vec3& b) { return glm::distance(a, b) < 1e-5; }));
    }
}

TEST_CASE("Baked a few at a time, the actors come in order with the same keys, which are then freed", "[io][fbx]") {
    std::string body;
    for (int i = 0; i < 40; ++i) {
        body += fmt::format(R"(<actor id="a{0}" model="box"><key time="0" position="0 0 0"/>
                               <key time="1" position="{0} 1 0"/></actor>)",
                            i);
    }
    Take take = Take::of(stageOf(body), "a.glb", {0, 24}, {.rate = 20000});
    const BakedScene whole = bakeScene(take);
    std::vector<double> reports;
    take.progress = [&](double done) { reports.push_back(done); };
    std::size_t count = 0;
    double doneAtFirst = 1;
    const BakedScene emptied = bakeScene(take, [&](const BakedActor& actor) {
        doneAtFirst = std::min(doneAtFirst, reports.back());
        const bool isSame =
            actor.nodes[0].translation.values() == whole.actors.at(count++).nodes[0].translation.values();
        CHECK(isSame);
    });
    CHECK(count == 40);
    CHECK(doneAtFirst < 1);
    CHECK(std::ranges::is_sorted(reports));
    CHECK(emptied.actors.at(0).nodes.empty());
}

TEST_CASE("A baked scene has each camera's lens, and one camera that follows the cut", "[io]") {
    const Stage stage = stageOf(R"(
        <camera id="cut" position="1 0 0" lens="18"/><camera id="two" position="2 0 0" lens="36"/>
        <shot camera="cut"/><shot camera="two" start="2f"/><shot camera="two" start="3f" name="again"/>)");
    const BakedScene scene = bakeScene(Take::of(stage, "a.glb", {0, 3}, {}));
    // A lens of half the sensor's width sees a right angle across.
    CHECK(must(scene.actors.at(0).lens).fieldOfView.values().at(0) == Approx(2 * std::atan(9.0 / 16)));

    const BakedCut cut = must(scene.cut);
    CHECK(cut.node.name == "cut_");
    CHECK(cut.node.translation.values() == std::vector<float>{1, 0, 0, 1, 0, 0, 2, 0, 0, 2, 0, 0});
    CHECK(cut.jumps == std::vector<std::size_t>{2});
    REQUIRE(cut.shots.size() == 3);
    CHECK(cut.shots.back().key == 3);
    CHECK(cut.shots.back().name == "again");
}

} // namespace hitmark::test
