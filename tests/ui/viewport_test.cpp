#include "editor/viewport/transformer.h"
#include "support/studio.h"

namespace hitmark::test {

namespace {

const std::string threeMarks =
    R"(<actor id="a" model="mannequin"><path><AP p0="-4 0 0"/><AP id="m" p0="0 0 0"/><AP p0="4 0 0"/></path></actor>)";

Mark markOf(const Studio& studio, std::size_t index) {
    return required(studio.editor.stage().actors[0].path).spec.marks.at(index);
}

} // namespace

TEST_CASE("A dragged mark ends within a pixel of the pointer at every pitch, in both projections", "[ui]") {
    Studio studio(threeMarks);
    for (const bool orthographic : {false, true}) {
        for (const double pitch : {5, 10, 20, 45, 70, 89, 90}) {
            studio.viewport.controller().orbit = {Vec3(0), 0.4, glm::radians(pitch), 12, orthographic};
            for (const Vec2& by : {Vec2(130, 70), Vec2(-90, -30)}) {
                const Vec2 from = glm::round(studio.pixelOf(Vec3(0)));
                studio.drag(studio.viewport, from + 3.0, from + by);
                INFO("pitch " << pitch << (orthographic ? " orthographic" : ""));
                CHECK(glm::distance(studio.pixelOf(markOf(studio, 1).position), from + by) <= 1);
                CHECK(markOf(studio, 1).position.y == 0);
                REQUIRE(studio.history.index() == 1);
                studio.press("Ctrl+Z");
            }
        }
    }
}

TEST_CASE("A drag past the horizon stays on the floor, ahead of the camera and in range", "[ui]") {
    Studio studio(threeMarks);
    studio.viewport.controller().orbit = {Vec3(0), 0, 0.1, 12};
    studio.drag(studio.viewport, studio.pixelOf(Vec3(0)), {400, 10});
    CHECK(markOf(studio, 1).position.y == 0);
    CHECK(markOf(studio, 1).position.z < -20);
    CHECK(markOf(studio, 1).position.z > -300);
}

TEST_CASE("The path re-solves during a drag, Esc cancels it, and Shift lifts", "[ui]") {
    Studio studio(threeMarks);
    const std::string before = studio.xml();
    const double duration = studio.editor.stage().duration;
    studio.send(studio.viewport, QTest::MousePress, studio.pixelOf(Vec3(0)));
    studio.send(studio.viewport, QTest::MouseMove, studio.pixelOf({0, 0, 2}));
    CHECK(studio.editor.stage().duration > duration + 0.3);
    studio.press("Esc");
    studio.send(studio.viewport, QTest::MouseRelease, studio.pixelOf({0, 0, 2}));
    CHECK(studio.xml() == before);
    CHECK(studio.history.count() == 0);

    studio.drag(studio.viewport, studio.pixelOf(Vec3(0)), studio.pixelOf(unitY), Qt::ShiftModifier);
    CHECK(glm::distance(markOf(studio, 1).position, unitY) < 0.02);
}

TEST_CASE("Marks are inserted, steered by their handles, boxed and deleted", "[ui]") {
    Studio studio(threeMarks);
    studio.press("P");
    studio.click(studio.viewport, studio.pixelOf({2, 0, 0}));
    CHECK(glm::distance(markOf(studio, 2).position, Vec3(2, 0, 0)) < 0.03);

    const Handle speed = studio.handle(Handle::Type::Speed);
    studio.drag(studio.viewport, speed.knob(), speed.knob() + (speed.knob() - speed.outline.front()) * 0.5);
    CHECK(must(markOf(studio, 2).speed) == Approx(2.9).margin(0.2));
    studio.drag(studio.viewport, studio.handle(Handle::Type::Direction).knob(), studio.pixelOf({3, 0, 1}));
    CHECK(glm::degrees(yawOf(must(markOf(studio, 2).velocity))) == Approx(45).margin(2));

    studio.press("Q");
    studio.drag(studio.viewport, studio.pixelOf(Vec3(0)) - 40.0, studio.pixelOf({2, 0, 0}) + 30.0);
    CHECK(studio.editor.selection().elements().size() == 2);
    studio.press("Del");
    CHECK(markOf(studio, 1).position == Vec3(4, 0, 0));
}

TEST_CASE("One click switches an unsolved strict leg to natural", "[ui]") {
    Studio studio(R"(<actor id="a"><path solver="strict"><AP p0="-2 0 0"/><AP p0="2 0 0"/></path></actor>)");
    studio.click(studio.viewport, studio.handle(Handle::Type::FixLeg, 1).knob());
    CHECK(problemsOf(studio.editor.stage()).empty());
}

TEST_CASE("The gizmos move, turn and scale, with snapping and auto-key", "[ui]") {
    Studio studio(R"(<actor id="a" model="box" position="0 0.5 0"/>)");
    studio.viewport.controller().orbit = {};
    studio.click(studio.viewport, studio.pixelOf({0, 0.5, 0}));
    studio.press("W");
    const Handle arrow = studio.handle(Handle::Type::MoveAxis, 0);
    studio.drag(studio.viewport, arrow.knob(),
                studio.pixelOf(arrow.pivot +
                               unitX * (1 + 84 * studio.viewport.controller().camera().metresPerPixelAt(arrow.pivot))),
                Qt::ControlModifier);
    CHECK(contains(studio.xml(), R"(position="1 0.5 0")"));

    studio.press("R");
    const Handle stalk = studio.handle(Handle::Type::ScaleAxis, 1);
    studio.drag(studio.viewport, stalk.knob(), 2.0 * stalk.knob() - studio.pixelOf(stalk.pivot), Qt::ControlModifier);
    CHECK(contains(studio.xml(), R"(scale="1 2 1")"));

    studio.press("E");
    studio.press("A");
    studio.editor.playback().seek(2);
    const Handle ring = studio.handle(Handle::Type::Turn, 1);
    const Ray ray = studio.viewport.controller().camera().rayThrough(ring.outline[22]);
    const Vec3 spoke = ray.at(must(ray.hitPlane(ring.pivot, unitY))) - ring.pivot;
    studio.send(studio.viewport, QTest::MousePress, ring.outline[22]);
    for (int quarter = 1; quarter <= 5; ++quarter) {
        studio.send(studio.viewport, QTest::MouseMove,
                    studio.pixelOf(ring.pivot + yawRotation(quarter * pi / 2) * spoke), Qt::ControlModifier);
    }
    studio.send(studio.viewport, QTest::MouseRelease, studio.pixelOf(ring.pivot + yawRotation(pi / 2) * spoke),
                Qt::ControlModifier);
    INFO(studio.xml());
    CHECK(contains(studio.xml(), R"(<key time="0" ease="smooth" euler="0 0 0"/>)"));
    CHECK(contains(studio.xml(), R"(<key time="2" ease="smooth" euler="0 450 0"/>)"));
    CHECK(studio.history.count() == 3);
}

TEST_CASE("A picked bone turns the way its ring is dragged", "[ui]") {
    Studio studio(R"(<actor id="a" model="mannequin" euler="0 40 0"><play clip="walk" loop="true"/></actor>)");
    studio.viewport.controller().orbit = {unitY, 0, 0, 4, true};
    const Transform elbow = frameAt(studio.editor.stage(), "a:forearm_l", 0);
    studio.press("B");
    studio.click(studio.viewport, studio.pixelOf(elbow.position));
    REQUIRE(studio.editor.selection().bone() == "forearm_l");
    const Vec2 center = studio.pixelOf(elbow.position);
    studio.drag(studio.viewport, center + Vec2(53, 53), center + Vec2(53, -53), Qt::ControlModifier);
    CHECK(angleBetween(frameAt(studio.editor.stage(), "a:forearm_l", 0).rotation,
                       fromEulerDegrees({0, 0, 90}) * elbow.rotation) < 1e-3);
}

TEST_CASE("Orbit, pan, dolly and a zoom that keeps the point under the pointer", "[ui]") {
    Studio studio(threeMarks);
    Orbit& orbit = studio.viewport.controller().orbit;
    const Orbit before = orbit;
    studio.drag(studio.viewport, {300, 200}, {380, 200}, Qt::AltModifier);
    studio.drag(studio.viewport, {300, 200}, {380, 200}, {}, Qt::MiddleButton);
    CHECK(orbit.yaw == Approx(before.yaw - 1));
    const Vec2 middle = studio.pixelOf(before.target);
    studio.drag(studio.viewport, {300, 200}, {340, 230}, Qt::AltModifier, Qt::MiddleButton);
    CHECK(glm::distance(studio.pixelOf(before.target), middle + Vec2(40, 30)) < 1e-6);
    studio.drag(studio.viewport, {300, 200}, {400, 200}, Qt::AltModifier, Qt::RightButton);
    CHECK(orbit.distance < before.distance);

    const Vec2 mark = studio.pixelOf({4, 0, 0});
    QWheelEvent wheel(QPointF(mark.x, mark.y), {}, {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&studio.viewport, &wheel);
    CHECK(glm::distance(studio.pixelOf({4, 0, 0}), mark) < 1e-6);
    CHECK(studio.history.count() == 0);
}

TEST_CASE("A vehicle is turned with its path", "[ui]") {
    Studio studio(R"(<actor id="cab" model="car"><path><AP p0="0 0 0"/><AP p0="0 0 10"/></path></actor>)");
    studio.editor.selection().select(studio.editor.stage().actors[0].element);
    const Stage turned = stageOf(Transformer(studio.editor, Vec3(0)).turned(yawRotation(pi / 2)));
    const Transform end = frameAt(turned, "cab", turned.duration);
    CHECK(glm::distance(end.position, Vec3(10, 0, 0)) < 1e-3);
    CHECK(angleBetween(end.rotation * unitZ, unitX) < 1e-3);
}

} // namespace hitmark::test
