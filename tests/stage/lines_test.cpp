#include "stage/features/say/say.h"
#include "support/talking.h"

#include <set>

namespace hitmark::test {

namespace {

bool hasProblemCoded(const Stage& stage, const std::string& code) {
    return std::ranges::count(stage.diagnostics, code, &Diagnostic::code) > 0;
}

/// In hertz: the median over its loud stretches, by autocorrelation.
double pitchOfVoice(const SoundFile& sound) {
    const SoundFile::Samples& samples = sound.heard();
    const auto window = static_cast<std::size_t>(0.04 * sound.rate);
    std::vector<double> found;
    for (std::size_t at = 0; at + 2 * window < samples.size(); at += 2 * window) {
        const auto likeness = [&](std::size_t lag) {
            double sum = 0;
            for (std::size_t i = at; i < at + window; ++i) {
                sum += static_cast<double>(samples[i][0]) * samples[i + lag][0];
            }
            return sum;
        };
        std::pair<double, std::size_t> best;
        for (auto lag = static_cast<std::size_t>(sound.rate / 400); lag < window / 3; ++lag) {
            best = std::max(best,
                            {likeness(lag) * (1 - 0.3 * static_cast<double>(lag) / static_cast<double>(window)), lag});
        }
        if (best.first > 0.5 * likeness(0) && likeness(0) > 4e6 * static_cast<double>(window)) {
            found.push_back(sound.rate / static_cast<double>(best.second));
        }
    }
    std::ranges::sort(found);
    return found.at(found.size() / 2);
}

} // namespace

TEST_CASE("A line lasts as long as its sound, and the next follows after a beat", "[stage][dialogue]") {
    const Stage stage = stageOf(jonAndMara + R"(<cue id="go" time="2"/>
        <say id="a" actor="jon" text="Where were you?" start="go+0.5" gain="0.5"/>
        <say id="b" actor="mara" text="Out. Does it matter?"/>
        <say actor="mara" text="It used to." voice="none"/>
        <cue id="after" time="b.end+1"/>
        <actor id="kid" model="child" position="0 0 4"><path><AP p0="0 0 0" until="a.end"/><AP p0="2 0 0"/></path></actor>)");
    REQUIRE(problemsOf(stage).empty());
    const std::vector<SpokenLine> lines = linesOf(stage);
    REQUIRE(lines.size() == 3);
    REQUIRE(stage.sounds.size() == 2);
    CHECK(lines[0].start == 2.5);
    CHECK(stage.sounds[0].start == 2.5);
    CHECK(stage.sounds[0].gain == 0.5);
    CHECK(lines[0].end == Approx(2.5 + stage.sounds[0].file->duration()));
    CHECK(lines[1].start == Approx(lines[0].end + 0.4));
    CHECK(stage.cues.at("after") == Approx(lines[1].end + 1));
    CHECK(stage.actors[2].path->timeAt(0, MarkMoment::Departure) == Approx(lines[0].end));
    CHECK(lines[0].listener == 1);
    CHECK(lines[2].listener == 0);
    CHECK(stage.duration > lines[2].end);
}

TEST_CASE("The line after two that are spoken at once waits for both", "[stage][dialogue]") {
    const Stage stage =
        stageOf(jonAndMara + R"(<say id="a" actor="jon" text="I was only going to say that it is late."/>
        <say id="b" actor="mara" text="No." start="a"/><say id="c" actor="mara" text="Sorry."/>)");
    CHECK(timeOf(stage, "c") == Approx(timeOf(stage, "a.end") + 0.4));
}

TEST_CASE("An end hurries a scratch voice and cuts off a recording", "[stage][dialogue]") {
    const TempFolder folder;
    folder.write("take.wav", wavOf(3, [](double time) { return 0.5 * std::sin(4000 * time); }));
    const auto staged = [&](const std::string& attributes) {
        return stageOf(jonAndMara + R"(<say id="a" actor="jon" start="1" text="I have been waiting here all night." )" +
                           attributes + "/>",
                       folder.path());
    };
    const double natural = timeOf(staged(""), "a.end") - 1;
    const Stage hurried = staged(fmt::format(R"(end="a+{}")", 0.75 * natural));
    CHECK(problemsOf(hurried).empty());
    CHECK(hurried.sounds[0].file->duration() <= 0.75 * natural);
    CHECK(hurried.sounds[0].file->duration() > 0.68 * natural);
    CHECK(hasProblemCoded(staged(R"(end="1.3")"), "cut-line"));
    CHECK(hasProblemCoded(staged(R"(end="0.5")"), "bad-value"));
    CHECK(timeOf(staged(R"(file="take.wav")"), "a.end") == Approx(4));
    CHECK(staged(R"(file="take.wav" end="2")").sounds[0].file->duration() == Approx(1));
    CHECK(timeOf(staged(R"(voice="none")"), "a.end") == Approx(1 + natural));

    const Stage missing = staged(R"(file="lost.wav")");
    CHECK(hasProblemCoded(missing, "bad-sound"));
    CHECK(timeOf(missing, "a.end") == Approx(1 + natural));
}

TEST_CASE("Faults in lines are named", "[stage][dialogue]") {
    const auto problems = [](const std::string& lines) { return problemsOf(stageOf(jonAndMara + lines)); };
    CHECK(contains(problems(R"(<say actor="john" text="Hi"/>)"), "there is no actor 'john'; did you mean 'jon'?"));
    CHECK(contains(problems(R"(<say actor="jon" to="maria" text="Hi"/>)"), "did you mean 'mara'?"));
    CHECK(contains(problems(R"(<say id="a" actor="jon" start="b.end"/><say id="b" actor="mara"/>)"),
                   "circular time: a -> b.end -> b -> a"));
    CHECK(
        contains(problems(R"(<say id="line1" actor="jon"/><cue id="c" time="line1.leave"/>)"), "line1 and line1.end"));
    CHECK(contains(problems(R"(<say id="line1" actor="jon"/><cue id="c" time="lin1.end"/>)"), "did you mean 'line1'?"));
    CHECK(contains(problems(R"(<say actor="jon" start="1"/><say actor="jon" start="1.5"/>)"),
                   "before finishing another"));
    const Stage waiting = stageOf(R"(<say id="a" actor="jon" text="Go." start="jon.there"/>
        <actor id="jon" model="man"><path><AP p0="0 0 0" until="a.end"/><AP id="there" p0="3 0 0"/></path></actor>)");
    CHECK(hasProblemCoded(waiting, "circular-time"));
}

TEST_CASE("A man who is added at the end leaves the voice of an earlier figure as it was", "[stage][dialogue]") {
    const std::string talk =
        R"(<actor id="a" model="mannequin"/><say id="l" actor="a" text="We are all on our own now."/>)";
    CHECK(timeOf(stageOf(talk + R"(<actor id="b" model="man" position="2 0 0"/>)"), "l.end") ==
          timeOf(stageOf(talk), "l.end"));
}

TEST_CASE("Each character has a voice that fits, and keeps it", "[stage][dialogue]") {
    std::string cast;
    std::string lines;
    const auto add = [&](const std::string& id, const char* model) {
        cast += fmt::format(R"(<actor id="{}" model="{}"/>)", id, model);
        lines = fmt::format(R"(<say id="of_{0}" actor="{0}" text="We are all on our own now."/>)", id) + lines;
    };
    add("a", "man");
    add("b", "woman");
    add("c", "child");
    const Stage few = stageOf(cast + lines);
    const double child = pitchOfVoice(*few.sounds[0].file);
    const double woman = pitchOfVoice(*few.sounds[1].file);
    const double man = pitchOfVoice(*few.sounds[2].file);
    CHECK(man == Approx(110).margin(30));
    CHECK(woman == Approx(190).margin(35));
    CHECK(child == Approx(275).margin(45));

    for (int i = 0; i < 8; ++i) {
        add(fmt::format("extra{}", i), "man");
    }
    const Stage many = stageOf(cast + lines);
    CHECK(many.sounds.back().file->heard() == few.sounds.back().file->heard());
    std::set<std::pair<double, std::vector<std::array<std::int16_t, 2>>>> heard;
    for (const Sound& sound : many.sounds) {
        heard.emplace(sound.file->rate, sound.file->heard());
    }
    CHECK(heard.size() == 11);
}

TEST_CASE("Any text gets a sensible length", "[stage][dialogue]") {
    const auto spoken = [](const std::string& text) {
        return stageOf(jonAndMara + R"(<say id="a" actor="jon" start="0" text=")" + text + R"("/>)");
    };
    for (const char* text :
         {"", "…", "😀🎉", "?!", "(sighs)", "どこにいたの？", "Где ты была?", "أين كنت؟", "Café déjà vu"}) {
        CAPTURE(text);
        CHECK(timeOf(spoken(text), "a.end") == Approx(1.1).margin(0.6));
        CHECK_FALSE(hasErrors(spoken(text).diagnostics));
    }
    CHECK(spoken("“Café” (aside)").sounds[0].file->heard() == spoken("Cafe").sounds[0].file->heard());
    CHECK(hasProblemCoded(spoken("どこにいたの？"), "silent-line"));

    std::string speech;
    for (int i = 0; i < 1000; ++i) {
        speech += "This is a sentence of exactly eight words. ";
    }
    const double wordsPerMinute = 8000 * 60 / timeOf(spoken(speech), "a.end");
    CHECK(wordsPerMinute == Approx(160).margin(40));

    Random random(18);
    for (int trial = 0; trial < 40; ++trial) {
        std::string text;
        while (text.size() < 10) {
            text += random.pick(
                std::array{"a", "B", "7", "0", " ", ".", ",", "-", "'", "$", "%", ":", "(", ")", "é", "x", "?"});
        }
        CAPTURE(text);
        CHECK(timeOf(spoken(text), "a.end") == Approx(5).margin(4.9));
    }
}

TEST_CASE("A long script that a mark waits for is timed", "[stage][dialogue]") {
    std::string body =
        R"(<actor id="a"><path><AP p0="0 0 0" until="last.end"/><AP p0="1 0 0"/></path></actor><actor id="b"/>)";
    for (int i = 0; i < 3000; ++i) {
        body += i % 2 == 0 ? R"(<say actor="a"/>)" : R"(<say actor="b"/>)";
    }
    const Stage stage = stageOf(body + R"(<say id="last" actor="a"/>)");
    CHECK(problemsOf(stage).empty());
    CHECK(stage.actors[0].path->timeAt(0, MarkMoment::Departure) == Approx(3001 * 1.4));
}

} // namespace hitmark::test
