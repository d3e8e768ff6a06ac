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
