#include "stage/features/collider/collider.h"
#include "stage/features/projectile/flight.h"
#include "support/studio.h"
#include "ui/views/screening.h"

#include <QLabel>

namespace hitmark::test {

TEST_CASE("A camera is made from the view, looked through, flown and cut to", "[ui]") {
    Studio studio(R"(<actor id="a" model="mannequin"/><cue id="go" time="2"/><cue id="end" time="4"/>)");
    const Vec2 head = studio.pixelOf({0.3, 1.7, 0});
    studio.run("addCamera");
    studio.press("0");
    const ViewController& view = studio.viewport.controller();
    REQUIRE(view.lookedThrough());
    CHECK(glm::distance((studio.pixelOf({0.3, 1.7, 0}) - view.size / 2.0) / view.frameSize().x,
                        (head - view.size / 2.0) / view.size.x) < 0.01);

    const Vec2 grabbed = studio.pixelOf(unitY);
    studio.drag(studio.viewport, grabbed, grabbed + Vec2(60, 20));
    CHECK(glm::distance(studio.pixelOf(unitY), grabbed + Vec2(60, 20)) < 6);
    CHECK(studio.history.undoText() == "Fly Camera");
    studio.press("0");
    studio.editor.playback().seek(1);
    studio.press("Shift+C");
    studio.drag(studio.find<ui::TimelineView>(), studio.rowPixel("Shots", 1.2), studio.rowPixel("Cues", 2));
    CHECK(contains(studio.xml(), R"(<shot camera="camera1" start="go"/>)"));
}

TEST_CASE("A conversation is covered, pushed in on and reframed by flying, each as one step to undo", "[ui]") {
    Studio studio(
        R"(<actor id="a" model="woman" euler="0 90 0"/><actor id="b" model="man" position="1.3 0 0" euler="0 -90 0"/>
        <say actor="a" text="Well?"/><say actor="b" text="I sold the cow."/>)");
    const std::string before = studio.xml();
    studio.run("coverConversation");
    studio.editor.playback().seek(studio.when("line2"));
    studio.run("pushIn");
    CHECK(contains(studio.xml(), R"(<move start="line2")"));
    studio.press("0");
    const Vec2 middle = studio.viewport.controller().size / 2.0;
    studio.drag(studio.viewport, middle, middle + Vec2(40, 0));
    CHECK(contains(studio.xml(), R"(<frame subject="b" size="medium" over="a" angle=")"));
    REQUIRE(studio.history.count() == 3);
    studio.history.setIndex(0);
    CHECK(studio.xml() == before);
}

TEST_CASE("The cut plays full screen in one window, until a key closes it", "[ui]") {
    Studio studio(R"(<actor id="a" model="mannequin"/><camera id="wide" position="0 1 6"/>)");
    const auto screenings = [&] {
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        return studio.window.findChildren<ui::Screening*>();
    };
    studio.run("screening");
    studio.run("screening");
    REQUIRE(screenings().size() == 1);
    CHECK(screenings().front()->isFullScreen());
    CHECK(studio.editor.playback().rate() == 1);
    QTest::keyClick(screenings().front(), Qt::Key_Escape);
    CHECK(screenings().empty());
    CHECK(studio.editor.playback().rate() == 0);
}

TEST_CASE("An arc and a collider are reshaped by their handles", "[ui]") {
    Studio studio(
        R"(<actor id="a" model="box" position="0 0.5 3"/><projectile id="p" from="-4 1 0" target="4 0.25 0" hit="1"/>)");
    studio.editor.selection().select(studio.editor.stage().actors[1].element);
    studio.drag(studio.viewport, studio.handle(Handle::Type::Place, 1).knob(), studio.pixelOf({2, 0.25, -1}));
    studio.drag(studio.viewport, studio.handle(Handle::Type::Slide).knob(), studio.pixelOf({-1, 2.6, -0.5}));
    const double hit = must(required(flightOf(studio.editor.stage().actors[1])).hit);
    CHECK(glm::distance(placeOf(studio.editor.stage(), "p", hit - 1e-3), Vec3(2, 0.25, -1)) < 0.08);
    CHECK(placeOf(studio.editor.stage(), "p", hit / 2).y == Approx(2.6).margin(0.05));

    studio.editor.selection().select(studio.editor.stage().actors[0].element);
    studio.run("addCollider");
    studio.drag(studio.viewport, studio.handle(Handle::Type::Slide).knob(), studio.pixelOf({1.5, 0.5, 3}));
    const Bounds box = collidersOf(studio.editor.stage().actors[0])[0].volume.bounds();
    CHECK(box.min.x == Approx(-0.5).margin(0.002));
    CHECK(box.max.x == Approx(1.5).margin(0.05));
}

TEST_CASE("A collision is listed, and one click clears it", "[ui]") {
    Studio studio(
        R"(<actor id="a" model="mannequin"><path><AP p0="-5 0 0"/><AP p0="5 0 0"/></path></actor><actor id="crate" model="box" position="0 0.5 0"/>)");
    studio.run("showProblems");
    REQUIRE(QTest::qWaitFor([&] { return !studio.editor.problems().empty(); }));
    QApplication::processEvents();
    studio.click(studio.find<QPushButton>("fix"));
    CHECK(QTest::qWaitFor([&] { return studio.editor.problems().empty(); }));
    CHECK(studio.history.undoText() == "Add Detour");
}

TEST_CASE("An agent is picked in the viewport", "[ui]") {
    Studio studio(R"(<crowd id="c" count="4" columns="4" spacing="2"/>)");
    studio.click(studio.viewport, studio.pixelOf({1, 1, 0}));
    studio.run("removeAgent");
    CHECK(contains(studio.xml(), R"(without="2")"));
    studio.run("addCollider");
    CHECK(studio.history.count() == 1);
}

TEST_CASE("The Export dialog renders a video", "[ui]") {
    const TempFolder folder;
    Studio studio(R"(<actor id="a" model="box"/><cue id="end" time="2f"/>)");
    studio.withDialog([&] { studio.run("export"); }, typeAndEnter(folder / "shot.mp4"));
    CHECK(readFile(folder / "shot.mp4").substr(4, 4) == "ftyp");
}

TEST_CASE("The Export dialog tells of an action that is missed", "[ui]") {
    const bool isMissed = GENERATE(false, true);
    Studio studio(fmt::format(R"(<actor id="mug" model="mug" position="0 {} 0"/>
        <actor id="ada" model="child"><path><AP p0="-2 0 0"/><take target="mug"/></path></actor>)",
                              isMissed ? 2 : 0));
    studio.withDialog([&] { studio.run("export"); },
                      [&](QWidget& dialog) {
                          const auto* warning = dialog.findChild<QLabel*>("warning");
                          CHECK((warning && warning->text().startsWith("'ada' cannot take 'mug'")) == isMissed);
                          dialog.close();
                      });
}

} // namespace hitmark::test
