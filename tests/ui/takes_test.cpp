#include "scene/takes.h"

#include "editor/viewport/ghost_take.h"
#include "support/studio.h"

namespace hitmark::test {

namespace {

/// In the current take the cart goes along +X at 2 m/s, and in the kept one along -Z at 1 m/s.
const std::string cartTakes = R"(
    <actor id="post" model="box" position="-3 0 0"/>
    <actor id="cart" model="box"><path><AP p0="0 0 0" speed="2"/><AP id="end" p0="8 0 0" speed="2"/></path></actor>
    <takes><kept name="R&amp;D &lt;b&gt;"><scene>
      <actor id="cart" model="box"><path><AP p0="0 0 0" speed="1"/><AP id="end" p0="0 0 -6" speed="1"/></path></actor>
      <actor id="post" model="box" position="-3 0 0"/>
    </scene></kept><current name="Fast"/></takes>)";

void pickTakeEntry(QWidget& popup, int row) {
    auto& menu = dynamic_cast<QMenu&>(popup);
    menu.setActiveAction(menu.actions().at(row));
    QTest::keyClick(&menu, Qt::Key_Return);
}

} // namespace

TEST_CASE("Takes are made, renamed and deleted, each in one undo step", "[ui][takes]") {
    Studio studio(R"(<actor id="a" model="box"/>)");
    const std::string plain = studio.xml();
    const auto& chooser = studio.find<QToolButton>("takeChooser");
    studio.press("Ctrl+T");
    CHECK(chooser.text().startsWith("Take 2"));
    studio.run("selectAll");
    studio.run("delete");
    CHECK(studio.editor.stage().actors.empty());
    studio.withDialog([&] { studio.run("renameTake"); },
                      [](QWidget& dialog) {
                          auto* field = dialog.findChild<QLineEdit*>();
                          // The first is refused, and leaves the dialog open.
                          for (const char* name : {"Take 1", "Bare"}) {
                              field->setText(name);
                              QTest::keyClick(field, Qt::Key_Return);
                          }
                      });
    CHECK(chooser.text().startsWith("Bare"));
    studio.withDialog([&] { studio.run("deleteTake"); }, [](QWidget& menu) { pickTakeEntry(menu, 2); });
    CHECK(studio.xml() == plain);
    CHECK(studio.history.count() == 4);
    studio.history.undo();
    CHECK(takesOf(studio.editor.scene()).back().name == "Bare");
    studio.history.setIndex(0);
    CHECK(studio.xml() == plain);
}

TEST_CASE("A switch of take keeps the playhead, the view and the selection, and so does its undo", "[ui][takes]") {
    Studio studio(cartTakes);
    Editor& editor = studio.editor;
    const auto selected = [&] { return editor.scene().find(editor.selection().primary())->id(); };
    editor.selection().select(uidOf(editor.scene(), "end"));
    editor.playback().seek(3);
    const Vec2 pixel = studio.pixelOf(unitX);
    auto& chooser = studio.find<QToolButton>("takeChooser");
    studio.withDialog([&] { chooser.click(); }, [](QWidget& menu) { pickTakeEntry(menu, 0); });
    CHECK(chooser.text().startsWith("R&&D <b>"));
    CHECK(studio.when("cart.end") == Approx(6));
    CHECK(selected() == "end");
    CHECK(editor.time() == 3);
    CHECK(studio.pixelOf(unitX) == pixel);
    studio.withDialog([&] { studio.run("export"); },
                      [](QWidget& dialog) {
                          const QList<QLineEdit*> fields = dialog.findChildren<QLineEdit*>();
                          CHECK(std::ranges::any_of(
                              fields, [](const QLineEdit* field) { return field->text().contains("Untitled-R-D-b"); }));
                          dialog.close();
                      });
    studio.press("Ctrl+Z");
    CHECK(studio.when("cart.end") == Approx(4));
    CHECK(selected() == "end");
    studio.press("Ctrl+PgDown");
    CHECK(studio.when("cart.end") == Approx(6));
}

TEST_CASE("A ghost take is drawn where it differs, is compiled once, and swaps on a switch", "[ui][takes]") {
    Studio studio(cartTakes);
    Editor& editor = studio.editor;
    const GhostTake& ghost = *editor.findChild<GhostTake*>();
    const auto ghostPicture = [&] {
        REQUIRE(QTest::qWaitFor([&] { return ghost.stage() != nullptr; }, 30'000));
        Picture picture;
        addGhostTake(picture, editor, studio.viewport.controller().camera());
        REQUIRE(picture.figures.size() == 1);
        return picture;
    };
    editor.playback().seek(2);
    studio.press("Shift+G");
    const Picture picture = ghostPicture();
    CHECK(glm::distance(Vec3(picture.figures[0].world[3]), Vec3(0, 0, -2)) < 1e-6);
    double dashed = 0;
    for (const Picture::Line& line : picture.lines) {
        dashed += line.from.x == 0 && line.to.x == 0 ? glm::distance(line.from, line.to) : 0;
    }
    CHECK(dashed == Approx(0.6 * 6).margin(0.01));

    const Stage* compiled = ghost.stage();
    studio.run("addCue");
    editor.playback().seek(1);
    CHECK(ghost.stage() == compiled);

    studio.run("nextTake");
    CHECK(editor.modes().ghostTake == "Fast");
    CHECK(glm::distance(Vec3(ghostPicture().figures[0].world[3]), Vec3(2, 0, 0)) < 1e-6);
    studio.withDialog([&] { studio.run("deleteTake"); }, [](QWidget& menu) { pickTakeEntry(menu, 2); });
    CHECK(editor.modes().ghostTake.empty());
    CHECK_FALSE(ghost.stage());
}

} // namespace hitmark::test
