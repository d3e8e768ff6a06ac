#include "io/export/shot_table.h"
#include "output/happenings.h"
#include "output/panel_story.h"
#include "output/shot_panels.h"
#include "output/subtitle_painter.h"
#include "stage/features/say/say.h"
#include "support/studio.h"

#include <QBitmap>
#include <QComboBox>
#include <QTreeWidget>

namespace hitmark::test {

namespace {

std::vector<ShotPanel> panelsOfFirstShot(const std::string& body) {
    const Stage stage = stageOf(body);
    REQUIRE(problemsOf(stage).empty());
    return panelsOf(stage, listShots(stage, {0, stage.lastFrame()}).at(0));
}

const std::string shortTalk = R"(<actor id="a" model="man"/><camera id="c" position="0 1 5"/>
    <say actor="a" voice="none" text="Hello there." start="2" end="3"/><shot camera="c"/><shot camera="c" start="1.5"/>)";

} // namespace

TEST_CASE("A shot gets more panels only for what is seen to move", "[ui][boards]") {
    const std::string camera = R"(<camera id="c" position="0 1 8" shake="2"/><cue id="end" time="8"/>)";
    const std::string walker = R"(<actor id="a" model="man"><path><AP p0="-3 0 0"/><AP p0="3 0 0"/></path></actor>)";
    const std::vector<ShotPanel> still = panelsOfFirstShot(camera + R"(<actor id="a" model="man"/>)");
    REQUIRE(still.size() == 1);
    CHECK(still[0].frame == 96);
    CHECK(panelsOfFirstShot(camera + walker + R"(<wall points="-9 0 2; 9 0 2"/>)").size() == 1);

    const std::vector<ShotPanel> walk = panelsOfFirstShot(camera + walker);
    REQUIRE(walk.size() > 2);
    CHECK(walk.front().frame == 0);
    CHECK(walk.back().frame == 192);
    // Each arrow takes up where the last left off, from one mark to the other.
    double reached = -3;
    for (const ShotPanel& panel : std::span(walk).first(walk.size() - 1)) {
        CHECK(panel.moves.empty());
        CHECK(panel.travels.at(0).points.front().x == Approx(reached).margin(0.05));
        reached = panel.travels.at(0).points.back().x;
    }
    CHECK(reached == Approx(3).margin(0.05));
}

TEST_CASE("An action's beat has a panel", "[ui][boards]") {
    const std::string body =
        R"(<camera id="c" position="0 1 8"/><actor id="seat" model="chair"/><actor id="a" model="man">
        <path><AP p0="-2 0 1"/><sit id="down" target="seat" hit="6" hold="2"/></path></actor>)";
    const std::vector<ShotPanel> panels = panelsOfFirstShot(body);
    const auto seated = std::ranges::find(panels, 6 * 24, &ShotPanel::frame);
    REQUIRE(seated != panels.end());
    CHECK(seated->beats.at(0).mark == 1);
}

TEST_CASE("A camera that keeps up with a walker gets few panels, and no push", "[ui][boards]") {
    const std::string walk = R"(<actor id="a" model="man"><path><AP p0="0 0 0"/><AP p0="0 0 14"/></path></actor>)";
    const std::vector<ShotPanel> panels = panelsOfFirstShot(
        walk + R"(<camera id="c"><frame subject="a" size="full" follow="track" angle="170"/></camera>)");
    REQUIRE(panels.size() == 3);
    for (const ShotPanel& panel : std::span(panels).first(2)) {
        CHECK(panel.follows);
        CHECK(describeMoves(panel.moves).empty());
    }
    CHECK_FALSE(panelsOfFirstShot(walk + R"(<camera id="c"><frame subject="a" size="wide"/></camera>)")[0].follows);
}

TEST_CASE("The boards say what happens in words, and not by ids", "[ui][boards]") {
    const Stage stage =
        stageOf(R"(<actor id="table1" model="table"/><actor id="mug1" model="mug" position="0 0.75 0.3"/>
        <actor id="chair1" model="chair" position="-2 0 2"/><stairs id="stairs1" position="3 0 3" steps="5"/>
        <actor id="mara" model="woman"><path><AP p0="0 0 2"/><take target="mug1"/><give item="mug1" target="jon.here"/>
          <AP id="m1" p0="3 0 2"/><AP id="m2" p0="3 0.875 4.26"/></path></actor>
        <actor id="jon" model="man"><path><AP id="here" p0="1.5 0 2" until="mara.m1"/><put item="mug1" target="table1"/>
          <sit target="chair1"/></path></actor>)");
    INFO(problemsOf(stage));
    REQUIRE(problemsOf(stage).empty());
    const Narrator narrator(stage);
    const std::size_t mara = actorNamed(stage, "mara");
    const std::size_t jon = actorNamed(stage, "jon");
    CHECK(narrator.actionAt(mara, 1) == "Mara takes the mug");
    CHECK(narrator.actionAt(mara, 2) == "Mara gives the mug to Jon");
    CHECK(narrator.actionAt(jon, 1) == "Jon puts the mug down");
    CHECK(narrator.actionAt(jon, 2) == "Jon sits");
}

TEST_CASE("Captions tell an entrance, an action that is cut on and a look, each once", "[ui][boards]") {
    const Stage stage = stageOf(R"(<actor id="mara" model="woman" position="3 0 0"/><cue id="end" time="16"/>
        <actor id="chair1" model="chair" position="3 0 -3"/><camera id="c" lens="35" position="0 1 8"/>
        <actor id="tom" model="man"><path><AP p0="-6 0 0"/><greet id="greet" target="mara"/></path>
          <look target="chair1" bone="head" start="14"/></actor>
        <shot camera="c"/><shot camera="c" start="tom.greet.beat-0.2"/>)");
    const std::vector<ListedShot> shots = listShots(stage, {0, stage.lastFrame()});
    const std::vector<PanelStory> walk = storiesOf(stage, shots.at(0), panelsOf(stage, shots.at(0)));
    REQUIRE(walk.size() > 3);
    CHECK(walk[1].happening == "Tom enters");
    CHECK(walk.back().happening == "ends as Tom greets Mara");
    for (const PanelStory& story : walk) {
        CHECK(std::ranges::count(walk, story.happening, &PanelStory::happening) == 1);
        CHECK(story.besides.empty());
    }
    const PanelStory last = storiesOf(stage, shots.at(1), panelsOf(stage, shots.at(1))).back();
    REQUIRE(last.besides.size() == 1);
    CHECK(last.besides[0].words == "Tom looks at the chair");
}

TEST_CASE("The framing commands name their subject, and a shot's dialogue opens its line", "[ui][boards]") {
    Studio studio(shortTalk);
    studio.editor.selection().select(studio.editor.stage().actors[0].element);
    CHECK(studio.window.commands()["frameFull"]->text() == "Full Shot of a");

    studio.run("showShots");
    auto& list = *studio.window.findChild<QTreeView*>("shotList");
    REQUIRE(QTest::qWaitFor([&] { return list.model()->rowCount() == 2; }));
    const QModelIndex dialogue = list.model()->index(1, 10);
    list.scrollTo(dialogue);
    const QRect cell = list.visualRect(dialogue);
    studio.send(*list.viewport(), QTest::MouseDClick, {cell.left() + 8, cell.center().y()});
    auto& lines = *studio.window.findChild<QTreeWidget*>("scriptLines");
    REQUIRE(QTest::qWaitFor([&] { return lines.findChild<QLineEdit*>() != nullptr; }));
    QTest::keyClicks(lines.findChild<QLineEdit*>(), "Good night.");
    studio.press("Return");
    CHECK(QTest::qWaitFor([&] { return linesOf(studio.editor.stage()).at(0).text == "Good night."; }));
}

TEST_CASE("Subtitles are centred within any picture, and only while a line lasts", "[ui][boards]") {
    startQt();
    const Stage stage = stageOf(R"(<actor id="a" model="man"/><say actor="a" voice="none" start="1" end="2" text=")" +
                                std::string(80, 'W') + R"("/>)");
    for (const QSize size : {QSize(1280, 720), QSize(360, 640), QSize(960, 200)}) {
        const auto paintedAt = [&](double time) {
            QImage image(size, QImage::Format_ARGB32);
            image.fill(Qt::transparent);
            QPainter painter(&image);
            paintSubtitles(painter, image.rect(), stage, time);
            return QRegion(QBitmap::fromImage(image.createAlphaMask())).boundingRect();
        };
        CHECK(paintedAt(0.99).isEmpty());
        CHECK(paintedAt(2).isEmpty());
        const QRect box = paintedAt(1);
        CHECK(box.left() > 0.03 * size.width());
        CHECK(std::abs(box.center().x() - size.width() / 2) <= 1);
        CHECK(box.top() > 0.7 * size.height());
        CHECK(box.bottom() < 0.95 * size.height());
    }
}

TEST_CASE("The Shots panel goes to a shot, and takes a note that can be undone", "[ui][boards]") {
    Studio studio(shortTalk);
    studio.run("showShots");
    auto& list = *studio.window.findChild<QTreeView*>("shotList");
    REQUIRE(QTest::qWaitFor([&] { return list.model()->rowCount() == 2; }));
    const QModelIndex note = list.model()->index(1, 9);
    CHECK(list.model()->index(1, 10).data().toString() == "A: Hello there.");
    const QPoint cell = list.visualRect(note).center();
    studio.click(*list.viewport(), {cell.x(), cell.y()});
    CHECK(studio.editor.time() == 1.5);
    CHECK(studio.editor.selection().primary() == studio.editor.stage().shots[1].element);

    list.edit(note);
    QTest::keyClicks(list.findChild<QLineEdit*>(), "He <b>waves");
    studio.press("Return");
    REQUIRE(QTest::qWaitFor([&] { return studio.editor.stage().shots[1].note == "He <b>waves"; }));
    studio.history.undo();
    CHECK(studio.editor.stage().shots[1].note.empty());
    CHECK(note.data().toString().isEmpty());
}

TEST_CASE("A dropped screenplay asks for its scene, and comes in as one step", "[ui][boards]") {
    Studio studio;
    const std::string before = studio.xml();
    studio.withDialog([&] { studio.drop(dataFile("kitchen.fountain"), Vec3(0)); },
                      [](QWidget& dialog) {
                          auto& scenes = *dialog.findChild<QTreeWidget*>();
                          scenes.setCurrentItem(scenes.topLevelItem(1));
                          dynamic_cast<QDialog&>(dialog).accept();
                      });
    REQUIRE(QTest::qWaitFor([&] { return studio.history.count() == 1; }));
    CHECK(linesOf(studio.editor.stage()).at(0).text == "Twelve. I'm buying twelve.");
    studio.history.undo();
    CHECK(studio.xml() == before);
}

TEST_CASE("The Export dialog tells the shot list from the other CSV", "[ui][boards]") {
    const TempFolder folder;
    Studio studio(shortTalk);
    for (const auto& [format, header] : {std::pair("Shot list", "shot,name"), {"CSV", "frame,time"}}) {
        const FilePath file = folder / (std::string(format) + ".csv");
        studio.withDialog([&] { studio.run("export"); },
                          [&](QWidget& dialog) {
                              auto& formats = *dialog.findChild<QComboBox*>();
                              formats.setCurrentIndex(formats.findText(format, Qt::MatchStartsWith));
                              typeAndEnter(file)(dialog);
                          });
        CHECK(readFile(file).starts_with(header));
    }
}

} // namespace hitmark::test
