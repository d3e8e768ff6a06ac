#include "edit/screenplay/script_import.h"
#include "io/import/fountain/fountain.h"
#include "stage/features/environment/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/say/say.h"
#include "stage/features/shot/schema.h"
#include "stage/review/review.h"
#include "support/workbench.h"

namespace hitmark::test {

namespace {

Scene importedScene(const std::string& script, std::string_view number = "", const Scene& into = {}, double after = 0) {
    const Screenplay play = parseFountain(script);
    const Result<ImportedScript> imported = importScriptScene(into, play, findScriptScene(play, number).value(), after);
    INFO(reasonOf(imported));
    REQUIRE(imported);
    return imported->edit.scene;
}

/// "ben>ada ada>ben "
std::string whoSpeaksToWhom(const Scene& scene) {
    std::string all;
    for (const ElementPtr& thing : scene.things()) {
        if (const std::string* speaker = thing->text("actor")) {
            all += *speaker + ">" + (thing->text("to") ? *thing->text("to") : "") + " ";
        }
    }
    return all;
}

} // namespace

TEST_CASE("Two characters stand face to face, and stay so when one is moved", "[edit][fountain]") {
    Scene scene = importedScene(readFile(dataFile("kitchen.fountain")));
    CHECK(warningsOf(scene, stageOf(scene)).empty());
    CHECK(whoSpeaksToWhom(scene) == "ben>ada ada>ben ben>ada ada>ben ");
    CHECK(scene.withId(kinds::actor, "ada")->value(prop::model) == "woman");
    CHECK(scene.first(kinds::shot)->value(prop::shotNote) == "Ada stands at the table. Ben comes in.");
    CHECK(linesOf(stageOf(scene)).back().text == "You wrote it on the shell.");
    CHECK(glm::distance(placeOf(stageOf(scene), "ada", 2), placeOf(stageOf(scene), "ben", 2)) == Approx(1.2));

    const Uid mark = scene.withId(kinds::actor, "ada")->first(kinds::path)->first(kinds::mark)->uid;
    const Stage moved = stageOf(scene.update(mark, [](Element& each) { each.set(prop::p0, {-0.2, 0, 1.3}); }));
    for (const auto& [one, other] : {std::pair("ada", "ben"), {"ben", "ada"}}) {
        const Transform frame = frameAt(moved, one, 2);
        CHECK(angleBetween(frame.rotation * unitZ, placeOf(moved, other, 2) - frame.position) < 0.01);
    }
}

TEST_CASE("Man, woman and child are guessed from the script", "[edit][fountain]") {
    const std::vector<std::array<std::string, 3>> cases{
        {"", "MRS. HOLT", "woman"},
        {"", "BEN'S MOTHER", "woman"},
        {"", "JOSHUA", "man"},
        {"", "LITTLE GIRL", "child"},
        {"", "DELIVERY BOY", "man"},
        {"", "МАША", "woman"},
        {"SAM enters. She shuts the door.", "SAM", "woman"},
        {"SAM enters. He sees Kate. She waves. She sits.", "SAM", "man"},
        {"SAM HOLT (8) hides.", "SAM", "child"},
        {"SAM, a tired woman of 40, sits.", "SAM", "woman"},
        {"KATE, three drinks in, sits.", "KATE", "woman"},
    };
    for (const auto& [action, name, model] : cases) {
        INFO(action << " " << name);
        const Scene scene =
            importedScene(fmt::format("EXT. BEACH\n\n{}\n\n{}\nHi.\n\nEXT. SEA\n\nKATE\nBye.\n", action, name));
        CHECK(scene.first(kinds::actor)->value(prop::model) == model);
    }
}

TEST_CASE("A heading gives the light, and a later one keeps what it does not say", "[edit][fountain]") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"INT. NIGHT CLUB - DAY", "interior"}, {"EXT. PIER - LATER", "day"},  {"EXT. MOOR - FOG", "overcast"},
        {"EXT. PARK - SUNSET", "dusk"},        {"INT. HALL, NIGHT", "night"}, {".MOMENTS LATER", "night"}};
    std::string script;
    for (const auto& each : cases) {
        script += each.first + "\n\nBEN\nHi.\n\n";
    }
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const Scene scene = importedScene(script, std::to_string(i + 1));
        CHECK(scene.first(kinds::environment)->value(prop::preset) == cases[i].second);
        CHECK((uidOf(scene, "room") != 0) == (i == 0 || i > 3));
    }
}

TEST_CASE("Lines find their listeners, and a voice has no body or camera", "[edit][fountain]") {
    const Scene scene =
        importedScene("EXT. BEACH\n\nANN\nOne.\n\nBO\n(to Cy)\nTwo.\n\nMUM (V.O.)\nThree.\n\nIt rains.\n\n"
                      "CY\nFour, Ann.\n\nBO ^\nFour as well, and at much greater length.\n\nANN & CY\nFive.\n\n"
                      "They go.\n");
    CHECK(whoSpeaksToWhom(scene) == "ann>bo bo>cy mum> cy>ann bo>cy ann>bo cy>ann ");
    CHECK(scene.withId(kinds::actor, "mum")->value(prop::opacity) == 0);
    CHECK_FALSE(contains(writeScene(scene), "subject=\"mum\""));
    const Stage stage = stageOf(scene);
    CHECK(timeOf(stage, "line5") == timeOf(stage, "line4"));
    CHECK(timeOf(stage, "line6") > timeOf(stage, "line5.end"));
    CHECK(stage.shotAt(timeOf(stage, "line4"))->note == "It rains.");
    CHECK(stage.shots.back().note == "They go.");
}

TEST_CASE("A scene is chosen by the script's own number, or else by its count", "[edit][fountain]") {
    const Screenplay play = parseFountain("INT. A #10#\n\nDust.\n\nINT. B #1#\n\nBEN\nHi.\n\nINT. C #12a#\n\nRain.\n");
    CHECK(findScriptScene(play, "") == 1U);
    CHECK(findScriptScene(play, "1") == 1U);
    CHECK(findScriptScene(play, "12A") == 2U);
    CHECK(findScriptScene(play, "3") == 2U);
    CHECK(reasonOf(findScriptScene(play, "4")) == "there is no scene '4'; the script has 3 scenes, counted from 1");
    CHECK(reasonOf(importScriptScene({}, play, 2)) == "scene 12a (INT. C) has no dialogue; scene 1 (INT. B) has some");
}

TEST_CASE("A second import keeps the scene's cast and cut, and comes after them", "[edit][fountain]") {
    const Scene first = importedScene(readFile(dataFile("kitchen.fountain")));
    const Stage before = stageOf(first);
    const Scene both = importedScene("INT. HALL\n\nADA\nAnd milk.\n\nDOOR\nMe?\n", "", first, before.duration);
    const Stage stage = stageOf(both);
    CHECK(problemsOf(stage).empty());
    CHECK(whoSpeaksToWhom(both).ends_with("ada>door2 door2>ada "));
    CHECK(timeOf(stage, "line5") > before.duration);
    for (const Shot& shot : before.shots) {
        CHECK(stage.shotAt(shot.start)->element == shot.element);
    }
    CHECK(glm::distance(placeOf(stage, "door2", 0), placeOf(stage, "ada", 0)) > 1);
}

TEST_CASE("Any cast in any place imports with no warning, and survives a save", "[edit][fountain]") {
    const std::array places{"INT. KITCHEN - NIGHT", "INT. BEDROOM -- DAY", "EXT. STREET", "EXT. FOREST - DUSK"};
    const std::array names{"ANN", "DOOR", "LINE1", "MASTER", "@李雷", "BOY", "@3", "DR. O'HARA", "ZOË"};
    const std::array words{"Yes.", "<b> & \"so\"", "Да.", "...", "Why not?"};
    Random random(18);
    for (std::size_t trial = 0; trial < 8; ++trial) {
        std::string script = std::string(places[trial % places.size()]) + "\n\n";
        const std::size_t first = random.below(names.size());
        for (std::size_t line = 0; line < 5; ++line) {
            script +=
                fmt::format("{}{}\n{}\n\n{}", names[(first + random.below(1 + trial)) % names.size()],
                            random.chance(0.15) ? " ^" : "", random.pick(words), random.chance(0.3) ? "Go.\n\n" : "");
        }
        INFO(script);
        const Scene scene = parseScene(writeScene(importedScene(script)));
        CHECK_THAT(warningsOf(scene, stageOf(scene)), Catch::Matchers::Equals(""));
        CHECK(linesOf(stageOf(scene)).size() == 5);
    }
}

} // namespace hitmark::test
