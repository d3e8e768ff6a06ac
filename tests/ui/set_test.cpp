#include "stage/features/architecture/schema.h"
#include "stage/features/path/schema.h"
#include "stage/review/review.h"
#include "support/studio.h"
#include "ui/panels/outliner_tree.h"
#include "ui/panels/problems_panel.h"
#include "ui/panels/set_browser.h"

#include <QToolButton>

namespace hitmark::test {

namespace {

void lookFromAbove(Studio& studio) {
    studio.viewport.controller().orbit = {{0, 0.8, 0}, 0.3, 0.8, 13};
}

void clickAt(Studio& studio, const Vec3& point) {
    studio.click(studio.viewport, studio.pixelOf(point));
}

void dragBetween(Studio& studio, const Vec3& from, const Vec3& to) {
    studio.drag(studio.viewport, studio.pixelOf(from), studio.pixelOf(to));
}

void chooseItem(Studio& studio, const QString& name) {
    QApplication::processEvents();
    auto& browser = studio.find<ui::SetBrowser>();
    QListWidgetItem* item = browser.findItems(name, Qt::MatchExactly).at(0);
    browser.scrollToItem(item);
    const QPoint middle = browser.visualItemRect(item).center();
    studio.click(*browser.viewport(), {middle.x(), middle.y()});
}

Vec3 whereIs(const Studio& studio, const std::string& id, double time = 0) {
    return placeOf(studio.editor.stage(), id, time);
}

} // namespace

TEST_CASE("A furnished room with a door and stairs takes under 25 gestures and no number, and survives a note",
          "[ui]") {
    Studio studio;
    lookFromAbove(studio);
    int gestures = 2;
    studio.press("D");
    dragBetween(studio, {-3.5, 0, -2.5}, {3.5, 0, 2.5});
    const std::vector<std::pair<QString, Vec3>> dressing{
        {"door", {-3.44, 1, -1}},   {"window", {-1, 1.5, -2.44}}, {"stairs", {-0.6, 0, -2.1}},
        {"table", {-0.5, 0, 0.3}},  {"chair", {-0.5, 0, 1}},      {"chair", {0.5, 0, 0.3}},
        {"mug", {-0.8, 0.75, 0.2}}, {"sofa", {3, 0, 1}},          {"lamp", {-3, 0, 2}}};
    for (const auto& [item, spot] : dressing) {
        chooseItem(studio, item);
        clickAt(studio, spot);
        gestures += 2;
    }
    INFO(studio.xml());
    CHECK(gestures < 25);
    CHECK(studio.history.count() == 10);
    REQUIRE(studio.editor.stage().actors.size() == 11);
    CHECK(glm::distance(whereIs(studio, "door"), {-3.5, 0, -1}) < 0.05);
    CHECK(whereIs(studio, "mug").y == Approx(0.75).margin(1e-3));
    CHECK(studio.find<ui::TimelineView>().controller().rows().size() == 1);

    studio.press("Esc");
    studio.press("P");
    clickAt(studio, {-2.8, 0, 1});
    clickAt(studio, {-0.2, 0.75, 0.05});
    clickAt(studio, {0.38, 0.7, -1.9});
    studio.press("Esc");
    INFO(studio.xml());
    CHECK(whereIs(studio, "actor1", 99).y == Approx(0.7).margin(1e-3));

    const auto fromTable = [&](const std::string& id, double time) {
        return whereIs(studio, id, time) - whereIs(studio, "table");
    };
    const std::array before{fromTable("mug", 0), fromTable("chair2", 0), fromTable("actor1", studio.when("actor1.m2"))};
    dragBetween(studio, {-1, 0.75, 0.55}, {-0.3, 0.75, 0.95});
    CHECK(glm::distance(whereIs(studio, "table"), {0.2, 0, 0.7}) < 0.05);
    CHECK(glm::distance(before[0], fromTable("mug", 0)) < 1e-6);
    CHECK(glm::distance(before[1], fromTable("chair2", 0)) < 1e-6);
    CHECK(glm::distance(before[2], fromTable("actor1", studio.when("actor1.m2"))) < 1e-6);
    CHECK(problemsOf(studio.editor.stage()).empty());
    CHECK(review(studio.editor.scene(), studio.editor.stage()).empty());
    studio.history.setIndex(0);
    CHECK(studio.editor.stage().actors.empty());
}

TEST_CASE("The middle of the Move tool stands a prop on a table", "[ui]") {
    Studio studio(R"(<actor id="table" model="table"/><actor id="mug" model="mug" position="2 0 1"/>)");
    lookFromAbove(studio);
    studio.editor.selection().select(uidOf(studio.editor.scene(), "mug"));
    studio.press("W");
    dragBetween(studio, {2, 0, 1}, {0.2, 0.75, 0.1});
    CHECK(glm::distance(whereIs(studio, "mug"), {0.2, 0.75, 0.1}) < 0.05);
    CHECK(contains(studio.xml(), R"(parent="table")"));
}

TEST_CASE("The wall tool holds to right angles, takes typed lengths, and closes on its first corner", "[ui]") {
    Studio studio;
    lookFromAbove(studio);
    studio.press("D");
    clickAt(studio, {-2, 0, -2});
    studio.send(studio.viewport, QTest::MouseMove, studio.pixelOf({1, 0, -1.85}));
    for (const char* key : {"4", ".", "2", "7", "Backspace", "5", "Return"}) {
        studio.press(key);
    }
    clickAt(studio, {2.4, 0, 1});
    clickAt(studio, {-1.96, 0, 1.1});
    CHECK(studio.history.count() == 0);
    clickAt(studio, {-2.03, 0, -1.97});
    CHECK(contains(studio.xml(), R"(points="-2 0 -2; 2.25 0 -2; 2.25 0 1; -2 0 1" closed="true")"));

    clickAt(studio, {0, 0, -1.94});
    clickAt(studio, {0.05, 0, -0.5});
    studio.press("Q");
    CHECK(contains(studio.xml(), R"(<wall id="wall1" points="0 0 -2; 0 0 -0.5"/>)"));

    studio.editor.selection().select(uidOf(studio.editor.scene(), "room1"));
    studio.drag(studio.viewport, studio.handle(Handle::Type::Slide, 5).knob(), studio.pixelOf({3.25, 0, -0.5}));
    CHECK(contains(studio.xml(), R"(parent="room1" points="-2 0 -2; 3.25 0 -2; 3.25 0 1; -2 0 1")"));
    CHECK(studio.history.count() == 3);
}

TEST_CASE("A group is picked, turned, hidden and locked as one", "[ui]") {
    Studio studio(
        R"(<actor id="a" model="box" position="-2 0.5 0"/><actor id="b" model="box" position="2 0.5 0"/><actor id="c" model="box" position="0 0.5 -3"/>)");
    Editor& editor = studio.editor;
    const auto uid = [&](const char* id) { return uidOf(editor.scene(), id); };
    lookFromAbove(studio);
    editor.selection().set({uid("a"), uid("b")});
    studio.press("E");
    const double radius = 0.9 * 84 * studio.viewport.controller().camera().metresPerPixelAt({0, 0.5, 0});
    studio.drag(studio.viewport, studio.pixelOf(Vec3(-0.707, 0, 0.707) * radius + unitY * 0.5),
                studio.pixelOf({2, 0.5, 2}), Qt::ControlModifier);
    CHECK(glm::distance(whereIs(studio, "a"), {0, 0.5, 2}) < 1e-3);

    studio.press("Q");
    studio.press("Ctrl+G");
    studio.press("Esc");
    clickAt(studio, {0, 1, 2.2});
    CHECK(editor.selection().primary() == uid("group1"));
    clickAt(studio, {0, 1, 2.2});
    CHECK(editor.selection().primary() == uid("a"));

    auto& outliner = studio.find<ui::OutlinerTree>();
    const auto itemOf = [&](const char* id) { return outliner.findItems(id, Qt::MatchRecursive).at(0); };
    CHECK(itemOf("a")->parent() == itemOf("group1"));
    editor.selection().select(uid("c"));
    const std::unique_ptr<QMimeData> dragged(outliner.model()->mimeData(outliner.selectionModel()->selectedIndexes()));
    const QPoint onGroup = outliner.visualItemRect(itemOf("group1")).center();
    QDragEnterEvent enter(onGroup, Qt::CopyAction, dragged.get(), {}, {});
    QDragMoveEvent move(onGroup, Qt::CopyAction, dragged.get(), {}, {});
    QDropEvent dropped(onGroup, Qt::CopyAction, dragged.get(), {}, {});
    for (QEvent* event : std::array<QEvent*, 3>{&enter, &move, &dropped}) {
        QApplication::sendEvent(outliner.viewport(), event);
    }
    QApplication::processEvents();
    CHECK(itemOf("c")->parent() == itemOf("group1"));
    CHECK(glm::distance(whereIs(studio, "c"), {0, 0.5, -3}) < 1e-9);

    editor.selection().select(uid("group1"));
    studio.press("Ctrl+H");
    studio.press("Ctrl+L");
    CHECK(!editor.isVisible(uid("c")));
    CHECK(editor.isLocked(uid("b")));
}

TEST_CASE("A tie is undone in place, and a warning is dismissed with one click", "[ui]") {
    Studio studio(R"(<wall points="-9 0 0; 9 0 0"><door id="d" position="1 0 0"/></wall>
        <actor id="a" model="mannequin"><path><AP p0="1 0 -2"/><AP id="m" at="d" p0="0 0 2"/></path></actor>)");
    studio.editor.selection().select(uidOf(studio.editor.scene(), "m"));
    studio.press("U");
    CHECK(contains(studio.xml(), R"(<AP id="m" p0="1 0 2"/>)"));
    studio.run("showProblems");
    REQUIRE(QTest::qWaitFor([&] { return studio.editor.problems().size() == 1; }));
    auto& problems = studio.find<ui::ProblemsPanel>();
    dynamic_cast<QToolButton&>(*problems.itemWidget(problems.topLevelItem(0), 4)).click();
    CHECK(QTest::qWaitFor([&] { return studio.editor.problems().empty(); }));
    CHECK(contains(studio.xml(), R"(<dismiss code="shut-door" about="a d"/>)"));
}

} // namespace hitmark::test
