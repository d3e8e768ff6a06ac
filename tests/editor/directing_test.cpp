#include "edit/battle_edits.h"
#include "edit/camera_edits.h"
#include "edit/contact_edits.h"
#include "edit/element_edits.h"
#include "stage/contacts.h"
#include "stage/features/path/schema.h"
#include "stage/features/shot/schema.h"
#include "stage/review.h"
#include "stage/shots.h"
#include "support/editing.h"
#include "support/playing.h"
#include <QTest>

namespace hitmark::test {

namespace {

const std::string crossing =
    R"(<actor id="a" model="mannequin"><path><AP p0="-5 0 0"/><AP p0="5 0 0"/></path></actor><actor id="b" model="mannequin"><path><AP p0="0 0 -5"/><AP p0="0 0 5"/></path></actor>)";

void awaitSimulation(const Editor& editor) {
    REQUIRE(QTest::qWaitFor([&] { return !editor.simulator().isBusy(); }, 60'000));
}

} // namespace

TEST_CASE("A detour or a wait clears a collision", "[editor]") {
    const Remedy remedy = GENERATE(Remedy::Detour, Remedy::Wait);
    Desk desk(crossing);
    REQUIRE(QTest::qWaitFor([&] { return !desk.editor.problems().empty(); }));
    const auto compileScene = [&](const Scene& scene) { return desk.editor.document().compileAside(scene); };
    const Result<Edit> cleared =
        clearContact(desk.editor.snapshot(), desk.editor.problems().front(), remedy, compileScene);
    REQUIRE(cleared);
    desk.editor.apply("Clear", *cleared);
    CHECK(findContacts(desk.editor.stage()).empty());
    CHECK(desk.all(kinds::mark).size() == (remedy == Remedy::Detour ? 5 : 4));
    CHECK(QTest::qWaitFor([&] { return desk.editor.problems().empty(); }));
}

TEST_CASE("The editor simulates in the background, and shows the old result until it has a new one", "[editor]") {
    Desk desk(R"(<crowd id="c" count="50"><path><AP p0="0 0 0"/><AP p0="0 0 20"/></path></crowd><camera id="eye"/>)");
    Editor& editor = desk.editor;
    const auto change = [&](const char* id, const char* attribute, const char* text) {
        editor.apply("Edit",
                     editor.scene().update(desk.uid(id), [&](Element& element) { element.setText(attribute, text); }));
    };
    awaitSimulation(editor);
    editor.playback().seek(10);
    const std::shared_ptr<const Recording> first = editor.stage().recording;
    change("c", "color", "#102030");
    change("eye", "position", "0 2 0");
    CHECK((!editor.simulator().isBusy() && editor.stage().recording == first));
    change("c", "spacing", "2");
    CHECK((editor.simulator().isStaleAt(10) && editor.stage().recording == first));
    awaitSimulation(editor);
    CHECK(standingAt(editor.stage(), 10) == standingAt(simulated(stageOf(editor.scene()), 10), 10));
    editor.playback().seek(40);
    awaitSimulation(editor);
    CHECK(editor.simulator().reached() > 40);
}

TEST_CASE("An agent is removed, or made an actor that goes the same way", "[editor]") {
    Desk desk(
        R"(<crowd id="c" count="12" columns="4"><path><AP p0="0 0 0"/><AP p0="0 0 8" hold="2"/><AP p0="8 0 12"/></path></crowd>)");
    awaitSimulation(desk.editor);
    const Stage before = desk.editor.stage();
    desk.editor.apply("Promote", promoteAgent(desk.editor.snapshot(), desk.uid("c"), 5));
    desk.editor.apply("Remove", removeAgent(desk.editor.scene(), desk.uid("c"), 2));
    CHECK(problemsOf(desk.editor.stage()).empty());
    CHECK(contains(desk.xml(), R"(without="2 5")"));
    CHECK(standingAt(desk.editor.stage(), 0).size() == 10);
    for (int second = 0; second < before.duration; ++second) {
        CHECK(glm::distance(placeOf(desk.editor.stage(), "c_5", second),
                            Agents(before, before.crowds[0], second).worldOf(5).position) < 0.5);
    }
}

TEST_CASE("Each framing puts the actor in the picture at its size, on one side of the line", "[editor]") {
    Desk desk(
        R"(<actor id="a" model="mannequin" euler="0 90 0"/><actor id="b" model="mannequin" position="1.5 0 0" euler="0 -90 0"/><cue id="end" time="9"/>)");
    std::vector<double> heads;
    for (const Framing framing : {Framing::Wide, Framing::Medium, Framing::Close, Framing::OverTheShoulder}) {
        desk.editor.playback().seek(static_cast<double>(heads.size()));
        desk.editor.apply("Frame",
                          *frameActor(desk.editor.snapshot(), desk.uid(heads.size() == 2 ? "b" : "a"), framing));
        const Stage& stage = desk.editor.stage();
        const Camera camera = cameraOf(stage, must(stage.cameraAt(desk.editor.time())), desk.editor.time(), {16, 9});
        const Vec3 head = placeOf(stage, heads.size() == 2 ? "b:head" : "a:head", 0);
        CHECK(must(camera.project(head + unitY * 0.19)).y > 0);
        heads.push_back(1 / camera.metresPerPixelAt(head));
    }
    CHECK((heads[1] > 3 * heads[0] && heads[2] > 1.8 * heads[1]));
    CHECK(review(desk.editor.scene(), desk.editor.stage()).empty());
}

TEST_CASE("Deleting what a shot or a throw names leaves a sound scene", "[editor]") {
    Desk desk(crossing +
              R"(<camera id="c"/><shot camera="c"/><projectile id="p" from="a:hand_r" target="b:head" hit="1"/>)");
    const Vec3 midway = placeOf(desk.editor.stage(), "p", 0.5);
    desk.editor.apply("Delete", deleteElements(desk.editor.snapshot(), {desk.uid("a"), desk.uid("b"), desk.uid("c")}));
    CHECK(problemsOf(desk.editor.stage()).empty());
    CHECK(desk.all(kinds::shot).empty());
    CHECK(glm::distance(placeOf(desk.editor.stage(), "p", 0.5), midway) < 1e-3);
}

} // namespace hitmark::test
