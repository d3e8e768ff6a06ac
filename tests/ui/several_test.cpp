#include "stage/features/camera/camera.h"
#include "ui/director.h"
#include "ui/panels/number_field.h"

namespace hitmark::test {

namespace {

/// Ada holds the mug and Ben the book, once their paths have ended.
const std::string twoWhoCarry = R"(<actor id="table" model="table" position="0 0 -3"/>
    <actor id="left" model="table" position="-4 0 0"/><actor id="mug" model="mug" position="-4 0.75 0.25"/>
    <actor id="right" model="table" position="4 0 0"/><actor id="book" model="book" position="4 0.75 0.25"/>
    <actor id="bottle" model="bottle" position="0 0.75 -3.25"/><actor id="sofa" model="sofa" position="0 0 6"/>
    <actor id="ada" model="woman"><path><AP p0="-3 0 2"/><take target="mug"/></path></actor>
    <actor id="ben" model="man"><path><AP p0="3 0 4"/><take target="book"/></path></actor>
    <actor id="cy" model="man" position="0 0 2"/><actor id="di" model="woman" position="1 0 3"/>)";

struct SeveralStudio : Director {
    explicit SeveralStudio(const std::string& body = twoWhoCarry) : Director(body) {
        QObject::connect(&editor, &Editor::notice, &window, [this](const QString& text) { said = text.toStdString(); });
    }

    /// The last is the active one.
    void select(const Names& ids) {
        UidSet chosen;
        for (const std::string& id : ids) {
            chosen.insert(uidOf(editor.scene(), id));
        }
        editor.selection().set(chosen, uidOf(editor.scene(), ids.back()));
        QApplication::processEvents();
    }

    void runAndPick(const char* command, const QString& entry) {
        run(command);
        const std::vector<TargetPick::Choice>& choices = required(editor.targetPick()).choices;
        const auto found = std::ranges::find(choices, entry, &TargetPick::Choice::label);
        REQUIRE(found != choices.end());
        editor.endPick(static_cast<std::size_t>(found - choices.begin()));
    }

    long count(const std::string& text) const { return static_cast<long>(toQt(xml()).count(toQt(text))); }

    std::string said;
};

} // namespace

TEST_CASE("Each selected person puts down or gives what they hold", "[ui][several]") {
    SeveralStudio studio;
    studio.select({"ben", "ada"});
    studio.runAndPick("putDown", "Put mug and book on table");
    CHECK(studio.count(R"(item="mug" target="table")") == 1);
    CHECK(studio.count(R"(item="book" target="table")") == 1);
    CHECK(problemsOf(studio.editor.stage()).empty());
    CHECK(studio.said.empty());
    REQUIRE(studio.history.index() == 1);
    studio.run("undo");

    studio.select({"ada", "ben"});
    studio.runAndPick("give", "Give book and mug to cy");
    CHECK(studio.count("<give ") == 2);
    CHECK_THAT(problemsOf(studio.editor.stage()), Catch::Matchers::Equals(""));
    REQUIRE(studio.history.index() == 1);
    studio.run("undo");

    // It does not matter who was selected last.
    studio.select({"ada", "cy", "di"});
    studio.runAndPick("putDown", "Put mug on the floor");
    CHECK(studio.count("<put ") == 1);
    CHECK(studio.said == "Put left out di and cy, who would hold nothing by then");
    studio.run("undo");

    studio.said.clear();
    studio.select({"ada", "cy"});
    studio.runAndPick("give", "Give mug to cy");
    CHECK(studio.count("<give ") == 1);
    CHECK(studio.said.empty());
}

TEST_CASE("Those who would greet someone all at once take turns", "[ui][several]") {
    SeveralStudio studio(R"(<actor id="host" model="man"/><actor id="a" model="woman" position="3 0 0"/>
        <actor id="b" model="man" position="-3 0 0"/><actor id="c" model="man" position="0 0 3.5"/>)");
    studio.select({"a", "b", "c"});
    studio.runAndPick("greet", "Shake hands with host");
    CHECK(studio.count("<greet ") == 3);
    CHECK(studio.count(" hit=") == 2);
    CHECK_THAT(problemsOf(studio.editor.stage()), Catch::Matchers::Equals(""));
    CHECK(studio.history.count() == 1);
}

TEST_CASE("Of several people just one takes a thing, and is named", "[ui][several]") {
    SeveralStudio studio;
    studio.select({"cy", "di"});
    studio.runAndPick("pickUp", "Take bottle");
    CHECK(studio.count(R"(<take id="take" target="bottle"/>)") == 1);
    CHECK(studio.editor.activeActor()->id() == "di");
    CHECK(studio.said == "Only one can take it, so di does");
    studio.run("undo");

    studio.select({"cy", "sofa"});
    studio.runAndPick("pickUp", "Take bottle");
    CHECK(studio.editor.activeActor()->id() == "cy");
}

TEST_CASE("Several people start seated together", "[ui][several]") {
    SeveralStudio studio;
    studio.viewport.controller().orbit = {{0, 0.5, 5}, 0.1, 0.6, 12};
    studio.select({"cy", "di"});
    studio.rightClick({0, 0.45, 6}, "Start Seated on sofa");
    CHECK(studio.count("<sit ") == 2);
    CHECK(problemsOf(studio.editor.stage()).empty());
    CHECK(studio.history.count() == 1);
}

TEST_CASE("A shot holds all the people who are selected", "[ui][several]") {
    SeveralStudio studio(R"(<actor id="a" model="woman" position="-1.2 0 0"/><actor id="b" model="man"/>
        <actor id="c" model="man" position="1.2 0 0"/><actor id="chair" model="chair" position="4 0 -2"/>)");
    const auto showsHeadsOf = [&](const Names& ids) {
        const Stage& stage = studio.editor.stage();
        const Camera camera = cameraOf(stage, required(stage.cameraAt(0)), 0, {stage.aspect, 1});
        return std::ranges::all_of(ids, [&](const std::string& id) {
            const Vec2 seen = must(camera.project(placeOf(stage, id + ":head", 0))) / camera.size;
            return std::min(seen.x, seen.y) > 0 && std::max(seen.x, seen.y) < 1;
        });
    };
    for (const char* command : {"frameWide", "frameFull", "frameMedium", "frameClose"}) {
        INFO(command);
        studio.select({"a", "b"});
        studio.run(command);
        CHECK(studio.count(R"(with="a")") == 1);
        CHECK(showsHeadsOf({"a", "b"}));
        studio.run("undo");

        studio.select({"a", "c", "chair", "b"});
        studio.run(command);
        CHECK(showsHeadsOf({"a", "b", "c"}));
        CHECK(studio.said == "A camera holds two, so it holds a and c, who are farthest apart");
        studio.run("undo");
    }
    studio.select({"a", "b", "c"});
    studio.run("frameTwo");
    CHECK(studio.said == "That shot is of two, and 3 are selected");
    CHECK(studio.count("<camera") == 0);
    studio.select({"a", "b"});
    CHECK(studio.window.commands()["frameMedium"]->text() == "Medium Shot of b and a");
    CHECK(studio.window.commands()["frameOver"]->text() == "Over-the-Shoulder Shot of b over a");
}

TEST_CASE("A clip goes to every selected actor's model, once", "[ui][several]") {
    SeveralStudio studio;
    const FilePath walk = FilePath(HITMARK_SOURCE_DIR) / "tests/data/faults/rigs/mannequin_walk.bvh";
    studio.select({"ben", "cy", "di", "sofa"});
    studio.drop(walk, Vec3(0));
    CHECK(studio.count(R"(<clip id="mannequin_walk")") == 2);
    CHECK(studio.count(R"(<play clip="mannequin_walk")") == 3);
    CHECK_FALSE(hasErrors(studio.editor.stage().diagnostics));
    REQUIRE(studio.history.index() == 1);
    studio.run("undo");

    studio.select({"ben", "cy", "di"});
    studio.run("addClip");
    CHECK(studio.count("<clip ") == 2);
    CHECK(studio.editor.selection().elements().size() == 2);
    CHECK(studio.history.index() == 1);
}

TEST_CASE("Save Pose saves that of each selected figure", "[ui][several]") {
    SeveralStudio studio;
    studio.select({"cy", "di", "sofa"});
    studio.withDialog([&] { studio.run("savePose"); }, typeAndEnter("toast"));
    CHECK(studio.count(R"(<pose id="toast_cy")") == 1);
    CHECK(studio.count(R"(<pose id="toast_di")") == 1);
    CHECK(studio.said.starts_with("Saved 2 poses"));
    CHECK(studio.history.count() == 1);
}

TEST_CASE("A mixed number says so in a word where that fits, and with a dash where not", "[ui][several]") {
    SeveralStudio studio("");
    ui::NumberField field(studio.editor, prop::fps, {});
    field.showValue(1, true, true);
    field.resize(200, 24);
    field.grab();
    CHECK(field.placeholderText() == "mixed");
    field.setFixedWidth(field.fontMetrics().horizontalAdvance("mixed"));
    field.grab();
    CHECK(field.placeholderText() == "—");
    field.showValue(1, false, false);
    CHECK(field.placeholderText() == "1");
}

} // namespace hitmark::test
