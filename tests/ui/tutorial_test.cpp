#include "stage/features/shot/schema.h"
#include "ui/director.h"

#include <QScreen>

namespace hitmark::test {

namespace {

/// Follows docs/tutorial.md. With HITMARK_PICTURES set to a folder, it also saves the pictures and the scene there.
struct Tutorial : Director {
    void picture(const QString& name) {
        if (const QString folder = qEnvironmentVariable("HITMARK_PICTURES"); !folder.isEmpty()) {
            viewport.update();
            QTest::qWait(1000);
            const auto isDraft = [](const ui::Viewport* view) {
                return view->isVisible() && !view->pictures().isSettled();
            };
            REQUIRE(QTest::qWaitFor([&] { return std::ranges::none_of(window.findChildren<ui::Viewport*>(), isDraft); },
                                    60'000));
            QTest::qWait(100);
            window.screen()->grabWindow(window.winId()).save(folder + "/" + name + ".png");
            saveScene(editor.scene(), pathFromQt(folder + "/" + name + ".xml"));
        }
    }

    void clickFloor(double x, double z) { click(viewport, pixelOf({x, 0, z}), Qt::ControlModifier); }
    void pick(const QString& actor) { click(find<ui::TimelineView>(), {70, rowPixel(actor, 0).y}); }

    void addCharacter(const QString& id, const QString& position) {
        press("C");
        type("id", id);
        typeVector("position", position);
    }

    /// The click is then made exact, so that the scene does not depend on the size of a pixel.
    void furnish(const QString& item, const Vec3& spot, const QString& id, const QString& position) {
        chooseSetItem(item);
        click(viewport, pixelOf(spot));
        type("id", id);
        typeVector("position", position);
    }

    void act(const std::string& thing, const Vec3& offset, const QString& verb) {
        rightClick(placeOf(editor.stage(), thing, editor.time()) + offset, verb);
    }
};

} // namespace

TEST_CASE("The bundled room opens with rows for only what is timed", "[ui][tutorial]") {
    Tutorial user;
    user.editor.document().open(OpenedScene::read(FilePath(HITMARK_SOURCE_DIR) / "scenes/supper.xml", ignoreProgress));
    user.run("showSet");
    user.viewport.grab();
    user.viewport.controller().orbit = {{0, 0.7, -0.4}, -0.25, 0.72, 11.5};
    user.editor.selection().select(uidOf(user.editor.scene(), "top"));
    user.goTo("14.5");
    CHECK(user.find<ui::TimelineView>().controller().rows().size() == 13);
    CHECK(user.editor.problems().empty());
    user.picture("set");
}

TEST_CASE("Lowering the hips by their handle is one undo step, and leaves the feet", "[ui][tutorial]") {
    Tutorial user;
    user.addCharacter("ada", "0 0 0");
    user.viewport.controller().orbit = {{0, 0.8, 0}, 0.7, 0.15, 3.4};
    user.press("B");
    const auto at = [&](const std::string& bone) { return placeOf(user.editor.stage(), "ada:" + bone, 0); };
    const auto pull = [&](const std::string& bone, const Vec3& by, Qt::KeyboardModifiers keys) {
        user.drag(user.viewport, user.pixelOf(at(bone)), user.pixelOf(at(bone) + by), keys);
    };
    const std::string standing = user.xml();
    const Vec3 hips = at("hips");
    const Vec3 foot = at("foot_l");
    pull("hips", unitY * -0.2, Qt::ShiftModifier);
    CHECK(glm::distance(at("hips"), hips - unitY * 0.2) < 0.01);
    CHECK(glm::distance(at("foot_l"), foot) < 1e-6);
    user.press("Ctrl+Z");
    CHECK(user.xml() == standing);
    user.press("Ctrl+Y");
    pull("hand_l", {0.25, 0.6, -0.2}, {});
    const double raised = at("hand_l").y;
    user.picture("posing");
    user.press("Shift+M");
    CHECK(at("hand_r").y == Approx(raised).margin(0.03));
    user.press("Ctrl+Alt+R");
    CHECK(glm::distance(at("hips"), hips) < 1e-6);
}

TEST_CASE("The tutorial can be followed, and makes the bundled hand-over scene", "[ui][tutorial]") {
    Tutorial user;
    user.window.findChild<QMainWindow*>()->resizeDocks({user.window.findChild<QDockWidget*>("Timeline")}, {300},
                                                       Qt::Vertical);
    QApplication::processEvents();
    user.viewport.controller().orbit = {{0, 0.4, 0}, 0.15, 0.5, 9};

    user.run("showSet");
    user.furnish("table", {-2.5, 0, -1.5}, "table", "-2.5 0 -1.5");
    user.furnish("bottle", {-2.2, 0.75, -1.3}, "bottle", "0.3 0.75 0.25");
    user.furnish("sofa", {1.5, 0, -2}, "sofa", "1.5 0 -2");

    user.addCharacter("ada", "-4.5 0 1.5");
    user.addCharacter("ben", "4.5 0 -1");
    user.clickFloor(3, 1);
    user.clickFloor(0, 0);
    user.type("id", "meet");
    user.goTo("2");
    user.picture("marks");

    user.press("Q");
    user.click(user.viewport, user.pixelOf({-4.5, 1.2, 1.5}));
    user.act("bottle", unitY * 0.1, "Take bottle");
    user.act("ben:chest", Vec3(0), "Give bottle to ben");
    user.act("sofa", {-0.5, 0.45, 0}, "Sit on sofa");
    user.pick("ben");
    user.act("sofa", {0.6, 0.45, 0}, "Sit on sofa");

    user.click(user.viewport, user.pixelOf({0, 0, 0}));
    user.press("T");
    CHECK(user.when("ben.meet") == user.when("ada.give"));
    user.goTo("ada.give.beat");
    user.pick("ada");
    user.viewport.controller().orbit = {{-0.3, 0.6, -0.5}, -0.12, 0.27, 5.2};
    user.picture("hand-over");
    user.run("showCurves");
    user.goTo("1.5");
    user.viewport.controller().orbit = {{-1.3, 0.4, 0}, -0.1, 0.45, 8.5};
    user.press("G");
    user.press("N");
    user.picture("curves");

    CHECK(problemsOf(user.editor.stage()).empty());
    const std::string bundled = readFile(FilePath(HITMARK_SOURCE_DIR) / "scenes/hand-over.xml");
    CHECK(bundled.substr(bundled.find("<scene")) == user.xml());
}

TEST_CASE("A scene with shots opens with the cut beside the stage", "[ui][tutorial]") {
    Tutorial user;
    user.window.files().openExample("two-hander");
    user.viewport.grab();
    user.viewport.controller().orbit = {{0, 0.7, 0}, 0.1, 0.32, 7.5};
    user.goTo("guest.meet+0.7");
    user.editor.selection().select(uidsOf(user.editor.scene(), kinds::shot).at(1));
    const QList<ui::Viewport*> views = user.window.findChildren<ui::Viewport*>();
    CHECK(std::ranges::count_if(views, [](ui::Viewport* view) {
              return view->isVisible() && view->controller().name().startsWith("The host");
          }) == 1);
    user.picture("shots");
}

} // namespace hitmark::test
