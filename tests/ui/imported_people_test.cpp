#include "support/studio.h"
#include "ui/panels/clip_list.h"
#include "ui/panels/clip_preview.h"

#include <QComboBox>

namespace hitmark::test {

namespace {

const FilePath sampleRigs = dataFile("faults/rigs");

void acceptDialog(QWidget& dialog) {
    dynamic_cast<QDialog&>(dialog).accept();
}

} // namespace

TEST_CASE("A dropped person with no clips walks the path that is drawn for them", "[ui]") {
    Studio studio;
    studio.withDialog([&] { studio.drop(sampleRigs / "rig_vroid.vrm", Vec3(0)); }, acceptDialog);
    studio.press("P");
    studio.click(studio.viewport, studio.pixelOf({3, 0, 1}));
    const Stage& stage = studio.editor.stage();
    REQUIRE(problemsOf(stage).empty());
    const std::string id = stage.actors.at(0).id;
    double stillest = infinity;
    double highest = 0;
    for (const double time : {1.0, 1.2, 1.4, 1.6, 1.8, 2.0}) {
        const Vec3 foot = placeOf(stage, id + ":J_Bip_L_Foot", time);
        stillest = std::min(stillest, glm::distance(foot, placeOf(stage, id + ":J_Bip_L_Foot", time + 0.05)));
        highest = std::max(highest, foot.y);
    }
    CHECK(stillest < 0.005);
    CHECK(highest > 0.12);
}

TEST_CASE("A first path gives a person their gait, in the same undo step", "[ui]") {
    Studio studio(
        fmt::format(R"(<model id="m" file="{}"/><actor id="a" model="m"/>)", (sampleRigs / "rig_plain.gltf").string()));
    const std::string before = studio.xml();
    studio.editor.selection().select(studio.editor.stage().actors[0].element);
    studio.press("P");
    studio.click(studio.viewport, studio.pixelOf({0.6, 0, -0.3}));
    CHECK(contains(studio.xml(), R"(<gait clips="idle walk run sprint"/>)"));
    studio.press("Ctrl+Z");
    CHECK(studio.xml() == before);
}

TEST_CASE("A pose that is pasted on an imported person outlasts their first path", "[ui]") {
    Studio studio(fmt::format(R"(<model id="m" file="{}"/><actor id="a" model="m"/>
        <actor id="b" model="man" position="2 0 0"><play clip="hands_up" loop="true"/></actor>)",
                              (sampleRigs / "rig_plain.gltf").string()));
    const auto armOf = [&] {
        return glm::distance(placeOf(studio.editor.stage(), "a:RightHand", 0),
                             placeOf(studio.editor.stage(), "a:Hips", 0));
    };
    studio.editor.selection().select(studio.editor.stage().actors[1].element);
    studio.press("Ctrl+Alt+C");
    studio.editor.selection().select(studio.editor.stage().actors[0].element);
    studio.press("Ctrl+Alt+V");
    const double pasted = armOf();
    CHECK(placeOf(studio.editor.stage(), "a:RightHand", 0).y > placeOf(studio.editor.stage(), "a:RightArm", 0).y);
    studio.press("P");
    studio.click(studio.viewport, studio.pixelOf({0.6, 0, -0.3}));
    CHECK(armOf() == Approx(pasted).margin(0.05));
}

TEST_CASE("A dropped library's clips join the list, where pointing at one plays it", "[ui]") {
    Studio studio(R"(<actor id="a" model="mannequin"/>)");
    studio.editor.selection().select(studio.editor.stage().actors[0].element);
    studio.withDialog([&] { studio.run("clipFromFile"); }, typeAndEnter(sampleRigs / "rig_own_clips.gltf"));
    CHECK(contains(studio.xml(), "<clips file="));
    studio.editor.selection().select(studio.editor.stage().actors[0].element);

    auto& list = studio.find<ui::ClipList>();
    const QList<QListWidgetItem*> walks = list.findItems("Walk", Qt::MatchStartsWith | Qt::MatchCaseSensitive);
    REQUIRE(walks.size() == 1);
    list.scrollToItem(walks[0]);
    const QPoint at = list.visualItemRect(walks[0]).center();
    const auto isPreviewing = [&] {
        const auto* preview = list.findChild<ui::ClipPreview*>();
        return preview && preview->isVisible();
    };
    studio.send(*list.viewport(), QTest::MouseMove, Vec2(at.x(), at.y()));
    CHECK(QTest::qWaitFor(isPreviewing));
    studio.send(studio.viewport, QTest::MouseMove, {20, 20});
    CHECK(QTest::qWaitFor([&] { return !isPreviewing(); }));
}

TEST_CASE("A retarget warning opens the bone map, where it is put right", "[ui]") {
    Studio studio(fmt::format(R"(<model id="mannequin"><clip id="w" file="{}"><map bone="thigh_l" source="Head"/></clip>
        </model><actor id="a" model="mannequin"><play clip="w"/></actor>)",
                              (sampleRigs / "walk_ZXY.bvh").string()));
    REQUIRE(studio.editor.stage().diagnostics.at(0).code == "retarget");
    studio.run("showProblems");
    studio.withDialog([&] { studio.click(studio.find<QPushButton>("fix")); },
                      [](QWidget& dialog) {
                          dialog.findChild<QComboBox*>("thigh_l")->setCurrentText("LeftUpLeg");
                          acceptDialog(dialog);
                      });
    CHECK(problemsOf(studio.editor.stage()).empty());
    CHECK_FALSE(contains(studio.xml(), "<map"));
}

} // namespace hitmark::test
