#include "builtin/builtin_models.h"
#include "edit/element_edits.h"
#include "edit/link_edits.h"
#include "edit/mark_edits.h"
#include "edit/rename.h"
#include "edit/time_edits.h"
#include "editor/import_guess.h"
#include "scene/references.h"
#include "stage/features/cue/schema.h"
#include "stage/features/keys/schema.h"
#include "stage/features/look/schema.h"
#include "stage/features/model/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/play/schema.h"
#include "stage/features/reach/schema.h"
#include "support/editing.h"

namespace hitmark::test {

namespace {

const std::string tiedScene = R"(<model id="mannequin"><clip id="hello" source="wave"/></model>
    <actor id="a" model="mannequin"><path><AP id="go" p0="0 0 0"/><AP id="mid" p0="4 0 0"/><AP id="stop" p0="8 0 0" hold="2"/><AP id="off" p0="8 0 5"/></path>
      <play clip="hello" start="a.stop+0.25"/><key time="1" scale="1"/><key time="bang" scale="2"/></actor>
    <actor id="b"><path><AP p0="0 0 3"/><AP id="meet" p0="8 0 1" time="a.stop"/></path><look target="a:head"/></actor>
    <cue id="bang" time="a.mid+3"/>)";

Scene randomEdit(Random& random, const Desk& desk) {
    const Snapshot from = desk.editor.snapshot();
    const auto any = [&](Kind kind) { return desk.all(kind).empty() ? 0 : random.pick(desk.all(kind)); };
    const Uid actor = any(kinds::actor);
    const Uid mark = any(kinds::mark);
    const Uid timed = any(random.pick(std::array<Kind, 4>{kinds::key, kinds::play, kinds::cue, kinds::reach}));
    if (actor == 0 || mark == 0) {
        return actor == 0 ? addActor(from, "mannequin", Vec3(0)).scene
                          : addMark(from.scene, actor, random.vector(5)).scene;
    }
    const bool isTimed = from.stage->times.contains(timed);
    Clipboard clipboard;
    switch (random.below(18)) {
    case 0: return addActor(from, random.pick(builtinModelNames()), horizontal(random.vector(6))).scene;
    case 1: return addMark(from.scene, actor, horizontal(random.vector(6))).scene;
    case 2: return moveMarks(from.scene, {mark}, [&](const Vec3& p) { return p + random.vector(1); });
    case 3: return setMarkSpeed(from.scene, {mark}, random.pick(speedPresets).speed);
    case 4:
        return setValue(from, {actor, random.chance(0.3) ? "head" : ""}, random.pick(transformKeyables),
                        random.vector(2), random.chance(0.5));
    case 5: return addStrip(from, actor, "wave", {.seconds = from.time}).scene;
    case 6: return addCue(from).scene;
    case 7: return deleteElements(from, {random.pick(std::array{actor, mark, timed})});
    case 8: return retime(from, {timed, mark}, [&](double time) { return time + 0.5; });
    case 9: return isTimed ? tie(from, timed, mark, random.chance(0.5)) : from.scene;
    case 10: return insertTime(from, from.time, random.between(-1, 1));
    case 11:
        return renameId(from.scene, random.chance(0.5) ? actor : mark, fmt::format("n{}", random.below(30)))
            .value_or(from.scene);
    case 12: return clipboard.copy(from, {timed}) > 0 ? clipboard.paste(from, from.time, actor).scene : from.scene;
    case 13:
        return desk.all(kinds::actor).size() < 6 ? duplicateActors(from.scene, {actor}).scene
                                                 : deleteElements(from, {actor});
    case 14: return arriveTogether(from, {mark}).value_or(from.scene);
    case 15: return addPickUp(from, {actor}, any(kinds::actor)).value_or(from.scene).scene;
    case 16: return trim(from, mark, true, from.time);
    default: return toggleKey(from, {actor}, random.pick(transformKeyables));
    }
}

} // namespace

TEST_CASE("Undoing a thousand random edits gives the first file, and redoing them the last", "[editor]") {
    Desk desk(tiedScene);
    QUndoStack& history = desk.editor.document().history();
    const std::string first = desk.xml();
    Random random(100);
    while (history.count() < 1000) {
        desk.editor.playback().seek(static_cast<double>(random.below(240)) / 24);
        desk.editor.apply("Edit", randomEdit(random, desk));
        REQUIRE(std::ranges::count(desk.editor.stage().diagnostics, "unknown-id", &Diagnostic::code) == 0);
    }
    const std::string last = desk.xml();
    CHECK(writeScene(parseScene(last)) == last);
    history.setIndex(0);
    CHECK(desk.xml() == first);
    history.setIndex(1000);
    CHECK(desk.xml() == last);
}

TEST_CASE("Renaming updates every reference, and refuses a taken id", "[editor]") {
    Desk desk(tiedScene);
    for (const auto& [from, to] : {std::pair("a", "ada"), {"stop", "table"}, {"bang", "boom"}, {"hello", "hi"}}) {
        desk.editor.apply("Rename", *renameId(desk.editor.scene(), desk.uid(from), to));
    }
    CHECK(problemsOf(desk.editor.stage()).empty());
    CHECK(contains(desk.xml(), R"(<play clip="hi" start="ada.table+0.25"/>)"));
    CHECK(contains(desk.xml(), R"(target="ada:head")"));
    CHECK_FALSE(renameId(desk.editor.scene(), desk.uid("b"), "boom"));
    CHECK_FALSE(renameId(desk.editor.scene(), desk.uid("b"), "2b"));
}

TEST_CASE("A renamed clip keeps the animation that it found by its old id", "[editor]") {
    Desk desk(R"(<model id="mannequin"><clip id="kick" from="0.2"/></model>)");
    desk.editor.apply("Rename", *renameElement(desk.editor.snapshot(), desk.uid("kick"), "boot"));
    CHECK(desk.editor.stage().assets.at("mannequin")->clip("boot")->animation().name == "kick");
}

TEST_CASE("Deleting a mark or an actor leaves what was tied to it where it was", "[editor]") {
    Desk desk(tiedScene);
    const double bang = desk.when("bang");
    desk.editor.apply("Delete", deleteElements(desk.editor.snapshot(), {desk.uid("mid")}));
    CHECK(desk.when("bang") == Approx(bang));
    const double meet = desk.when("b.meet");
    desk.editor.apply("Delete", deleteElements(desk.editor.snapshot(), {desk.uid("a")}));
    CHECK(desk.when("b.meet") == Approx(meet));
    CHECK(problemsOf(desk.editor.stage()).empty());
}

TEST_CASE("Inserting or removing time moves all that follows by that much, and nothing before", "[editor]") {
    for (const auto& [at, seconds] :
         {std::pair(0.0, 2.0), {2.0, 1.5}, {5.0, 3.0}, {7.0, 1.0}, {7.5, -0.5}, {4.0, -0.5}}) {
        Desk desk(tiedScene);
        const std::unordered_map<Uid, TimeSpan> before = desk.editor.stage().times;
        desk.editor.apply("Insert", insertTime(desk.editor.snapshot(), at, seconds));
        INFO(at << " " << seconds << "\n" << desk.xml());
        CHECK_FALSE(hasErrors(desk.editor.stage().diagnostics));
        for (const auto& [element, span] : before) {
            if (desk.editor.scene().find(element)->kind != kinds::look) {
                CHECK(desk.editor.stage().times.at(element).start ==
                      Approx(span.start + (span.start >= at ? seconds : 0)).margin(1e-4));
            }
        }
    }
}

TEST_CASE("Trimming a strip's start keeps its content where it was", "[editor]") {
    Desk desk(R"(<actor id="a" model="mannequin"><play clip="kick" start="1"/></actor>)");
    const Vec3 toe = placeOf(desk.editor.stage(), "a:toe_r", 1.6);
    const Uid strip = desk.all(kinds::play)[0];
    desk.editor.apply("Trim", trim(desk.editor.snapshot(), strip, false, 1.25));
    desk.editor.apply("Trim", trim(desk.editor.snapshot(), strip, true, 2));
    CHECK(contains(desk.xml(), R"(<play clip="kick" start="1.25" end="2" from="0.25"/>)"));
    CHECK(glm::distance(placeOf(desk.editor.stage(), "a:toe_r", 1.6), toe) < 1e-9);
}

TEST_CASE("Pasted keys start at the playhead, go to the chosen actor, and replace those they land on", "[editor]") {
    Desk desk(
        R"(<actor id="a"><key time="1" position="1 0 0"/><key time="2" position="2 0 0"/></actor><actor id="b"><key time="5" position="9 9 9"/></actor>)");
    Clipboard clipboard;
    clipboard.copy(desk.editor.snapshot(), {desk.all(kinds::key)[0], desk.all(kinds::key)[1]});
    desk.editor.apply("Paste", clipboard.paste(desk.editor.snapshot(), 5, desk.uid("b")));
    CHECK(desk.all(kinds::key).size() == 4);
    CHECK(placeOf(desk.editor.stage(), "b", 5.5) == Vec3(1.5, 0, 0));
}

TEST_CASE("Arriving together makes the quicker actor wait for the slower", "[editor]") {
    Desk desk(
        R"(<actor id="a"><path><AP p0="0 0 0"/><AP id="far" p0="9 0 0"/></path></actor><actor id="b"><path><AP p0="9 0 4"/><AP id="near" p0="9 0 1"/></path></actor>)");
    desk.editor.apply("Together", *arriveTogether(desk.editor.snapshot(), {desk.uid("far")}));
    CHECK(contains(desk.xml(), R"(<AP id="near" p0="9 0 1" time="a.far"/>)"));
}

TEST_CASE("Clip ranges are read as people write them", "[editor]") {
    std::string read;
    for (const Element& clip : parseClipRanges(
             "Frames for the dwarf!\n2-14 Walk\nRun fast: 16 to 26\n82, 100\t= Bite 1\nAttack2 30 – 40\n2-14 Walk\n")) {
        read += clip.id() + " " + *clip.text("from") + " " + *clip.text("to") + "; ";
    }
    CHECK(read == "Walk 2f 14f; Run_fast 16f 26f; Bite_1 82f 100f; Attack2 30f 40f; Walk2 2f 14f; ");
}

TEST_CASE("A character's scale and axes are guessed from its shape", "[editor]") {
    for (const Vec3& angles : {Vec3(0), Vec3(0, 180, 0), Vec3(90, 0, 0), Vec3(90, 0, 90)}) {
        Model saved = *builtinModel("mannequin");
        saved.place(fromEulerDegrees(angles), 100);
        const Element guess = guessModelElement(saved, "m", "m.fbx");
        CHECK(guess.value(prop::modelScale) == 0.01);
        CHECK(angleBetween(must(uprightRotation(guess)) * fromEulerDegrees(angles), noRotation) < 1e-6);
    }
}

} // namespace hitmark::test
