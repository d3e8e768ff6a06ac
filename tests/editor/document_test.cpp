#include "edit/element_edits.h"
#include "editor/disk_watcher.h"
#include "editor/qt_text.h"
#include "editor/recovery.h"
#include "editor/timeline/time_axis.h"
#include "support/editing.h"

#include <QSignalSpy>

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace hitmark::test {

TEST_CASE("Save As keeps model paths working, through undo too", "[editor]") {
    const TempFolder folder;
    folder.write("art/tube.ms3d", readFile(dataFile("tube.ms3d")));
    folder.write("far/away/keep", "");
    Desk desk;
    Document& document = desk.editor.document();
    document.open(
        OpenedScene::read(folder.write("shot/a.xml", R"(<scene><model id="m" file="..\art\tube.ms3d"/></scene>)")));
    desk.editor.apply("Add", addActor(desk.editor.snapshot(), "m", Vec3(0)));
    document.saveAs(folder / "far/away/b.xml");
    CHECK_FALSE(document.isModified());
    CHECK(contains(readFile(folder / "far/away/b.xml"), R"(file="../../art/tube.ms3d")"));
    document.history().undo();
    CHECK(problemsOf(desk.editor.stage()).empty());

    CHECK_THROWS_AS(document.saveAs(folder / "none/c.xml"), FileError);
    CHECK(document.name() == "b.xml");
    CHECK(document.isModified());
}

TEST_CASE("Work survives kill -9, and a running editor's draft is left alone", "[editor]") {
    const TempFolder folder;
    const QString drafts = pathToQt(folder.path());
    Desk desk;
    desk.editor.apply("Add", addCue(desk.editor.snapshot()));
    if (const pid_t child = fork(); child == 0) {
        Autosave doomed(desk.editor.document(), drafts);
        doomed.writeNow();
        raise(SIGKILL);
    } else {
        waitpid(child, nullptr, 0);
    }
    Autosave running(desk.editor.document(), drafts);
    running.writeNow();
    const std::vector<Orphan> orphans = Autosave::orphansIn(drafts);
    REQUIRE(orphans.size() == 1);
    CHECK(orphans[0].sceneText == desk.xml());
    Autosave::discard(orphans[0]);
    CHECK(Autosave::orphansIn(drafts).empty());
}

TEST_CASE("Another program's change to the scene or a model is noticed, and our own save is not", "[editor]") {
    const TempFolder folder;
    folder.write("m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const FilePath file = folder.write("a.xml", R"(<scene><model id="m" file="m.obj"/></scene>)");
    Desk desk;
    Document& document = desk.editor.document();
    DiskWatcher watcher(document);
    const QSignalSpy scene(&watcher, &DiskWatcher::sceneChanged);
    const QSignalSpy model(&watcher, &DiskWatcher::modelChanged);
    document.open(OpenedScene::read(file));
    document.saveAs(file);
    watcher.poll();
    CHECK(scene.size() + model.size() == 0);

    folder.write("m.obj", "v 0 0 0\nv 1 0 0\nv 0 22 0\nf 1 2 3\n");
    folder.write("a.xml", R"(<scene fps="30"><model id="m" file="m.obj"/></scene>)");
    watcher.poll();
    CHECK(scene.size() == 1);
    CHECK(model.size() == 1);
    document.reload(OpenedScene::read(file));
    CHECK(document.stage().assets.at("m")->model->bounds.max.y == 22);
    document.history().undo();
    CHECK(document.stage().fps == 24);
}

TEST_CASE("Times are shown and read back in each of the units", "[editor]") {
    const Stage stage = stageOf(R"(<cue id="bang" time="3"/>)");
    CHECK(formatTime(61.5, TimeUnits::Timecode, 24) == "00:01:01:12");
    for (const TimeUnits units : {TimeUnits::Frames, TimeUnits::Seconds, TimeUnits::Timecode}) {
        CHECK(parseShownTime(formatTime(61.5, units, 24), units, stage) == 61.5);
        CHECK(parseShownTime("bang+12f", units, stage) == 3.5);
    }
}

} // namespace hitmark::test
