#include "support/editing.h"
#include "support/random_edits.h"

namespace hitmark::test {

TEST_CASE("Undoing a thousand random edits gives the first file, and redoing them the last", "[editor]") {
    Desk desk(tiedScene);
    QUndoStack& history = desk.editor.document().history();
    const std::string first = desk.xml();
    Random random(100);
    while (history.count() < 1000) {
        desk.editor.playback().seek(static_cast<double>(random.below(240)) / 24);
        desk.editor.apply("Edit", randomEdit(random, desk.editor.snapshot()));
        REQUIRE(std::ranges::count(desk.editor.stage().diagnostics, "unknown-id", &Diagnostic::code) == 0);
    }
    const std::string last = desk.xml();
    CHECK(writeScene(parseScene(last)) == last);
    history.setIndex(0);
    CHECK(desk.xml() == first);
    history.setIndex(1000);
    CHECK(desk.xml() == last);
}

} // namespace hitmark::test
