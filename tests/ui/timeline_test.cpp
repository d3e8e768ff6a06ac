#include "edit/element_edits.h"
#include "stage/features/keys/keys.h"
#include "stage/features/play/play.h"
#include "support/studio.h"
#include "ui/panels/clip_list.h"

#include <QMimeData>

namespace hitmark::test {

namespace {

const std::string keyedWalk =
    R"(<actor id="a" model="mannequin"><path><AP p0="0 0 0"/><AP id="m" p0="4 0 0"/><AP id="end" p0="12 0 0"/></path>
    <key time="1" scale="1"/><key time="2" scale="1 2 1"/><key time="3" scale="1"/></actor>)";

std::vector<double> keyTimes(const Studio& studio) {
    std::vector<double> times;
    for (const VectorKey& key : keyTracksOf(studio.editor.stage().actors[0]).own.scale.keys()) {
        times.push_back(key.time);
    }
    return times;
}

} // namespace

TEST_CASE("Keys are boxed, dragged, scaled, copied and deleted on the timeline", "[ui]") {
    Studio studio(keyedWalk);
    auto& timeline = studio.find<ui::TimelineView>();
    studio.drag(timeline, studio.rowPixel("Scale", 3.5) + Vec2(0, 20), studio.rowPixel("Scale", 1.5));
    studio.drag(timeline, studio.rowPixel("Scale", 2), studio.rowPixel("Scale", 4));
    CHECK(keyTimes(studio) == std::vector<double>{1, 4, 5});
    const Vec2 bracket(TimelineController::bracketGap, 0);
    studio.drag(timeline, studio.rowPixel("Summary", 5) + bracket, studio.rowPixel("Summary", 6) + bracket);
    CHECK(keyTimes(studio) == std::vector<double>{1, 4, 6});

    studio.press("Ctrl+C");
    studio.click(timeline, {timeline.axis().xOf(7), 10});
    studio.press("Ctrl+V");
    CHECK(keyTimes(studio) == std::vector<double>{1, 4, 6, 7, 9});
    studio.press("Del");
    CHECK(keyTimes(studio) == std::vector<double>{1, 4, 6});
}

TEST_CASE("Among very many keys a drag shows where they will land, and moves them on release", "[ui]") {
    std::string body = R"(<actor id="a" model="box"><key time="2" scale="2"/>)";
    for (int i = 0; i < 5000; ++i) {
        body += fmt::format(R"(<key time="{}" position="0 0 0"/>)", i / 1000.0);
    }
    Studio studio(body + "</actor>");
    auto& timeline = studio.find<ui::TimelineView>();
    const std::string before = studio.xml();
    for (const bool cancel : {true, false}) {
        studio.send(timeline, QTest::MousePress, studio.rowPixel("Scale", 2));
        studio.send(timeline, QTest::MouseMove, studio.rowPixel("Scale", 3));
        timeline.repaint();
        CHECK(timeline.controller().landing()(2) == Approx(3));
        if (cancel) {
            studio.press("Esc");
        }
        CHECK((studio.xml() == before));
        studio.send(timeline, QTest::MouseRelease, studio.rowPixel("Scale", 3));
        CHECK(contains(studio.xml(), R"(<key time="3" scale="2"/>)") == !cancel);
        CHECK(!timeline.controller().landing());
    }
    CHECK(studio.history.count() == 1);
}

TEST_CASE("Dragging a mark pins it, and a key dropped on a mark follows that mark", "[ui]") {
    Studio studio(keyedWalk);
    auto& timeline = studio.find<ui::TimelineView>();
    studio.drag(timeline, studio.rowPixel("Scale", 2), studio.rowPixel("Marks", studio.when("a.m")));
    CHECK(contains(studio.xml(), R"(<key time="a.m" scale="1 2 1"/>)"));
    studio.drag(timeline, studio.rowPixel("Marks", studio.when("a.m")), studio.rowPixel("Marks", 5));
    CHECK(contains(studio.xml(), R"(<AP id="m" p0="4 0 0" time="5"/>)"));
    CHECK(keyTimes(studio) == std::vector<double>{1, 3, 5});
}

TEST_CASE("Undoing a strip leaves its actor selected", "[ui]") {
    Studio studio(R"(<actor id="a" model="man"/>)");
    const Uid actor = studio.editor.stage().actors[0].element;
    studio.editor.apply("Add", addStrip(studio.editor.snapshot(), actor, "wave", {}));
    studio.press("Ctrl+Z");
    CHECK(studio.editor.selection().primary() == actor);
}

TEST_CASE("A clip dropped from the list becomes a strip, which is trimmed by its end", "[ui]") {
    Studio studio(keyedWalk);
    auto& timeline = studio.find<ui::TimelineView>();
    studio.click(timeline, {60, studio.rowPixel("a", 0).y});
    const auto& clips = studio.find<ui::ClipList>();
    const std::unique_ptr<QMimeData> wave(clips.mimeData({clips.findItems("wave", Qt::MatchStartsWith).front()}));
    const Vec2 at = studio.rowPixel("Marks", studio.when("a.m"));
    QDragEnterEvent enter(QPoint(300, 60), Qt::CopyAction, wave.get(), {}, {});
    QDropEvent drop(QPointF(at.x, at.y), Qt::CopyAction, wave.get(), {}, {});
    QApplication::sendEvent(&timeline, &enter);
    QApplication::sendEvent(&timeline, &drop);
    CHECK(contains(studio.xml(), R"(<play clip="wave" start="a.m"/>)"));
    studio.drag(timeline, studio.rowPixel("Clips", studio.when("a.m+2")), studio.rowPixel("Clips", 4.5));
    CHECK(stripsOf(studio.editor.stage().actors[0])[0].end == Approx(4.5).margin(0.0005));
}

TEST_CASE("A locked actor cannot be changed, and a muted one is hidden", "[ui]") {
    Studio studio(keyedWalk);
    auto& timeline = studio.find<ui::TimelineView>();
    const double row = studio.rowPixel("a", 0).y;
    studio.click(timeline, {ui::TimeView::headerWidth - 15, row});
    const std::string locked = studio.xml();
    studio.drag(timeline, studio.rowPixel("Scale", 2), studio.rowPixel("Scale", 4));
    studio.drag(studio.viewport, studio.pixelOf({4, 0, 0}), studio.pixelOf({4, 0, 2}));
    studio.click(timeline, {60, row});
    studio.press("Del");
    CHECK(studio.xml() == locked);
    studio.click(timeline, {ui::TimeView::headerWidth - 54, row});
    CHECK_FALSE(studio.editor.isVisible(studio.editor.stage().actors[0].element));
}

TEST_CASE("The keys step, jump, shuttle, key and cue", "[ui]") {
    Studio studio(keyedWalk);
    for (const char* key : {".", ".", ".", ",", "Right", "Right", "Left"}) {
        studio.press(key);
    }
    CHECK(studio.editor.time() == Approx(2 + 1 / 24.0));
    studio.press("M");
    CHECK(contains(studio.xml(), R"(<cue id="cue1" time="49f"/>)"));
    studio.click(studio.find<ui::TimelineView>(), {60, studio.rowPixel("a", 0).y});
    studio.press("S");
    CHECK(keyTimes(studio).size() == 4);
    for (const auto& [key, rate] : {std::pair("Space", 1), {"L", 2}, {"J", -1}, {"K", 0}}) {
        studio.press(key);
        CHECK(studio.editor.playback().rate() == rate);
    }
}

TEST_CASE("The curve editor drags a mark's speed, a key's value and a Bezier handle", "[ui]") {
    Studio studio(keyedWalk);
    studio.editor.selection().select(studio.editor.stage().actors[0].element);
    studio.window.commands()["showCurves"]->trigger();
    QApplication::processEvents();
    auto& view = *studio.window.findChild<ui::CurveView*>();
    CurveController& curves = view.controller();
    const auto at = [&](double time, double value) {
        view.grab();
        return Vec2(view.axis().xOf(time), curves.yOf(value));
    };
    studio.drag(view, at(studio.when("a.m"), 1.4), at(studio.when("a.m"), 0.8));
    CHECK(contains(studio.xml(), R"(<AP id="m" p0="4 0 0" speed="0.8"/>)"));

    studio.click(view, {60, ui::TimeView::rulerHeight + 21 * 3.5});
    REQUIRE(must(curves.graph()).label == "Scale");
    studio.drag(view, at(2, 2), at(2, 1.6));
    const auto height = [&](double time) { return keyTracksOf(studio.editor.stage().actors[0]).own.scale.at(time).y; };
    CHECK(height(2) == Approx(1.6).margin(0.01));
    studio.drag(view, at(2 + 1 / 3.0, 1.4), at(2.5, 1.3 - 0.15));
    CHECK(contains(studio.xml(), "bezier"));
    CHECK((height(2.001) - height(1.999)) / 0.002 == Approx(-0.9).margin(0.05));
}

} // namespace hitmark::test
