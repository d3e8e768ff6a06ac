#include "base/result.h"
#include "base/text.h"
#include "io/import/fountain/fountain.h"
#include "io/import/fountain/fountain_text.h"
#include "support/testing.h"

namespace hitmark::test {

namespace {

/// Each scene and passage on a line: `2A|INT. X`, `BEN (V.O.)^[soft]: words`, or action.
std::string outlineOf(std::string_view script) {
    std::string outline;
    for (const ScriptScene& scene : parseFountain(script).scenes) {
        outline += scene.label() + "|" + scene.heading + "\n";
        for (const Passage& passage : scene.passages) {
            const std::string cue =
                passage.character + passage.extension + (passage.isDual ? "^" : "") + "[" + passage.directions + "]: ";
            outline += (passage.isSpeech() ? cue : "") + passage.text + "\n";
        }
    }
    return outline;
}

} // namespace

TEST_CASE("Fountain's headings are found, forced and numbered", "[io][fountain]") {
    CHECK(
        outlineOf("INT. A - DAY\n\next b #2A#\n\nI/E. CAR\n\nINT./EXT. D\n\n.ROOF #I-1.#\n\nEST. TOWN\nIt snows.\n") ==
        "1|INT. A - DAY\n2A|ext b\n3|I/E. CAR\n4|INT./EXT. D\nI-1.|ROOF\n6|EST. TOWN\nIt snows.\n");
    CHECK(outlineOf("INT. A\n\n...and so on.\n\nINTO THE DARK\n\n!INT. NOT ONE\n\nEstate agents.\n") ==
          "1|INT. A\n...and so on.\nINTO THE DARK\nINT. NOT ONE\nEstate agents.\n");
}

TEST_CASE("Fountain's speeches keep only their words", "[io][fountain]") {
    CHECK(
        outlineOf("INT. A\n\n\t\tBEN (V.O.) (cont'd)\n\t(soft,\n\tand slow)\nOne.\n(beat)\nTwo (or so).\n  \nThree.\n\n"
                  "@McCoy ^\n~La la\n\nÉMILE\n(a) or (b)\n\nМАША\nДа.\n\n@李雷\n你好\n\nR2\nBeep.\n\nADA\n(nods)\n") ==
        "1|INT. A\nBEN(V.O.) (cont'd)[(soft, and slow) (beat)]: One. Two (or so). Three.\nMcCoy^[]: La la\n"
        "ÉMILE[]: (a) or (b)\nМАША[]: Да.\n李雷[]: 你好\nR2[]: Beep.\nADA (nods)\n");
    // None of these is a speech.
    CHECK(outlineOf("INT. A\n\n23\nNo.\n\nBen\nNo.\n\n!BANG\nNo.\n\nALONE\n\nSo\nBEN\nNo.\n") ==
          "1|INT. A\n23 No.\nBen No.\nBANG No.\nALONE\nSo BEN No.\n");
    // Two stray spaces on an empty line do not swallow the next speech.
    CHECK(outlineOf("A\nOne.\n  \nB\nTwo.\n") == "1|\nA[]: One.\nB[]: Two.\n");
}

TEST_CASE("What Fountain does not print is not staged", "[io][fountain]") {
    const std::string script = "Title:\n   _**THE**_\n   END\nAuthor: A: B\n\nFADE IN:\n\n# Act\n= Plan\nINT. A\n\n"
                               "Go[[why?\n  \nso]] on.\n\nBEN\n[[louder]]\nHi /* no */there.\n\nCUT TO:\n/*\nINT. B\n\n"
                               "ADA\nCut.\n*/\nINT. C\n\n> Burn.\n\n===\n\n> THE END <\n";
    CHECK(outlineOf(script) == "1|INT. A\nGo on.\nBEN[]: Hi there.\n2|INT. C\nTHE END\n");
    const Screenplay play = parseFountain(script);
    CHECK(play.title == "THE END");
    CHECK(play.scenes[1].line == 27);
    CHECK(play.warnings.empty());

    const Screenplay open = parseFountain("INT. A\n\nA [[b\n\nc]] /* d\n");
    CHECK(open.scenes[0].passages[1].text == "c]] /* d");
    REQUIRE(open.warnings.size() == 2);
    CHECK(open.warnings[0].line == 3);
    CHECK(open.warnings[1].line == 5);
}

TEST_CASE("Only the marks of emphasis that pair up are dropped", "[io][fountain]") {
    CHECK(withoutEmphasis("*a* **b** ***c*** _d *e* f_") == "a b c d e f");
    CHECK(withoutEmphasis(R"(key **\*12\***)") == "key *12*");
    for (const char* plain : {"call *69 or *23, then", "2 * 3 * 4", "my_file_name", "f***ing", R"(C:\temp)"}) {
        CHECK(withoutEmphasis(plain) == plain);
    }
}

TEST_CASE("A screenplay reads the same however it was saved", "[io][fountain]") {
    const std::string script = "INT. CAFÉ\n\nZOË\nOlé.\n";
    const std::string latin = "INT. CAF\xc9\n\nZO\xcb\nOl\xe9.\n";
    std::string wide = "\xff\xfe";
    for (const char c : latin) {
        wide += {c, '\0'};
    }
    for (const std::string& saved : {script, "\xef\xbb\xbf" + script, replaceAll(script, "\n", "\r\n"),
                                     replaceAll(script, "\n", "\r"), latin, wide, wide.substr(2)}) {
        CHECK(outlineOf(saved) == "1|INT. CAFÉ\nZOË[]: Olé.\n");
    }
}

TEST_CASE("What is no screenplay is refused with its cause", "[io][fountain]") {
    const auto causeOf = [](std::string_view bytes) -> std::string {
        try {
            return parseFountain(bytes).title;
        } catch (const FileError& error) {
            return error.what();
        }
    };
    for (const char* empty : {"", " \n\n", "Title: A\n", "/* INT. A */", "# Act\n= Plan\n"}) {
        CHECK(contains(causeOf(empty), "the script is empty"));
    }
    CHECK(contains(causeOf("%PDF-1.4\n"), "not plain text"));
    CHECK(contains(causeOf("<?xml version=\"1.0\"?><FinalDraft/>"), "not Fountain"));
}

} // namespace hitmark::test
