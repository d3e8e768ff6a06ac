#include "edit/action_edits.h"
#include "edit/camera_edits.h"
#include "edit/dialogue_edits.h"
#include "edit/framing_edits.h"
#include "edit/projectile_edits.h"
#include "stage/features/action/schema.h"
#include "stage/features/camera/schema.h"
#include "stage/features/say/schema.h"
#include "stage/features/shot/schema.h"
#include "support/random_edits.h"
#include "support/recasts.h"

#include <regex>

namespace hitmark::test {

namespace {

const std::string sceneOfMoments = R"(<actor id="chair" model="chair" position="4 0 3"/>
    <actor id="a" model="mannequin"><path><AP id="go" p0="0 0 0"/><AP id="turn" p0="3.3 0 0.2"/><sit id="down" target="chair"/></path></actor>
    <actor id="b" model="mannequin" position="-3 0 0"/><camera id="eye" position="0 2 9"/>
    <cue id="bell" time="a.turn+0.713"/><say id="hello" actor="a" text="Hello there" voice="none" start="bell+9.1"/>)";

/// As the editor has it.
struct TieBench : Workbench {
    explicit TieBench(const std::string& body) : Workbench(body) { isInteractive = true; }

    /// As in the time field.
    void type(const std::string& moment) {
        time = when(moment);
        typed = required(parseTime(moment));
    }

    std::string startOf(const Edit& edit) const {
        const Element& made = required(edit.scene.find(*edit.made.begin()));
        return required(made.has(prop::start) ? made.text("start") : made.text("time"));
    }
};

} // namespace

TEST_CASE("What is added on a mark, a beat, a cue or a line is tied to it", "[edit][ties]") {
    TieBench bench(sceneOfMoments);
    for (const char* moment : {"a.turn", "a.down.beat", "bell", "hello", "hello.end"}) {
        INFO(moment);
        bench.time = bench.when(moment);
        CHECK(bench.startOf(addCue(bench)) == moment);
        CHECK(bench.startOf(cutTo(bench, "eye")) == moment);
        CHECK(bench.startOf(addSound(bench, "bell.wav")) == moment);
        CHECK(bench.startOf(addCameraMove(bench, bench.uid("eye"), MovePreset::PushIn)) == moment);
        CHECK(bench.startOf(addLook(bench, {bench.uid("b")}, bench.uid("a"))) == moment);
        CHECK(contains(writeScene(toggleKey(bench, {bench.uid("b")}, prop::scale)),
                       fmt::format(R"(<key time="{}")", moment)));
    }
    // The playhead goes to the frame nearest to a beat. Somebody else's passing by is no reason for a tie.
    const auto nearestFrame = [&](const char* moment) { return std::round(bench.when(moment) * 24) / 24; };
    bench.time = nearestFrame("a.down.beat");
    CHECK(bench.startOf(addCue(bench)) == "a.down.beat");
    bench.time = nearestFrame("a.turn");
    CHECK_FALSE(required(parseTime(bench.startOf(addCue(bench)))).isTied());
    bench.time = 0;
    CHECK(bench.startOf(addCue(bench)) == "0");

    bench.time = bench.when("bell");
    bench.isInteractive = false;
    CHECK_FALSE(bench.playhead().isTied());
}

TEST_CASE("What is added at a typed moment takes its tie, while that is still the playhead", "[edit][ties]") {
    TieBench bench(sceneOfMoments +
                   R"(<actor id="c" model="mannequin"><play clip="wave" start="1" end="2.5"/></actor>)");
    bench.type("a.down.beat-1");
    const Uid b = bench.uid("b");
    CHECK(bench.startOf(addCue(bench)) == "a.down.beat-1");
    CHECK(bench.startOf(cutTo(bench, "eye")) == "a.down.beat-1");
    CHECK(bench.startOf(addCameraMove(bench, bench.uid("eye"), MovePreset::PushIn)) == "a.down.beat-1");
    CHECK(bench.startOf(addLook(bench, {b}, bench.uid("a"))) == "a.down.beat-1");
    CHECK(contains(writeScene(required(frameActor(bench, b, Framing::Medium))), R"(start="a.down.beat-1")"));
    CHECK(contains(writeScene(toggleKey(bench, {b}, prop::scale)), R"(<key time="a.down.beat-1")"));
    CHECK(contains(writeScene(drawMark(bench, b, {-3, 0, 4}).scene), R"(time="a.down.beat-1")"));
    Clipboard clipboard;
    clipboard.copy(bench, {bench.all(kinds::play).at(0)});
    CHECK(contains(writeScene(clipboard.paste(bench, bench.time, b).scene),
                   R"(start="a.down.beat-1" end="a.down.beat+0.5")"));

    // The line goes to its place in the script, and the next follows it.
    bench.apply(required(addLine(bench, {"b", "", "Mind the chair"}, 0)));
    const Uid line = bench.all(kinds::say).front();
    CHECK(bench.element(line).value(prop::start).text() == "a.down.beat-1");
    const Edit next = required(addLine(bench, {"a", "", "I will"}, line));
    CHECK_FALSE(required(next.scene.find(*next.made.begin())).has(prop::start));

    bench.apply(withAttribute(bench.scene, "go", "hold", "3"));
    CHECK_FALSE(contains(bench.startOf(addCue(bench)), "a.down.beat"));
}

TEST_CASE("A typed moment is not taken where it would make a circle", "[edit][ties]") {
    TieBench bench(sceneOfMoments + R"(<say id="bye" actor="b" text="Goodbye" voice="none"/>)");
    bench.type("a.down.leave+2");
    CHECK_FALSE(contains(writeScene(drawMark(bench, bench.uid("a"), {0, 0, 6}).scene), "a.down.leave"));
    bench.type("bye-0.2");
    CHECK_FALSE(contains(writeScene(required(addLine(bench, {"a", "", "Wait"}, 0)).scene), "bye-0.2"));
    bench.type("a.down.beat+1");
    bench.apply(setValue(bench, {bench.uid("chair")}, prop::position, {4.2, 0, 3}, true));
    CHECK_FALSE(hasErrors(bench.stage->diagnostics));

    // That another goes by the actor is no circle in itself.
    TieBench met(R"(<actor id="a" model="mannequin"><path><AP p0="0 0 0"/><greet target="b"/></path></actor>
        <actor id="b" model="mannequin" position="4 0 0"/>
        <actor id="c" model="mannequin"><path><AP p0="0 0 5"/><AP id="there" p0="4 0 5"/></path></actor>)");
    met.type("c.there-1");
    CHECK(met.startOf(addLook(met, {met.uid("b")}, met.uid("c"))) == "c.there-1");
}

TEST_CASE("A cut just before something happens is tied to that", "[edit][ties]") {
    TieBench bench(R"(<camera id="eye"/><cue id="one" time="2"/><cue id="two" time="6"/><cue id="three" time="20"/>)");
    for (const auto& [time, start] : {std::pair(5.5, "two-0.5"),
                                      {4.75, "one+2.75"},
                                      {18.5, "three-1.5"},
                                      {17.5, "two+11.5"},
                                      {1.75, "one-0.25"},
                                      {1.0, "1"}}) {
        bench.time = time;
        CHECK(bench.startOf(cutTo(bench, "eye")) == start);
    }
}

TEST_CASE("A key on a thing is not tied to a path that goes by the thing", "[edit][ties]") {
    TieBench bench(sceneOfMoments);
    bench.time = bench.when("a.down.beat");
    CHECK_FALSE(bench.playhead(bench.uid("chair")).isTied());
    bench.apply(setValue(bench, {bench.uid("chair")}, prop::position, {4.2, 0, 3}, true));
    INFO(bench.xml());
    CHECK_FALSE(hasErrors(bench.stage->diagnostics));
}

TEST_CASE("What is pasted takes the playhead's tie, or else keeps its own", "[edit][ties]") {
    TieBench bench(sceneOfMoments +
                   R"(<actor id="c" model="mannequin"><play clip="wave" start="a.turn+0.5" end="a.turn+2"/></actor>
        <shot camera="eye" start="hello-0.2"/>)");
    Clipboard clipboard;
    clipboard.copy(bench, {bench.all(kinds::play).at(0)});
    bench.time = bench.when("hello");
    CHECK(contains(writeScene(clipboard.paste(bench, bench.time, bench.uid("b")).scene),
                   R"(start="hello" end="hello+1.5")"));
    bench.time = bench.when("a.turn+30");
    CHECK(contains(writeScene(clipboard.paste(bench, bench.time, 0).scene), R"(start="a.turn+30" end="a.turn+31.5")"));

    bench.apply(deleteElements(bench, {bench.uid("turn")}));
    bench.time = 30;
    CHECK(contains(writeScene(clipboard.paste(bench, 30, 0).scene), R"(start="30" end="31.5")"));

    clipboard.copy(bench, {bench.uid("hello"), bench.all(kinds::shot).at(0)});
    bench.apply(clipboard.paste(bench, 30, 0));
    const std::string copy = bench.element(bench.all(kinds::say).at(1)).id();
    CHECK(contains(bench.xml(), "start=\"" + copy + "-0.2\""));
    CHECK(bench.when(copy) == Approx(30.2).margin(1e-3));
}

TEST_CASE("An actor sets off for a drawn mark at the playhead", "[edit][ties]") {
    TieBench bench(sceneOfMoments);
    const Uid b = bench.uid("b");
    bench.time = 19;
    bench.apply(drawMark(bench, b, {-3, 0, 4}));
    bench.apply(drawMark(bench, b, {-6, 0, 4}));
    CHECK(glm::distance(placeOf(*bench.stage, "b", 19), Vec3(-3, 0, 0)) < 1e-9);
    CHECK(placeOf(*bench.stage, "b", 20).z > 0.3);
    CHECK_FALSE(contains(bench.xml(), "until"));

    bench.time = 40;
    bench.apply(drawMark(bench, b, {-9, 0, 4}));
    CHECK(glm::distance(placeOf(*bench.stage, "b", 40), Vec3(-6, 0, 4)) < 1e-9);
    CHECK(placeOf(*bench.stage, "b", 41).x < -6.3);
    CHECK_FALSE(hasErrors(bench.stage->diagnostics));

    TieBench tied(sceneOfMoments);
    tied.time = tied.when("hello.end");
    tied.apply(drawMark(tied, tied.uid("b"), {-3, 0, 4}));
    CHECK(contains(tied.xml(), R"(time="hello.end")"));
}

TEST_CASE("A late path does not put off a meeting at its start", "[edit][ties]") {
    TieBench bench(R"(<actor id="a" model="mannequin"><path><AP p0="0 0 0"/><greet id="hi" target="b"/></path></actor>
        <actor id="b" model="mannequin" position="4 0 0"/>)");
    const double beat = bench.when("a.hi.beat");
    bench.time = 19;
    bench.apply(drawMark(bench, bench.uid("b"), {4, 0, 5}));
    INFO(bench.xml());
    CHECK(bench.when("a.hi.beat") == Approx(beat).margin(0.5));
    CHECK(bench.stage->times.at(bench.all(kinds::mark).at(1)).end == Approx(19));
}

TEST_CASE("No edit writes a time finer than a millisecond, or any number with more than four decimals",
          "[edit][ties]") {
    const std::regex longNumber(R"(\.\d{5})");
    const std::regex longTime(R"( (time|start|end|until|beat|hold|hit|from)="[^" ]*\.\d{4})");
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        Random random(seed);
        TieBench bench(tiedScene + R"(<camera id="eye"/><say actor="a" text="One two" voice="none" start="a.mid"/>
            <say actor="a" text="Three" voice="none"/>)");
        for (int step = 0; step < 40; ++step) {
            std::vector<Uid> timed;
            bench.scene.visit([&](const Element& element, const Element& /*top*/) {
                if (bench.stage->timeOf(element.uid) && !isKindOf(element.kind, kinds::actor)) {
                    timed.push_back(element.uid);
                }
            });
            const Uid any = timed.empty() ? 0 : random.pick(timed);
            const Uid eye = bench.all(kinds::camera).at(0);
            const double anyTime = random.between(0, 15);
            bench.time = any != 0 && random.chance(0.5) ? bench.stage->times.at(any).start : anyTime;
            const std::vector<Uid> actors = bench.all(kinds::actor);
            const std::size_t which = any == 0 || actors.empty() ? 99 : random.below(20);
            switch (which) {
            case 0: bench.apply(untie(bench, {any})); break;
            case 1: bench.apply(retime(bench, {any}, [&](double time) { return time * 1.137 + anyTime / 7; })); break;
            case 2: bench.apply(cutTo(bench, "eye")); break;
            case 3: bench.apply(addCameraMove(bench, eye, MovePreset::PushIn)); break;
            case 4: bench.apply(rackFocus(bench, eye, random.pick(actors))); break;
            case 5: bench.apply(drawMark(bench, random.pick(actors), horizontal(random.vector(6)))); break;
            case 6: bench.apply(deleteElements(bench, {any})); break;
            case 7:
                if (bench.element(any).kind->property("start")) {
                    bench.apply(trim(bench, any, random.chance(0.5), anyTime));
                }
                break;
            default: bench.apply(randomEdit(random, bench)); break;
            }
            const std::string xml = bench.xml();
            INFO("seed " << seed << ", step " << step << "\n" << xml);
            REQUIRE_FALSE(std::regex_search(xml, longTime));
            REQUIRE_FALSE(std::regex_search(xml, longNumber));
        }
    }
}

TEST_CASE("A typed tie holds someone at their mark, even where an action holds them longer for now", "[edit]") {
    TieBench bench(R"(<actor id="a" model="man"><path><AP p0="0 0 0"/><greet id="hi" target="b.m"/></path></actor>
        <actor id="b" model="woman"><path><AP id="m" p0="1 0 0"/></path></actor>
        <say id="bye" actor="a" text="Bye." start="0.1"/>)");
    bench.type("bye.end");
    REQUIRE(bench.time < bench.when("b.m.leave"));
    bench.apply(drawMark(bench, bench.uid("b"), {6, 0, 0}));
    bench.apply(drawMark(bench, bench.uid("b"), {6, 0, 6}));
    bench.apply(bench.scene.update(bench.uid("bye"), [](Element& line) { line.setText("start", "9"); }));
    CHECK(bench.when("b.m.leave") == Approx(bench.when("bye.end")));
    CHECK(bench.when("b.m1.leave") == Approx(bench.when("b.m1")));
}

TEST_CASE("A car that is sent on waits for its passenger, though its arrival is tied", "[edit]") {
    Workbench bench(R"(<cue id="due" time="4"/>
        <actor id="cab" model="car"><path cruise="6" accel="3"><AP p0="-12 0 -3"/><AP id="kerb" p0="0 0 -3" time="due"/></path></actor>
        <actor id="ada" model="woman"><path><AP p0="0 0 2" until="due"/><sit id="in" target="cab"/></path></actor>)");
    bench.apply(drawMark(bench, bench.uid("cab"), {14, 0, -3}));
    CHECK(bench.when("cab.kerb") == Approx(4));
    CHECK(bench.when("cab.kerb.leave") == Approx(bench.when("ada.in.beat") + 1.5));
}

} // namespace hitmark::test
