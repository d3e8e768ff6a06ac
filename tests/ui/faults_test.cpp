#include "edit/element_edits.h"
#include "support/studio.h"
#include "ui/application.h"

#include <QDir>
#include <QScopeGuard>
#include <QStandardPaths>

namespace hitmark::test {

TEST_CASE("An exception in the middle of an edit loses no work", "[ui]") {
    Studio studio(R"(<actor id="a" model="box"/>)");
    auto& application = dynamic_cast<ui::Application&>(*QCoreApplication::instance());
    application.onFault = [&](const QString& cause) { studio.window.files().rescueWork(cause); };
    const auto restore = qScopeGuard([&] { application.onFault = nullptr; });
    QObject::connect(&studio.editor.document(), &Document::committed, &studio.window,
                     [] { breakContract("it works"); });

    studio.press("M");
    REQUIRE(QTest::qWaitFor([&] { return studio.window.findChild<ui::Banner*>()->isVisible(); }));
    CHECK(studio.editor.document().isModified());
    const QDir drafts(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery");
    const QFileInfoList kept = drafts.entryInfoList({"*.json"});
    REQUIRE(kept.size() == 1);
    CHECK(contains(readFile(pathFromQt(kept.front().filePath())), "<cue "));
}

TEST_CASE("An undo that lands during a drag ends the drag", "[ui]") {
    Studio studio;
    Editor& editor = studio.editor;
    const std::string empty = studio.xml();
    editor.apply("Add", addActor(editor.snapshot(), "box", Vec3(0)));
    const Vec2 grabbed = studio.pixelOf({0, 0.5, 0});
    studio.send(studio.viewport, QTest::MousePress, grabbed);
    studio.send(studio.viewport, QTest::MouseMove, grabbed + 20.0);
    REQUIRE(editor.document().isPreviewing());
    studio.history.undo();
    studio.send(studio.viewport, QTest::MouseMove, grabbed + 40.0);
    studio.send(studio.viewport, QTest::MouseRelease, grabbed + 40.0);
    CHECK(studio.xml() == empty);
    CHECK(studio.history.canRedo());
}

} // namespace hitmark::test
