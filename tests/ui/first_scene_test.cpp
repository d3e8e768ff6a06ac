#include "edit/element_edits.h"
// What tripped a new user who built a room with two people in it.

#include "stage/review/review.h"
#include "ui/director.h"
#include "ui/panels/outliner_tree.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QSettings>
#include <QStatusBar>

namespace hitmark::test {

namespace {

const std::string diningRoom = R"(<wall id="room" points="-4 0 -3; 4 0 -3; 4 0 3; -4 0 3" closed="true" height="2.4"/>
    <actor id="table" model="table"/><actor id="mug" model="mug" parent="table" position="0.3 0.75 -0.25"/>
    <actor id="chair" model="chair" parent="table" position="0 0 -0.7"/>)";

const std::string maraStanding = R"(<actor id="mara" model="woman" position="-2.5 0 1"/>)";
const std::string jonWalking = R"(<actor id="jon" model="man">
    <path><AP id="m1" p0="3 0 2"/><AP id="m2" p0="2 0 -2" hold="1"/><sit id="sit" target="chair"/></path></actor>)";
const std::string twoCuts = R"(<camera id="eye" position="0 1 2.5"/>
    <shot name="Late" camera="eye" start="0.1"/><shot name="Early" camera="eye" start="0"/>)";

struct Newcomer : Director {
    explicit Newcomer(const std::string& more = "") : Director(diningRoom + more) {
        viewport.controller().orbit = {{0, 0.8, 0}, 0.1, 1.0, 11};
    }

    Uid uid(const std::string& id) const { return uidOf(editor.scene(), id); }
    void select(const std::string& id) { editor.selection().select(uid(id)); }
    Vec3 place(const std::string& id) const { return placeOf(editor.stage(), id, 0); }
    bool has(const std::string& text) const { return contains(xml(), text); }
    void dragOnStage(const Vec3& from, const Vec3& to) { drag(viewport, pixelOf(from), pixelOf(to)); }

    /// Into whatever has the keyboard.
    void enter(const QString& text) {
        for (const QChar letter : text) {
            QTest::keyClick(window.windowHandle(), letter.toLatin1());
        }
        press("Return");
        QApplication::processEvents();
    }
};

} // namespace

TEST_CASE("A new character stands on the floor, wherever the view is centred", "[ui][newcomer]") {
    for (const double height : {0.0, 0.8, 1.3}) {
        Newcomer user;
        user.viewport.controller().orbit.target = unitY * height;
        user.press("C");
        const Vec3 place = user.place("actor1");
        CHECK(place.y == 0);
        CHECK((std::abs(place.x) > 0.9 || std::abs(place.z) > 0.6));
    }
}

TEST_CASE("Dragging the end of the last shot lengthens the scene, and keeps its tie", "[ui][newcomer]") {
    Newcomer user(jonWalking + R"(<camera id="eye" position="0 1 2.5"/>
        <shot camera="eye" start="0"/><shot camera="eye" start="jon.m2"/>)");
    const double before = user.editor.stage().duration;
    auto& timeline = user.find<ui::TimelineView>();
    user.drag(timeline, user.rowPixel("Shots", before) - Vec2(2, 0), user.rowPixel("Shots", before + 0.5));
    CHECK(user.editor.stage().duration == Approx(before + 0.5).margin(0.05));
    CHECK(user.has(R"(duration="jon.m2+)"));
    CHECK(user.has(R"(start="jon.m2"/>)"));
    user.history.undo();
    CHECK(user.editor.stage().duration == before);
}

TEST_CASE("A wait that is dragged to a line's end is tied to it, and its speaker turns when covered",
          "[ui][newcomer]") {
    Newcomer user(maraStanding + jonWalking +
                  R"(<say id="line1" actor="jon" to="mara" text="Where were you all of last night?" start="jon.m2"/>)");
    user.drag(user.find<ui::TimelineView>(), user.rowPixel("Marks", user.when("jon.m2.leave")),
              user.rowPixel("Marks", user.when("line1.end")) + Vec2(2, 0));
    CHECK(user.has(R"(<AP id="m2" p0="2 0 -2" until="line1.end"/>)"));
    CHECK(user.history.count() == 1);
    user.run("coverConversation");
    CHECK(user.has(R"(until="line1.end" toward="mara"/>)"));
    CHECK(user.has(R"(<AP id="m1" p0="3 0 2"/>)"));
}

TEST_CASE("A new character keeps clear of an imported model, which a fix makes solid", "[ui][newcomer]") {
    Director user(R"(<model id="m" file="/usr/share/assimp/models/MS3D/jeep1.ms3d" scale="0.18"/>
        <actor id="jeep" model="m"/>
        <actor id="tom" model="man"><path><AP p0="-4 0 0.2"/><AP p0="4 0 0.2"/></path></actor>)");
    user.viewport.controller().orbit.target = Vec3(0);
    user.press("C");
    CHECK(std::abs(placeOf(user.editor.stage(), "actor1", 0).x) > 1.3);
    user.history.undo();

    const Diagnostics found = review(user.editor.scene(), user.editor.stage(), ignoreProgress);
    REQUIRE(found.size() == 1);
    user.editor.apply("Fix", applyFix(user.editor.scene(), must(found[0].fix)));
    CHECK(review(user.editor.scene(), user.editor.stage(), ignoreProgress).empty());
}

TEST_CASE("Someone who is dragged off a table steps down, and does not climb back", "[ui][newcomer]") {
    Newcomer user(R"(<actor id="jon" model="man" position="-0.3 0.75 0.1"/>)");
    user.dragOnStage({-0.3, 1.75, 0.1}, {-2.5, 1.75, 1});
    CHECK(user.place("jon").x < -2);
    CHECK(user.place("jon").y == Approx(0).margin(1e-3));
    user.dragOnStage(user.place("jon") + unitY, {-0.3, 1, 0.1});
    CHECK(user.place("jon").x > -0.6);
    CHECK(user.place("jon").y == Approx(0).margin(1e-3));
    user.history.setIndex(0);
    CHECK(user.place("jon").y == Approx(0.75));
}

TEST_CASE("Typing replaces an id after one click, or after F2 from anywhere", "[ui][newcomer]") {
    Newcomer user(maraStanding + R"(<say id="ask" actor="mara" text="Well?"/>)");
    user.select("mara");
    QApplication::processEvents();
    user.click(*user.find<ui::PropertyField>("id").findChild<QLineEdit*>());
    user.enter("ada");
    CHECK(user.has(R"(<actor id="ada")"));

    user.find<ui::TimelineView>().setFocus();
    user.press("F2");
    user.enter("jon");
    CHECK(user.has(R"(<actor id="jon")"));
    CHECK(user.editor.playback().rate() == 0);

    user.select("ask");
    user.press("F2");
    user.enter("no");
    CHECK(user.has(R"(text="no")"));
    CHECK(user.history.count() == 3);
}

TEST_CASE("Someone starts seated in one click, and the sit can still be picked", "[ui][newcomer]") {
    Newcomer user(maraStanding);
    const std::string before = user.xml();
    user.select("mara");
    user.rightClick({0, 0.8, -0.9}, "Start Seated on chair");
    CHECK(!user.has("<AP"));
    CHECK(glm::length(horizontal(placeOf(user.editor.stage(), "mara:hips", 0) - user.place("chair"))) < 0.2);
    user.rightClick(user.place("mug") + unitY * 0.05, "Take mug");
    INFO(user.xml());
    CHECK(problemsOf(user.editor.stage()).empty());

    user.click(user.find<ui::TimelineView>(), user.rowPixel("Actions", 0.5));
    CHECK(user.editor.selection().primary() == user.uid("sit"));
    for (const std::size_t step : {1U, 0U}) {
        const MarkRef mark = visibleMarks(user.editor).at(step);
        user.click(user.viewport, must(mark.pixelIn(user.viewport.controller().camera())));
        CHECK(user.editor.selection().primary() == user.uid(step == 0 ? "sit" : "take"));
    }
    CHECK(user.history.count() == 2);
    user.history.setIndex(0);
    CHECK(user.xml() == before);
}

TEST_CASE("A sit that takes no time is not hidden under the next action", "[ui][newcomer]") {
    Newcomer user(
        R"(<actor id="mara" model="woman"><path><sit id="sit" target="chair"/><take target="mug"/></path></actor>)");
    user.click(user.find<ui::TimelineView>(), user.rowPixel("Actions", 0));
    CHECK(user.editor.selection().primary() == user.uid("sit"));
    CHECK(user.rowPixel("Actions", 0, 1).y > user.rowPixel("Actions", 0).y);
}

TEST_CASE("Only a playhead that the user has moved makes someone wait", "[ui][newcomer]") {
    Newcomer user(maraStanding + R"(<actor id="jon" model="man" position="3 0 2"/>)");
    user.select("mara");
    user.rightClick({0, 0.8, -0.9}, "Sit on chair");
    REQUIRE(user.editor.time() > 1);
    user.select("jon");
    user.press("P");
    user.click(user.viewport, user.pixelOf({3, 0, -2}));
    CHECK(user.when("jon.m1.leave") == 0);
    user.press("Ctrl+Z");
    user.press("Right");
    user.select("jon");
    user.click(user.viewport, user.pixelOf({3, 0, -2}));
    CHECK(user.when("jon.m1.leave") == Approx(user.editor.time()).margin(0.03));
}

TEST_CASE("Someone waits for the end of a line that their own arrival starts", "[ui][newcomer]") {
    for (const bool isCircle : {false, true}) {
        Newcomer user(R"(<actor id="jon" model="man"><path><AP p0="3 0 2"/><AP id="m2" p0="3 0 0"/></path></actor>
            <say id="ask" actor="jon" text="Where were you?" start=")" +
                      std::string(isCircle ? "jon.m2.leave" : "jon.m2") + R"("/>)");
        user.click(user.find<QLineEdit>("time"));
        user.enter("ask.end");
        REQUIRE(user.editor.time() == user.when("ask.end"));
        user.select("jon");
        user.press("P");
        user.click(user.viewport, user.pixelOf({3, 0, -2}));
        CHECK(user.has("until="));
        CHECK(user.has(R"(until="ask.end")") == !isCircle);
        CHECK(problemsOf(user.editor.stage()).empty());
    }
}

TEST_CASE("A time that cannot be read leaves the playhead, and says so", "[ui][newcomer]") {
    Newcomer user;
    user.click(user.find<QLineEdit>("time"));
    user.enter("teatime");
    CHECK(user.editor.time() == 0);
    CHECK(user.window.statusBar()->currentMessage().startsWith("“teatime” is not a time"));
}

TEST_CASE("A chair snaps to the side of the table that it is dropped at or dragged to", "[ui][newcomer]") {
    Newcomer user;
    const auto standsAt = [&](const Vec3& position, const Vec3& forward) {
        const Transform frame = frameAt(user.editor.stage(), "chair2", 0);
        return glm::distance(frame.position, position) < 0.06 && glm::distance(frame.rotation * unitZ, forward) < 1e-3;
    };
    user.run("showSet");
    user.chooseSetItem("chair");
    user.click(user.viewport, user.pixelOf({0, 0, 1.2}));
    CHECK(standsAt({0, 0, 0.7}, -unitZ));
    user.dragOnStage({0, 0.45, 0.7}, {-1.2, 0.45, 0});
    CHECK(standsAt({-1.18, 0, 0}, unitX));
    CHECK(user.history.count() == 2);
    user.press("Ctrl+Z");
    CHECK(standsAt({0, 0, 0.7}, -unitZ));
}

TEST_CASE("A mark near furniture rides on it, unless a wall is between them", "[ui][newcomer]") {
    Newcomer user(maraStanding + R"(<actor id="shelf" model="shelf" position="2.5 0 2.6"/>)");
    user.viewport.controller().orbit.distance = 16;
    user.select("mara");
    user.press("P");
    user.click(user.viewport, user.pixelOf({-1.75, 0, 0}));
    CHECK(user.has(R"(at="table")"));
    user.click(user.viewport, user.pixelOf({2.5, 0, 3.7}));
    CHECK(user.has(R"(id="m3")"));
    CHECK(!user.has(R"(at="shelf")"));
}

TEST_CASE("A new line starts at the selected mark or action, and the next follows it", "[ui][newcomer]") {
    Newcomer user(maraStanding + jonWalking);
    user.editor.playback().seek(0.5);
    user.select("m2");
    user.press("Y");
    user.enter("well");
    user.enter("no");
    CHECK(user.when("line1") == user.when("jon.m2"));
    CHECK(user.when("line2") >= user.when("line1.end"));
    user.select("sit");
    user.enter("so");
    CHECK(user.when("line3") == user.when("jon.sit.beat"));
    CHECK(user.history.count() == 3);
}

TEST_CASE("The inspector gives moments and turns in words", "[ui][newcomer]") {
    Newcomer user(jonWalking + R"(<say id="ask" actor="jon" text="Well?"/>)");
    const auto entriesOf = [&](const std::string& id, const QString& property) {
        user.select(id);
        QApplication::processEvents();
        QStringList entries;
        user.withDialog(
            [&] { user.find<ui::PropertyField>(property).findChild<QLineEdit*>()->actions().at(0)->trigger(); },
            [&](QWidget& menu) { entries = Director::chooseEntry(menu, ""); });
        return entries;
    };
    const QStringList forLine = entriesOf("ask", "start");
    CHECK(forLine.contains("jon leaves m2\tjon.m2.leave"));
    CHECK(forLine.contains("jon sits on chair\tjon.sit.beat"));
    CHECK(forLine.filter("ask").isEmpty());
    CHECK(entriesOf("m2", "until") ==
          QStringList{"jon starts “Well?”\task", "jon finishes “Well?”\task.end", "jon reaches m1\tjon.m1"});
    CHECK(std::ranges::count(user.window.findChildren<QLabel*>(), "Turn to, on arrival", &QLabel::text) > 0);

    const QStringList models = entriesOf("jon", "model");
    CHECK(models.indexOf("woman") < models.indexOf("bag"));
    CHECK(entriesOf("mug", "model").first() == "bag");
}

TEST_CASE("Another model in the inspector keeps a person's hair", "[ui][newcomer]") {
    Newcomer user(maraStanding);
    const std::string before = user.xml();
    user.select("mara");
    user.type("model", "child");
    CHECK(user.has(R"(model="child")"));
    CHECK(user.has(R"(hair="bob")"));
    user.press("Ctrl+Z");
    CHECK(user.xml() == before);
}

TEST_CASE("A new light hangs under the ceiling, over the selected thing, and goes with it", "[ui][newcomer]") {
    Newcomer user(R"(<actor id="desk" model="table" position="2 0 1" euler="0 30 0" scale="1.2 1.2 1.2"/>)");
    user.press("P");
    user.run("addPointLight");
    CHECK(user.editor.modes().tool == Tool::Select);
    CHECK(user.place("light1").y == Approx(2.1));
    user.select("desk");
    user.run("addPointLight");
    CHECK(glm::distance(user.place("light2"), {2, 2.1, 1}) < 1e-3);
    user.select("desk");
    user.type("position", "3");
    CHECK(glm::distance(user.place("light2"), {3, 2.1, 1}) < 1e-3);
    CHECK(user.history.count() == 3);
}

TEST_CASE("The shot view takes the plan's place, and the outliner lists shots as they are cut", "[ui][newcomer]") {
    Newcomer user(twoCuts);
    user.press("Shift+N");
    user.press("N");
    user.press("Shift+N");
    CHECK(user.window.commands()["shotView"]->isChecked());
    CHECK(!user.window.commands()["plan"]->isChecked());
    const QTreeWidgetItem* early = user.find<ui::OutlinerTree>().findItems("Early", Qt::MatchRecursive).at(0);
    CHECK(early->parent()->child(0) == early);
}

TEST_CASE("A scene with shots is offered as a video, with its boards in the same trip", "[ui][newcomer]") {
    QSettings().clear();
    const TempFolder folder;
    Newcomer user(twoCuts);
    user.type("duration", "0.2");
    user.withDialog([&] { user.run("export"); },
                    [&](QWidget& dialog) {
                        const auto& formats = *dialog.findChild<QComboBox*>();
                        CHECK(formats.itemText(0) == "Video");
                        CHECK(formats.currentText() == "MP4 video (.mp4)");
                        dialog.findChild<QCheckBox*>("boards")->setChecked(true);
                        typeAndEnter(folder / "cut.mp4")(dialog);
                    });
    CHECK(readFile(folder / "cut.mp4").substr(4, 4) == "ftyp");
    CHECK(readFile(folder / "cut.pdf").starts_with("%PDF"));
    QSettings().clear();
}

} // namespace hitmark::test
