#include "base/text.h"
#include "base/unicode.h"
#include "io/export/shot_table.h"
#include "io/export/subtitles.h"
#include "support/staging.h"

namespace hitmark::test {

namespace {

ListedShot onlyShotOf(const std::string& camera) {
    const Stage stage = stageOf(R"(<actor id="a" model="man" height="1.8"/><cue id="end" time="2"/>)" + camera);
    REQUIRE(problemsOf(stage).empty());
    return listShots(stage, {0, stage.lastFrame()}).at(0);
}

} // namespace

TEST_CASE("Each shot has the words that are said in it", "[io][boards]") {
    const std::string words = "They need me back on the night shift before the press starts up";
    const Stage stage = stageOf(R"(<actor id="a" model="man"/><camera id="c"/><camera id="d"/>
        <shot camera="c"/><shot camera="d" start="2"/><say actor="a" start="0" end="4" text=")" +
                                words + "\"/>");
    const std::vector<ListedShot> shots = listShots(stage, {0, stage.lastFrame()});
    REQUIRE(shots.size() == 2);
    const std::string first = joinedByLine(shots[0].dialogue).at(0).text;
    const Utterance second = joinedByLine(shots[1].dialogue).at(0);
    CHECK(first + " " + second.text == words);
    CHECK(first.size() > 20);
    CHECK(second.text.size() > 20);
    CHECK(second.continues);
}

TEST_CASE("A shot's size is measured where no framing gives it", "[io][boards]") {
    // With a lens as long as the sensor is wide, the picture is 9/16 of the distance high.
    for (const auto& [heights, size] : {std::pair(3.0, "wide"), {1.3, "full"}, {0.6, "medium"}, {0.25, "close"}}) {
        const ListedShot shot =
            onlyShotOf(fmt::format(R"(<camera id="c" lens="36" position="0 1.5 {}"/>)", heights * 1.8 * 16 / 9));
        CHECK(shot.size == size);
        CHECK(shot.subject == "A");
    }
    CHECK(onlyShotOf(R"(<camera id="c" position="0 1 -5"/>)").size.empty());
    CHECK(onlyShotOf(R"(<camera id="c"><frame subject="a" size="close"/></camera>)").size == "close");
}

TEST_CASE("Each move of a camera gets its name", "[io][boards]") {
    const auto moveTo = [](const std::string& key, const std::string& more = "") {
        return onlyShotOf(R"(<camera id="c" shake="3"><key time="0" position="0 1 5" euler="0 0 0" lens="35"/>)"
                          R"(<key time="2" )" +
                          key + "/>" + more + "</camera>")
            .move;
    };
    CHECK(moveTo(R"(lens="35")").empty());
    CHECK(moveTo(R"(euler="0 30 0")") == "pan left");
    CHECK(moveTo(R"(euler="20 0 0")") == "tilt up");
    CHECK(moveTo(R"(position="2 1 5")") == "track right");
    CHECK(moveTo(R"(position="0 3 5")") == "crane up");
    CHECK(moveTo(R"(position="0 1 3")") == "push in");
    CHECK(moveTo(R"(position="0 1 8")") == "pull out");
    CHECK(moveTo(R"(lens="70")") == "zoom in");
    CHECK(moveTo(R"(position="-3 1 4")", R"(<look target="a"/>)") == "arc left");
    CHECK(moveTo(R"(euler="0 20 0")", R"(<key time="1" euler="0 -20 0"/>)") == "pan left, pan right");
}

TEST_CASE("A camera that keeps up with a walker tracks, and does not push in", "[io][boards]") {
    const auto moveBehind = [](double cameraGoes) {
        const Stage stage = stageOf(fmt::format(
            R"(<actor id="a" model="man"><path><AP p0="0 0 0"/><AP p0="0 0 -3" time="4"/></path></actor>
            <camera id="c"><key time="0" position="0 1 9"/><key time="4" position="0 1 {}"/></camera>)",
            9 - cameraGoes));
        return listShots(stage, {0, 96}).at(0).move;
    };
    CHECK(moveBehind(3) == "track with A");
    CHECK(moveBehind(8) == "push in");
}

TEST_CASE("A master that stays with the one who is left is listed as theirs", "[io][boards]") {
    const Stage stage = stageOf(parseScene(readFile(dataFile("late_return.xml"))));
    const std::vector<ListedShot> shots = listShots(stage, {0, stage.lastFrame()});
    CHECK(shots.front().subject == "Mara");
    CHECK(shots.back().camera == shots.front().camera);
    CHECK(shots.back().subject == "Jon");
}

TEST_CASE("Each word is listed in one shot, and a range keeps the shots' numbers", "[io][boards]") {
    const Stage stage = stageOf(R"(<actor id="a" name="Dr Lee" model="man"/><camera id="c" position="0 1 5"/>
        <say actor="a" voice="none" start="0" end="8" text="The first half of this line goes on for a good long while. The second half of this line goes on for just as long."/>
        <shot camera="c"/><shot camera="c" start="4" note="Turn"/>)");
    const std::vector<ListedShot> shots = listShots(stage, {0, stage.lastFrame()});
    REQUIRE(shots.size() == 2);
    CHECK(dialogueTextOf(shots[0], "|") == "Dr Lee: The first half of this line goes on for a good long while.");
    CHECK(dialogueTextOf(shots[1], "|") == "Dr Lee (cont'd): The second half of this line goes on for just as long.");
    const ListedShot late = listShots(stage, {120, 143}).at(0);
    CHECK(late.number == 2);
    CHECK(late.note == "Turn");
    CHECK(late.start == 5);
    CHECK(late.length == 1);
}

TEST_CASE("Subtitles keep every word and all of the time, in two rows that fit", "[io][boards]") {
    const std::array<std::string, 10> words{"a ", "word ",    "stop. ", "so, ", "好",
                                            "。", "é\u0301 ", "\n\n",   "Mr. ", std::string(100, 'x')};
    Random random(7);
    for (int trial = 0; trial < 200; ++trial) {
        SpokenLine line{.text = "Go ", .start = 2, .end = 9};
        for (std::size_t count = random.below(60); count > 0; --count) {
            line.text += random.pick(words);
        }
        std::string shown;
        double reached = line.start;
        for (const Subtitle& subtitle : subtitlesOf(line)) {
            REQUIRE(subtitle.rows.size() <= 2);
            REQUIRE(subtitle.start == std::exchange(reached, subtitle.end));
            for (const std::string& row : subtitle.rows) {
                REQUIRE((!row.empty() && columnsOf(row) <= 42));
                shown += row;
            }
        }
        CHECK(reached == line.end);
        CHECK(replaceAll(shown, " ", "") == replaceAll(replaceAll(line.text, " ", ""), "\n", ""));
    }
    CHECK(subtitlesOf({.text = "I wrote my name on it. Then you went and ate the thing."}).at(0).rows ==
          Names{"I wrote my name on it.", "Then you went and ate the thing."});
    CHECK(subtitlesOf({.text = " \n"}).empty());
}

TEST_CASE("Subtitles break after punctuation, or before a conjunction or a preposition", "[io][boards]") {
    const auto brokenUp = [](const std::string& text) {
        Names subtitles;
        for (const Subtitle& subtitle : subtitlesOf({.text = text})) {
            subtitles.push_back(subtitle.rows.front() + (subtitle.rows.size() > 1 ? " / " + subtitle.rows.back() : ""));
        }
        return subtitles;
    };
    CHECK(
        std::ranges::count(brokenUp("Out. I walked down to the river and back, twice, because I could not stand to sit "
                                    "here and listen to that clock any longer. Does it matter?"),
                           "because I could not stand to sit here / and listen to that clock any longer.") == 1);
    CHECK(brokenUp("She left the spare key for you under the blue flowerpot.") ==
          Names{"She left the spare key for you / under the blue flowerpot."});
    CHECK(brokenUp("We can stay here tonight but we must be gone by dawn.") ==
          Names{"We can stay here tonight / but we must be gone by dawn."});
    CHECK(brokenUp("If you see him again, tell him that the boat has gone.") ==
          Names{"If you see him again, / tell him that the boat has gone."});
}

} // namespace hitmark::test
