#include "stage/features/camera/schema.h"
#include "support/studio.h"
#include "ui/panels/clip_list.h"

#include <QColorDialog>
#include <QScreen>

namespace hitmark::test {

namespace {

/// Follows docs/tutorial.md. With HITMARK_PICTURES set to a folder, it also saves the pictures and the scene there.
struct Tutorial : Studio {
    void picture(const QString& name) {
        if (const QString folder = qEnvironmentVariable("HITMARK_PICTURES"); !folder.isEmpty()) {
            viewport.update();
            QTest::qWait(1000);
            window.screen()->grabWindow(window.winId()).save(folder + "/" + name + ".png");
            saveScene(editor.scene(), pathFromQt(folder + "/" + name + ".xml"));
        }
    }

    void clickFloor(double x, double z) { click(viewport, pixelOf({x, 0, z}), Qt::ControlModifier); }
    void pick(const QString& actor) { click(find<ui::TimelineView>(), {70, rowPixel(actor, 0).y}); }

    void goTo(const QString& time) {
        auto& field = find<QLineEdit>("time");
        click(field);
        field.selectAll();
        QTest::keyClicks(&field, time);
        press("Return");
    }

    void choose(const char* command, const QString& target) {
        withDialog([&] { run(command); },
                   [&](QWidget& menu) {
                       const QList<QAction*> offered = menu.actions();
                       dynamic_cast<QMenu&>(menu).setActiveAction(*std::ranges::find(offered, target, &QAction::text));
                       QTest::keyClick(&menu, Qt::Key_Return);
                   });
    }

    void addCharacter(const QString& id, const QString& position) {
        press("C");
        type("id", id);
        typeVector("position", position);
    }

    void addBox(const QString& id, const QString& position, const QString& scale, const QColor& color) {
        run("addBox");
        type("id", id);
        typeVector("position", position);
        typeVector("scale", scale);
        withDialog([&] { click(*find<ui::PropertyField>("color").findChild<QPushButton*>()); },
                   [&](QWidget& dialog) {
                       dynamic_cast<QColorDialog&>(dialog).setCurrentColor(color);
                       dynamic_cast<QColorDialog&>(dialog).accept();
                   });
    }
};

} // namespace

TEST_CASE("The bundled room opens with rows for only what is timed", "[ui][tutorial]") {
    Tutorial user;
    user.editor.document().open(OpenedScene::read(FilePath(HITMARK_SOURCE_DIR) / "scenes/supper.xml", ignoreProgress));
    user.run("showSet");
    user.viewport.grabFramebuffer();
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
    user.viewport.controller().orbit = {{0, 0.4, 0}, 0.15, 0.5, 10};

    user.addCharacter("ada", "-5 0 -3");
    user.clickFloor(-4.5, -0.5);
    user.press("3");
    user.clickFloor(-3, 1.5);
    user.type("id", "table");
    user.type("hold", "2");
    user.type("heading", "0");
    user.clickFloor(-1.75, -0.25);
    user.press("2");
    user.clickFloor(0, 0);
    user.type("id", "meet");
    user.type("heading", "90");
    user.click(user.viewport, user.pixelOf({-1.75, 0, -0.25}));
    user.goTo("2");
    user.picture("marks");

    user.addCharacter("ben", "5 0 -3");
    user.clickFloor(3.5, 1);
    user.clickFloor(1, 0);
    user.type("id", "meet");
    user.type("p0", "0.9");
    user.type("heading", "-90");
    user.press("T");
    user.goTo("ada.meet-1.5");
    user.picture("together");
    CHECK(user.when("ben.meet") == user.when("ada.meet"));

    user.addBox("bench", "-3 0.45 2.2", "1.3 0.9 0.7", {0x8a, 0x6a, 0x4d});
    user.addBox("parcel", "-3.15 0.98 1.95", "0.16 0.16 0.16", {0xe9, 0xb9, 0x49});
    user.press("Q");
    user.goTo("ada.table+1");
    user.pick("ada");
    user.choose("pickUp", "parcel");
    user.goTo("ada.meet");
    user.pick("ada");
    user.choose("look", "ben");
    user.goTo("ada.meet+1.5");
    user.pick("ben");
    user.choose("pickUp", "parcel");

    user.goTo("ada.meet+3");
    user.pick("ada");
    auto& clips = user.find<ui::ClipList>();
    const QListWidgetItem* item = clips.findItems("punch", Qt::MatchStartsWith).front();
    clips.scrollToItem(item);
    const QPoint punch = clips.visualItemRect(item).center();
    user.send(*clips.viewport(), QTest::MouseDClick, {punch.x(), punch.y()});
    user.goTo("ada.meet+3.4");
    user.press("H");
    const Vec3 head = placeOf(user.editor.stage(), "ben:head", user.editor.time());
    user.viewport.controller().orbit = {head, 0, 0.2, 3};
    user.drag(user.viewport, user.pixelOf(head), user.pixelOf(head + unitX));
    user.typeVector("vector", "11 0 0");
    user.press("Q");
    user.goTo("ada.meet+1.7");
    user.pick("ada");
    user.viewport.controller().orbit = {{-0.7, 0.5, 0}, 0.5, 0.36, 6.5};
    user.picture("hand-over");
    user.run("showCurves");
    user.goTo("1.5");
    user.viewport.controller().orbit = {{-1.5, 0.4, 0}, 0.3, 0.45, 10};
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
    user.goTo("guest.meet+0.4");
    user.editor.selection().select(user.editor.scene().withId(kinds::camera, "onHost")->uid);
    const QList<ui::Viewport*> views = user.window.findChildren<ui::Viewport*>();
    CHECK(std::ranges::count_if(views, [](ui::Viewport* view) {
              return view->isVisible() && view->controller().name().startsWith("The host");
          }) == 1);
    user.picture("shots");
}

} // namespace hitmark::test
