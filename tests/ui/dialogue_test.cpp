#include "io/scene/collect.h"
#include "stage/features/say/say.h"
#include "support/studio.h"
#include "support/talking.h"

#include <QTreeWidget>

namespace hitmark::test {

namespace {

void typeLine(Studio& studio, const char* text) {
    QTest::keyClicks(QApplication::focusWidget(), text);
    studio.press("Return");
}

void dropSoundOn(QWidget& widget, const QPointF& at, const FilePath& file) {
    QMimeData files;
    files.setUrls({QUrl::fromLocalFile(pathToQt(file))});
    QDragEnterEvent enter(at.toPoint(), Qt::CopyAction, &files, {}, {});
    QDropEvent dropped(at, Qt::CopyAction, &files, {}, {});
    QApplication::sendEvent(&widget, &enter);
    QApplication::sendEvent(&widget, &dropped);
    QApplication::processEvents();
}

} // namespace

TEST_CASE("Lines are typed, rewritten and undone in the Script panel", "[ui][dialogue]") {
    Studio studio(jonAndMara);
    studio.press("Y");
    typeLine(studio, "JON: Where were you?");
    typeLine(studio, "Out <b>all</b> night.");
    const std::vector<SpokenLine> lines = linesOf(studio.editor.stage());
    REQUIRE(lines.size() == 2);
    CHECK(lines[1].speakerName == "mara");

    auto& list = studio.find<QTreeWidget>("scriptLines");
    CHECK(list.topLevelItem(1)->text(2) == "Out <b>all</b> night.");
    const QPoint words = list.visualRect(list.model()->index(0, 2)).center();
    studio.click(*list.viewport(), {words.x(), words.y()});
    CHECK(studio.editor.time() == Approx(lines[0].start).margin(0.03));
    studio.press("Return");
    typeLine(studio, "Where on earth have you been all this time?");
    QApplication::processEvents();
    CHECK(studio.when("line2") > lines[1].start + 1);
    studio.press("Ctrl+Z");
    CHECK(studio.when("line2") == lines[1].start);

    studio.press("Y");
    studio.press("Ctrl+Z");
    CHECK(list.topLevelItemCount() == 1);
    studio.withDialog([&] { typeLine(studio, "WAITER: Soup?"); }, [](QWidget& menu) { menu.close(); });
    CHECK(list.topLevelItemCount() == 1);
    CHECK(studio.find<QLineEdit>("scriptField").text() == "WAITER: Soup?");
}

TEST_CASE("Lines are dragged and tied on the timeline, and take a dropped recording", "[ui][dialogue]") {
    Studio studio(jonAndMara + R"(<say id="a" actor="jon" start="1" text="Where were you all night?"/>
        <say id="b" actor="mara" text="Out. Does it matter?"/><cue id="q" time="7"/>)");
    auto& timeline = studio.find<ui::TimelineView>();
    const double start = studio.when("b");
    studio.drag(timeline, studio.rowPixel("mara says", start + 0.5), studio.rowPixel("mara says", start + 1.5));
    CHECK(studio.when("b") == Approx(start + 1).margin(0.05));
    studio.drag(timeline, studio.rowPixel("Cues", 7), studio.rowPixel("mara says", studio.when("b.end")));
    CHECK(contains(studio.xml(), R"(time="b.end")"));

    const TempFolder folder;
    const FilePath take = folder.write("take 1.wav", wavOf(3, [](double time) { return 0.3 * std::sin(5000 * time); }));
    const Vec2 onLine = studio.rowPixel("jon says", 1.5);
    dropSoundOn(timeline, {onLine.x, onLine.y}, take);
    CHECK(studio.when("a.end") == Approx(4));
    CHECK(studio.when("b") == Approx(5.4).margin(0.05));

    studio.run("showScript");
    QApplication::processEvents();
    auto& list = studio.find<QTreeWidget>("scriptLines");
    dropSoundOn(*list.viewport(), list.visualItemRect(list.topLevelItem(1)).center(), take);
    CHECK(studio.when("q") == Approx(studio.when("b") + 3));

    collectScene(studio.editor.scene(), {}, folder / "sent/scene.xml");
    std::filesystem::remove(take);
    const OpenedScene sent = OpenedScene::read(folder / "sent/scene.xml");
    CHECK(problemsOf(*sent.stage).empty());
    CHECK(timeOf(*sent.stage, "a.end") == Approx(4));

    studio.history.setIndex(0);
    CHECK(studio.when("b") == start);
}

} // namespace hitmark::test
