#include "edit/staged_coverage.h"
#include "support/body_measures.h"
#include "support/camera_view.h"
#include "support/editing.h"

namespace hitmark::test {

namespace {

/// A talk at a table that stands anywhere and any way round, covered.
void coverKitchen(Editor& editor, std::uint64_t seed) {
    Random random(seed);
    const double x = random.between(-1, 0.5);
    const double z = random.between(-0.6, 0.6);
    const double turn = random.between(-180, 180);
    editor.document().open(
        OpenedScene::from(sceneOf(fmt::format(
                              R"(<wall points="-3.2 0 -2.8; 3.3 0 -2.8; 3.3 0 2.8; -3.2 0 2.8" closed="true">
            <door id="door" position="3.3 0 1.3"/><window position="-0.7 0 -2.8"/></wall>
        <actor id="table" model="table" position="{:.2f} 0 {:.2f}" euler="0 {:.0f} 0"/>
        <actor id="chair" model="chair" parent="table" position="0 0 -0.8"/>
        <actor id="shelf" model="shelf" position="2 0 -2.55"/><actor id="lamp" model="lamp" position="-2.8 0 -2.4"/>
        <actor id="ada" model="woman"><path><sit target="chair" until="bye.end"/><AP p0="5.3 0 0.3"/></path></actor>
        <actor id="ben" model="man"><path><AP id="out" p0="5 0 1.4"/><open target="door"/>
            <AP id="in" at="table" p0="1.25 0 0"/></path></actor>
        <say actor="ben" text="You are still up." start="ben.in"/><say id="reply" actor="ada" text="I made you tea."/>
        <say actor="ben" text="The train was late."/><say id="bye" actor="ada" text="It always is."/>)",
                              x, z, turn)),
                          {}));
    editor.apply("Cover", required(coverAsStaged(editor.snapshot())));
}

/// In the middle of each shot.
std::vector<Vec3> placesOfCut(const Stage& stage) {
    std::vector<Vec3> places;
    for (std::size_t i = 0; i < stage.shots.size(); ++i) {
        const double end = i + 1 < stage.shots.size() ? stage.shots[i + 1].start : stage.duration;
        places.push_back(placeOf(stage, stage.actors[stage.shots[i].camera].id, (stage.shots[i].start + end) / 2));
    }
    return places;
}

int countMoved(const std::vector<Vec3>& before, const Stage& stage) {
    const std::vector<Vec3> after = placesOfCut(stage);
    int moved = 0;
    for (std::size_t i = 0; i < before.size(); ++i) {
        moved += glm::distance(before[i], after.at(i)) > 0.3 ? 1 : 0;
    }
    return moved;
}

Vec3 placeOfMaster(const std::string& kept, const std::string& more = "") {
    return placeOf(stageOf(fmt::format(R"({}{}<camera id="c" lens="30"><frame subject="ada" size="wide" {}/></camera>)",
                                       talkers, more, kept)),
                   "c", 0);
}

} // namespace

TEST_CASE("Notes on timing leave the cameras where they were", "[editor][framing]") {
    Desk desk;
    const char* trials = std::getenv("HITMARK_TRIALS");
    int shots = 0;
    int moved = 0;
    int movedUnkept = 0;
    for (std::uint64_t seed = 1; seed <= (trials ? std::stoull(trials) : 4); ++seed) {
        coverKitchen(desk.editor, seed);
        const std::string covered = desk.xml();
        const std::vector<Vec3> before = placesOfCut(desk.editor.stage());
        const Scene scene = desk.editor.scene();
        for (const Scene& noted :
             {withAttribute(scene, "out", "hold", "3.3"),
              withAttribute(scene, "reply", "text", "I made you tea, and sat here for two hours as it went cold.")}) {
            desk.editor.apply("Note", noted);
            shots += static_cast<int>(before.size());
            moved += countMoved(before, desk.editor.stage());
            movedUnkept += countMoved(before, stageOf(noted));
            // The file alone gives the same pictures.
            CHECK(countMoved(placesOfCut(desk.editor.stage()), stageOf(parseScene(desk.xml()))) == 0);
            desk.editor.document().history().undo();
            CHECK(desk.xml() == covered);
        }
    }
    reportFigure("shots", shots);
    reportFigure("shots that move", moved);
    reportFigure("shots that move without being kept", movedUnkept);
    CHECK(movedUnkept > 0);
    CHECK(moved * 100 <= shots);
}

TEST_CASE("An edit of a camera itself, or one that moves its subject, keeps no place", "[editor][framing]") {
    Desk desk(talkers + R"(<camera id="c" lens="30"><frame subject="ada" size="full"/></camera><shot camera="c"/>)");
    desk.editor.apply("Lens", withAttribute(desk.editor.scene(), "c", "lens", "32"));
    desk.editor.apply("Move", withAttribute(desk.editor.scene(), "ada", "position", "-0.4 0 0"));
    CHECK(!contains(desk.xml(), "kept"));
}

TEST_CASE("A kept place is dropped when its subject is moved", "[editor][framing]") {
    Desk desk(talkers +
              R"(<camera id="c"><frame subject="ada" size="close" kept="1 1.5 0.6"/></camera><shot camera="c"/>)");
    desk.editor.apply("Nudge", withAttribute(desk.editor.scene(), "ben", "position", "1.32 0 0"));
    CHECK(contains(desk.xml(), "kept"));
    desk.editor.apply("Move", withAttribute(desk.editor.scene(), "ada", "position", "-0.5 0 0"));
    CHECK(!contains(desk.xml(), "kept"));
}

TEST_CASE("A kept place holds until it is blocked, or is the wrong distance for the shot", "[editor][framing]") {
    const Vec3 best = placeOfMaster("");
    const Vec3 other(best.x, best.y, -best.z);
    const std::string kept = fmt::format(R"(kept="{} {} {}")", other.x, other.y, other.z);
    CHECK(glm::distance(placeOfMaster(kept), other) < 1e-6);
    const std::string screen =
        fmt::format(R"(<wall points="{0} 0 {1}; {2} 0 {1}"/>)", other.x - 1.5, 0.8 * other.z, other.x + 1.5);
    CHECK(glm::distance(placeOfMaster(kept, screen), other) > 1);
    CHECK(placeOfMaster(fmt::format(R"(kept="{} {} {}")", other.x, other.y, 3 * other.z)) == best);
}

} // namespace hitmark::test
