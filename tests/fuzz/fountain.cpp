#include "io/import/fountain/fountain.h"
#include "base/text.h"
#include "base/unicode.h"
#include "fuzz/fuzzing.h"
#include "io/export/subtitles.h"

void hitmark::test::fuzz(std::string_view input) {
    const auto isPlain = [](const std::string& text) {
        return toUtf8(" " + text + " ") == " " + onOneLine(text) + " ";
    };
    const Screenplay play = parseFountain(input);
    expect(!play.scenes.empty() && isPlain(play.title), "a screenplay has a scene, and a plain title");
    for (const ScriptScene& scene : play.scenes) {
        expect(isPlain(scene.heading), "a heading is UTF-8, on one line");
        for (const Passage& passage : scene.passages) {
            expect(!passage.text.empty() && isPlain(passage.text) && isPlain(passage.character),
                   "a passage has words, which are UTF-8, on one line");
            expect(!passage.isDual || (&passage != scene.passages.data() && (&passage - 1)->isSpeech()),
                   "a dual speech follows a speech");
            std::string rejoined;
            for (const Subtitle& subtitle : subtitlesOf({.text = passage.text, .end = 1})) {
                expect(subtitle.rows.size() <= 2 && subtitle.start <= subtitle.end, "a subtitle is one or two rows");
                rejoined += subtitle.text;
            }
            expect(rejoined == passage.text, "subtitles lose no word");
        }
    }
}
