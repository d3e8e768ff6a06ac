#include "stage/extent.h"
#include "stage/features/model/schema.h"
#include "stage/features/play/play.h"
#include "support/studio.h"
#include "ui/panels/problems_panel.h"

#include <QComboBox>
#include <QDockWidget>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QSettings>

namespace hitmark::test {

namespace {

std::function<void(QWidget&)> answerWith(QMessageBox::StandardButton button) {
    return [button](QWidget& box) { dynamic_cast<QMessageBox&>(box).button(button)->click(); };
}

} // namespace

TEST_CASE("A two-actor scene is built from empty with the mouse, saved, reopened and baked", "[ui]") {
    const TempFolder folder;
    Studio studio;
    studio.press("C");
    for (const Vec3& mark : {Vec3(-2, 0, 1), Vec3(-3, 0, -2), Vec3(0, 0, -3), Vec3(3, 0, -2), Vec3(2, 0, 2)}) {
        studio.click(studio.viewport, studio.pixelOf(mark));
        studio.press(mark.x == 0 ? "3" : (mark.x == 2 ? "1" : "2"));
    }
    studio.press("Esc");
    studio.press("Esc");
    studio.press("P");
    studio.click(studio.viewport, studio.pixelOf({-2, 0, 3.5}));
    studio.click(studio.viewport, studio.pixelOf({1, 0, 3}));
    studio.press("T");
    REQUIRE(studio.editor.stage().actors.size() == 2);
    CHECK(contains(studio.xml(), R"(speed="2.5")"));
    CHECK(contains(studio.xml(), R"(time="actor1.m6")"));
    CHECK(studio.window.isWindowModified());

    studio.withDialog([&] { studio.press("Ctrl+S"); }, typeAndEnter(folder / "two"));
    const std::string saved = studio.xml();
    CHECK(readFile(folder / "two.xml") == saved);
    studio.press("Ctrl+N");
    CHECK(studio.editor.stage().actors.empty());
    studio.withDialog([&] { studio.press("Ctrl+O"); }, typeAndEnter(folder / "two.xml"));
    CHECK(studio.xml() == saved);
    CHECK(studio.window.windowTitle().startsWith("two.xml"));

    studio.withDialog([&] { studio.press("Ctrl+E"); }, typeAndEnter(folder / "two.glb"));
    const ModelPtr baked = importModel(folder / "two.glb").model;
    REQUIRE(baked);
    const Posture end(baked->skeleton, baked->animations.at(0).poseAt(baked->skeleton, 100));
    CHECK(glm::distance(end.position(baked->skeleton.find("actor1")), Vec3(2, 0, 2)) < 0.03);
    CHECK(glm::distance(end.position(baked->skeleton.find("actor2")), Vec3(1, 0, 3)) < 0.03);

    std::filesystem::remove(folder / "two.xml");
    studio.press("Ctrl+S");
    CHECK(readFile(folder / "two.xml") == saved);
}

TEST_CASE("The inspector types, drags, refuses, renames and keys", "[ui]") {
    Studio studio(R"(<actor id="a" model="box"/><actor id="b"><look target="a"/></actor>)");
    studio.editor.selection().select(studio.editor.stage().actors[0].element);
    studio.type("position", "1,5", 1);
    studio.type("id", "crate");
    studio.type("id", "b");
    studio.type("name", "<b>Tom & co</b>");
    CHECK(contains(studio.xml(),
                   R"(<actor id="crate" name="&lt;b&gt;Tom &amp; co&lt;/b&gt;" model="box" position="0 1.5 0"/>)"));
    CHECK(contains(studio.xml(), R"(target="crate")"));

    auto& position = studio.find<QWidget>("position");
    studio.drag(*position.findChild<QLineEdit*>(), {10, 8}, {60, 8});
    studio.click(*position.findChild<QToolButton*>());
    CHECK(contains(studio.xml(), R"(<key time="0" ease="smooth" position="0.5 1.5 0"/>)"));
    CHECK(studio.history.count() == 5);
}

TEST_CASE("A problem's row jumps to it, and its button fixes it", "[ui]") {
    Studio studio(R"(<actor id="a"><path><AP p0="0 0 0" hold="3"/><AP id="late" p0="9 0 0" time="2"/></path></actor>)");
    auto& problems = studio.find<ui::ProblemsPanel>();
    studio.click(*problems.viewport(), {40, 10});
    CHECK(studio.editor.time() == studio.when("a.late"));
    CHECK(studio.editor.scene().find(studio.editor.selection().primary())->id() == "late");
    studio.click(studio.find<QPushButton>("fix"));
    QApplication::processEvents();
    CHECK(problems.topLevelItemCount() == 0);
}

TEST_CASE("A cut-off scene opens as far as it goes, and a save cannot replace it unasked", "[ui]") {
    const TempFolder folder;
    folder.write("tube.ms3d", readFile(dataFile("tube.ms3d")));
    Studio studio;
    studio.window.files().open(
        pathToQt(folder.write("cut.xml", "<scene><model id='m' file='tube.ms3d'/>\n<actor id='a' model='m'/>\n<act")));
    CHECK(studio.editor.stage().actors.at(0).skeleton().size() == 4);
    CHECK(studio.find<ui::ProblemsPanel>().topLevelItem(0)->text(1).endsWith("line 3"));
    studio.withDialog([&] { studio.press("Ctrl+S"); }, typeAndEnter(folder / "mended"));
    CHECK(contains(readFile(folder / "mended.xml"), R"(file="tube.ms3d")"));
    CHECK(problemsOf(studio.editor.stage()).empty());
}

TEST_CASE("The layout of the panels is remembered", "[ui]") {
    const auto clipsOf = [](const Studio& studio) { return studio.window.findChild<QDockWidget*>("Clips"); };
    {
        Studio first;
        clipsOf(first)->close();
        first.window.close();
    }
    Studio second;
    CHECK_FALSE(clipsOf(second)->isVisible());
    QSettings().clear();
    second.run("resetLayout");
    CHECK(clipsOf(second)->isVisible());
}

TEST_CASE("Reset Layout puts the panels back from any arrangement", "[ui]") {
    Studio studio;
    const QList<QDockWidget*> docks = studio.window.findChildren<QDockWidget*>();
    const auto shown = [&] {
        QApplication::processEvents();
        std::vector<bool> found;
        std::ranges::transform(docks, std::back_inserter(found),
                               [](const QDockWidget* dock) { return dock->isVisible(); });
        return found;
    };
    const std::vector<bool> usual = shown();
    Random random(20);
    for (int round = 0; round < 40; ++round) {
        for (QDockWidget* dock : docks) {
            dock->setVisible(random.between(0, 1) < 0.7);
            if (random.between(0, 1) < 0.2) {
                dock->setFloating(!dock->isFloating());
            }
        }
        studio.window.resize(static_cast<int>(random.between(700, 1400)), 700);
        if (round % 2 == 0) {
            QApplication::processEvents();
        }
        studio.run("resetLayout");
        CHECK(shown() == usual);
    }
}

TEST_CASE("A missing model is relinked from the Problems panel", "[ui]") {
    Studio studio(R"(<model id="m" file="gone.ms3d"/><actor id="a" model="m"/>)");
    studio.withDialog([&] { studio.click(studio.find<QPushButton>("fix")); }, typeAndEnter(dataFile("tube.ms3d")));
    CHECK(studio.editor.stage().actors[0].skeleton().size() == 4);
}

TEST_CASE("A dropped model lands under the pointer with the clips that were typed", "[ui]") {
    Studio studio;
    studio.withDialog([&] { studio.drop(dataFile("tube.ms3d"), {2, 0, 1}); },
                      [](QWidget& dialog) {
                          dialog.findChild<QPlainTextEdit*>()->setPlainText("2-14 Sway");
                          dynamic_cast<QDialog&>(dialog).accept();
                      });
    CHECK(contains(studio.xml(), R"(<clip id="Sway" from="2f" to="14f"/>)"));
    CHECK(glm::distance(placeOf(studio.editor.stage(), "tube", 0), Vec3(2, 0, 1)) < 1e-3);
}

TEST_CASE("What is typed after a click in the import dialog's scale replaces it", "[ui]") {
    Studio studio;
    studio.withDialog([&] { studio.drop(dataFile("tube.ms3d"), Vec3(0)); },
                      [](QWidget& dialog) {
                          CHECK(QTest::qWaitForWindowExposed(&dialog));
                          QGuiApplication::sync();
                          dialog.activateWindow();
                          CHECK(QTest::qWaitForWindowActive(&dialog));
                          QGuiApplication::sync();
                          QLineEdit* scale = dialog.findChildren<QLineEdit*>().at(1);
                          QTest::mouseClick(dialog.windowHandle(), Qt::LeftButton, {},
                                            scale->mapTo(&dialog, scale->rect().center()));
                          CHECK(scale->hasFocus());
                          QTest::keyClicks(scale, "0.23");
                          CHECK(scale->text().toStdString() == "0.23");
                          dynamic_cast<QDialog&>(dialog).accept();
                      });
    CHECK(contains(studio.xml(), R"(scale="0.23")"));
}

TEST_CASE("A model takes a height and a turn in the import dialog, and is solid if it is large", "[ui]") {
    const auto [height, isSolid] = GENERATE(std::pair(1.9, true), std::pair(0.15, false));
    Studio studio;
    const char* jeep = "/usr/share/assimp/models/MS3D/jeep1.ms3d";
    studio.withDialog([&] { studio.drop(jeep, Vec3(0)); },
                      [typed = QString("%1cm").arg(height * 100)](QWidget& dialog) {
                          QLineEdit* field = dialog.findChildren<QLineEdit*>().at(2);
                          dialog.activateWindow();
                          CHECK(QTest::qWaitForWindowActive(&dialog));
                          field->setFocus();
                          field->selectAll();
                          QTest::keyClicks(field, typed);
                          for (QPushButton* button : dialog.findChildren<QPushButton*>()) {
                              for (int turn = 0; turn < 2 && button->text().startsWith("Turn"); ++turn) {
                                  button->click();
                              }
                          }
                          dynamic_cast<QDialog&>(dialog).accept();
                      });
    CHECK(studio.editor.stage().actors.at(0).model->bounds.size().y == Approx(height).epsilon(1e-3));
    // It is guessed to face -z, so half a turn leaves the usual way.
    CHECK_FALSE(contains(studio.xml(), "forward="));
    studio.drop(jeep, {6, 0, 0});
    CHECK(studio.editor.stage().ground.pieces().size() == (isSolid ? 2 : 0));
}

TEST_CASE("A centred model comes in beside what is there, and keeps its feet on a path", "[ui]") {
    Studio studio(R"(<actor id="a" model="man"/>)");
    studio.withDialog([&] { studio.drop("/usr/share/assimp/models/OBJ/spider.obj", Vec3(0)); },
                      [](QWidget& dialog) { dynamic_cast<QDialog&>(dialog).accept(); });
    const auto extentAt = [&](std::size_t actor, double time) {
        return extentOf(studio.editor.stage().actors.at(actor), evaluate(studio.editor.stage(), time).actors[actor]);
    };
    CHECK_FALSE(extentAt(1, 0).meets(extentAt(0, 0)));
    studio.press("P");
    studio.click(studio.viewport, studio.pixelOf({-0.8, 0, 0.6}));
    REQUIRE(studio.editor.stage().actors[1].path);
    CHECK(extentAt(1, 9).min.y == Approx(0).margin(1e-4));
}

TEST_CASE("A model whose origin is its base moves as it did, but for that shift", "[ui]") {
    const auto tubeWith = [](const char* origin) {
        const Stage stage = stageOf(fmt::format(R"(<model id="m" file="{}" up="x" forward="y" origin="{}"/>
            <actor id="a" model="m"><play clip="timeline"/></actor>)",
                                                dataFile("tube.ms3d").string(), origin));
        const ActorFrame frame = evaluate(stage, 0.3).actors[0];
        return std::pair(stage.actors[0].model->bounds,
                         stage.actors[0].model->posedVertices(frame.posture.matrices(), frame.world.matrix()));
    };
    const auto [bounds, own] = tubeWith("file");
    const auto [based, shifted] = tubeWith("base");
    const Vec3 base(bounds.center().x, bounds.min.y, bounds.center().z);
    REQUIRE(glm::length(base) > 0.1);
    CHECK(based.min.y == Approx(0).margin(1e-5));
    for (std::size_t i = 0; i < own.size(); ++i) {
        REQUIRE(glm::distance(own[i] - base, shifted[i]) < 1e-5);
    }
}

TEST_CASE("Dropped motion capture plays on the selected actor, and its bone map can be corrected", "[ui]") {
    Studio studio(R"(<actor id="a" model="mannequin"/>)");
    studio.editor.selection().select(studio.editor.stage().actors[0].element);
    studio.drop("/usr/share/assimp/models/BVH/01_01.bvh", Vec3(0));
    REQUIRE(stripsOf(studio.editor.stage().actors[0]).size() == 1);
    studio.editor.selection().select(studio.editor.scene().first(kinds::model)->first(kinds::clip)->uid);
    studio.withDialog([&] { studio.window.commands()["boneMap"]->trigger(); },
                      [](QWidget& dialog) {
                          dialog.findChild<QComboBox*>("neck")->setCurrentText("Neck1");
                          dynamic_cast<QDialog&>(dialog).accept();
                      });
    CHECK(contains(studio.xml(), R"(<map bone="neck" source="Neck1"/>)"));
    CHECK(problemsOf(studio.editor.stage()).empty());
}

TEST_CASE("The palette runs a command, and closing asks before losing work", "[ui]") {
    Studio studio;
    studio.withDialog([&] { studio.press("Ctrl+K"); },
                      [](QWidget& palette) {
                          QTest::keyClicks(palette.findChild<QLineEdit*>(), "sph add");
                          QTest::keyClick(palette.findChild<QLineEdit*>(), Qt::Key_Return);
                      });
    CHECK(contains(studio.xml(), R"(model="sphere" position="0 0.5 0")"));
    studio.withDialog([&] { studio.window.close(); }, answerWith(QMessageBox::Cancel));
    CHECK(studio.window.isVisible());
}

TEST_CASE("No two commands share a shortcut, and every one can be run on any selection", "[ui]") {
    Studio studio(
        R"(<actor id="a" model="mannequin"><path><AP p0="0 0 0"/><AP p0="3 0 0"/></path><key time="1" scale="1"/><play clip="wave"/></actor>
        <actor id="b" model="nothing"/><model id="m" file="gone.obj"><clip id="c" file="gone.bvh"/></model><cue id="c" time="1"/>)");
    std::set<QKeySequence> shortcuts;
    for (const QAction* action : studio.window.commands().all()) {
        for (const QKeySequence& keys : action->shortcuts()) {
            CHECK(shortcuts.insert(keys).second);
        }
    }
    const Scene scene = studio.editor.scene();
    std::vector<Uid> elements;
    scene.visit([&](const Element& element, const Element& /*top*/) { elements.push_back(element.uid); });
    QTimer dismisser;
    QObject::connect(&dismisser, &QTimer::timeout, [] {
        if (QWidget* open = QApplication::activePopupWidget() ? QApplication::activePopupWidget()
                                                              : QApplication::activeModalWidget()) {
            open->close();
        }
    });
    dismisser.start(1);
    const QStringList aboutFiles{"new",  "open",    "save",   "saveAs",      "import",
                                 "quit", "palette", "export", "reloadModels"};
    for (const Uid element : elements) {
        for (QAction* action : studio.window.commands().all()) {
            if (!aboutFiles.contains(action->objectName())) {
                studio.editor.selection().select(element);
                action->trigger();
                studio.history.setIndex(0);
            }
        }
        QApplication::processEvents();
    }
    CHECK(studio.xml() == writeScene(scene));
}

} // namespace hitmark::test
