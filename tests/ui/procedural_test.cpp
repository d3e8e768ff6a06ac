#include "stage/features/surface/schema.h"
#include "stage/features/tentacle/tentacle.h"
#include "support/studio.h"
#include "ui/views/profile_canvas.h"

namespace hitmark::test {

TEST_CASE("Tentacles are added in a ring, tuned together, keyed, looped, guided and renamed", "[ui]") {
    Studio studio(R"(<actor id="a" model="sphere" position="0 1 0"/><cue id="end" time="3"/>)");
    studio.click(studio.viewport, studio.pixelOf(unitY));
    studio.withDialog([&] { studio.run("addRing"); }, [](QWidget& dialog) { dynamic_cast<QDialog&>(dialog).accept(); });
    CHECK(studio.editor.stage().actors[0].skeleton().size() == 64);
    studio.type("frequency", "0.8");
    studio.run("loopWave");
    CHECK(glm::distance(placeOf(studio.editor.stage(), "a:tentacle3_8", 0.2),
                        placeOf(studio.editor.stage(), "a:tentacle3_8", 3.2)) < 1e-6);
    CHECK(contains(studio.xml(), R"(id="tentacle3" frequency="0.666666667" phase="90")"));

    studio.editor.selection().select(tentaclesOf(studio.editor.stage().actors[0])[0].element);
    studio.press("A");
    studio.editor.playback().seek(2);
    studio.type("tip", "40");
    studio.press("A");
    CHECK(tentaclesOf(studio.editor.stage().actors[0])[0].tip.at(1).x == Approx(29));
    CHECK_NOTHROW(studio.rowPixel("tentacle1 tip", 2));
    studio.type("id", "arm");

    studio.run("addGuide");
    studio.typeVector("position", "1 1.4 0.2");
    const Vec3 root = placeOf(studio.editor.stage(), "a:arm_1", 2);
    CHECK(angleBetween(placeOf(studio.editor.stage(), "a:arm_5", 2) - root, Vec3(1, 1.4, 0.2) - root) < 1e-3);
    studio.press("Del");
    CHECK(problemsOf(studio.editor.stage()).empty());
}

TEST_CASE("A model's own bones wave, and an arrow dragged from a bone pushes it", "[ui]") {
    Studio studio(R"(<actor id="a" model="mannequin"/>)");
    studio.viewport.controller().orbit = {unitY, 0, 0, 4, true};
    studio.press("B");
    studio.click(studio.viewport, studio.pixelOf(placeOf(studio.editor.stage(), "a:upper_arm_l", 0)));
    studio.run("driveBones");
    CHECK(contains(studio.xml(), R"(root="upper_arm_l" end="hand_l")"));

    studio.press("H");
    studio.editor.playback().seek(1);
    studio.drag(studio.viewport, studio.pixelOf({0, 1.56, 0}), studio.pixelOf({0.6, 1.75, 0}));
    CHECK(placeOf(studio.editor.stage(), "a:head", 1.1).x > 0.02);
    CHECK(glm::distance(studio.handle(Handle::Type::Force).direction, unitX * 10.0) < 0.2);
    studio.drag(studio.viewport, studio.handle(Handle::Type::Force).knob(), studio.pixelOf({-0.6, 1.75, 0}));
    CHECK(placeOf(studio.editor.stage(), "a:head", 1.1).x < -0.02);
    CHECK(studio.history.count() == 3);
}

TEST_CASE("A surface is reshaped, split as a group, saved to a library and included", "[ui]") {
    const TempFolder folder;
    Studio studio;
    studio.run("addRevolve");
    QApplication::processEvents();
    auto& canvas = studio.find<ui::ProfileCanvas>();
    const auto at = [&](const Vec3& point) {
        canvas.grab();
        return canvas.controller().pixelOf(point);
    };
    studio.click(*canvas.parentWidget()->findChild<QPushButton*>());
    studio.drag(canvas, at({0.19, 1, 0}), at({0.35, 0.9, 0}));
    const auto pointsOf = [&](const char* id) {
        return studio.editor.scene().withId(kinds::curve, id)->value(prop::points);
    };
    CHECK(glm::distance(pointsOf("profile2").back(), Vec3(0.35, 0.9, 0)) < 0.01);
    CHECK(pointsOf("profile1").back() == Vec3(0.19, 1, 0));
    studio.click(canvas, at(Spline{pointsOf("profile2")}.at(1, 0.5)));
    CHECK(pointsOf("profile1").size() == 16);
    CHECK(pointsOf("profile2").size() == 16);

    studio.withDialog([&] { studio.run("saveLibrary"); }, typeAndEnter(folder / "vases"));
    studio.withDialog([&] { studio.run("exportObj"); }, typeAndEnter(folder / "vase"));
    CHECK(importModel(folder / "vase.obj").model->bounds.max.y == Approx(1));
    studio.editor.document().open(OpenedScene::from({}, {}));
    studio.withDialog([&] { studio.run("include"); }, typeAndEnter(folder / "vases.xml"));
    CHECK(studio.editor.stage().assets.at("surface1")->model->morphNames == Names{"profile2"});
}

} // namespace hitmark::test
