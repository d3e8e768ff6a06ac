#include "edit/element_edits.h"
#include "scene/counterparts.h"
#include "scene/takes.h"
#include "stage/features/shot/schema.h"
#include "support/studio.h"

namespace hitmark::test {

namespace {

struct CuttingRoom : Studio {
    CuttingRoom()
        : Studio(R"(<actor id="mara" model="woman"><path><AP id="go" p0="0 0 0"/><AP id="m1" p0="9 0 0"/></path></actor>
        <actor id="jon" model="man" position="0 0 3"/><cue id="bell" time="9"/><cue id="end" time="20"/>
        <camera id="a" position="0 1 9"/><camera id="b" position="1 1 9"/><camera id="c" position="2 1 9"/>
        <shot camera="a"/><shot camera="b" start="bell"/><shot camera="c" start="12"/>)") {}

    Uid uid(const std::string& id) const { return uidOf(editor.scene(), id); }
    Uid shot(std::size_t index) const { return uidsOf(editor.scene(), kinds::shot).at(index); }

    std::string cameras() const {
        std::string all;
        for (const Element* each : editor.scene().all(kinds::shot)) {
            all += each->value(prop::shotCamera).actor + " ";
        }
        return all;
    }

    bool warns() const { return contains(problemsOf(editor.stage()), "but is written after it"); }
};

} // namespace

TEST_CASE("The playhead keeps a typed tie until it moves or plays", "[ui][order]") {
    CuttingRoom room;
    room.goTo("mara.m1-3");
    room.editor.selection().select(room.uid("jon"));
    room.run("frameMedium");
    CHECK(contains(room.xml(), R"(<shot camera="jon_medium" start="mara.m1-3"/>)"));
    CHECK(room.cameras() == "a jon_medium b c ");
    CHECK(room.history.count() == 1);
    room.run("addCue");
    CHECK(contains(room.xml(), R"(time="mara.m1-3")"));
    room.history.setIndex(0);

    for (const bool plays : {false, true}) {
        room.goTo("mara.m1-3");
        Playback& playback = room.editor.playback();
        if (plays) {
            playback.play(1);
            playback.play(0);
        } else {
            playback.seek(1);
            playback.seek(room.when("mara.m1-3"));
        }
        room.run("addCue");
        CHECK_FALSE(contains(room.xml(), "mara.m1-3"));
    }
}

TEST_CASE("A shot that is typed, dragged or pasted elsewhere goes to its place in the file", "[ui][order]") {
    CuttingRoom room;
    const std::string before = room.xml();
    room.editor.selection().select(room.shot(2));
    room.type("start", "4");
    CHECK(room.cameras() == "a c b ");
    room.drag(room.find<ui::TimelineView>(), room.rowPixel("Shots", 6), room.rowPixel("Shots", 16));
    CHECK(room.cameras() == "a b c ");
    room.run("copy");
    room.editor.playback().seek(2);
    room.run("paste");
    CHECK(room.cameras() == "a c b c ");
    CHECK_FALSE(room.warns());
    REQUIRE(room.history.count() == 3);
    room.history.setIndex(0);
    CHECK(room.xml() == before);
}

TEST_CASE("A note leaves the shots as they are written, and so does all else until the order is kept", "[ui][order]") {
    CuttingRoom room;
    room.editor.selection().select(room.uid("bell"));
    room.type("time", "15");
    CHECK(room.warns());
    room.type("id", "gong");
    REQUIRE(contains(room.xml(), R"(start="gong")"));
    room.editor.playback().seek(3);
    room.editor.selection().select(room.uid("jon"));
    room.run("frameMedium");
    CHECK(room.cameras() == "a jon_medium b c ");

    // Each take keeps its own order.
    room.run("newTake");
    REQUIRE(room.warns());
    room.editor.selection().select(room.shot(2));
    room.type("start", "gong+1");
    CHECK(room.cameras() == "a jon_medium c b ");
    room.editor.apply("Switch Take", withUidsOf(required(openTake(room.editor.scene(), 0)), room.editor.scene()));
    REQUIRE(room.warns());

    room.editor.apply("Fix", applyFix(room.editor.scene(), must(room.editor.stage().diagnostics.at(0).fix)));
    CHECK(room.cameras() == "a jon_medium c b ");
    CHECK_FALSE(room.warns());
}

} // namespace hitmark::test
