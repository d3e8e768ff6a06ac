#include "support/monkey.h"

#include <QDir>
#include <QScopeGuard>

namespace hitmark::test {

namespace {

std::uint64_t settingOr(const char* variable, std::uint64_t usual) {
    return qEnvironmentVariableIsSet(variable) ? qEnvironmentVariable(variable).toULongLong() : usual;
}

} // namespace

// Hidden, and run as a program of its own, since it leaves Qt's settings, clipboard and focus in any state.
TEST_CASE("Random actions end with no crash and a scene that reopens", "[.random]") {
    const TempFolder folder;
    // An unsaved scene exports to the working folder.
    const auto goBack = qScopeGuard([before = QDir::currentPath()] { QDir::setCurrent(before); });
    QDir::setCurrent(pathToQt(folder.path()));
    std::filesystem::copy(FilePath(HITMARK_SOURCE_DIR) / "scenes", folder.path(),
                          std::filesystem::copy_options::recursive);
    for (const char* name : {"tube.ms3d", "obj/bare-point.obj", "models/door.fbx", "three-marks.txt"}) {
        std::filesystem::copy(dataFile(name), folder.path());
    }
    std::vector<FilePath> files(std::filesystem::directory_iterator(folder.path()), {});
    std::ranges::sort(files);

    Studio studio;
    studio.window.resize(1000, 700);
    studio.window.files().open(pathToQt(folder / "hand-over.xml"));
    Monkey monkey(studio, settingOr("HITMARK_RANDOM_SEED", 1), folder.path(), files);
    const std::uint64_t count = settingOr("HITMARK_RANDOM_ACTIONS", 400);
    std::string last;
    for (std::uint64_t step = 0; step < count; ++step) {
        INFO("step " << step << ", after " << last);
        last = monkey.act(step);
        const std::string saved = studio.xml();
        REQUIRE(writeScene(parseScene(saved)) == saved);
        if ((step + 1) % 500 == 0) {
            fmt::print(stderr, "{} of {} actions done\n", step + 1, count);
        }
    }
    studio.editor.cancelGesture();
    studio.editor.document().saveAs(folder / "last.xml");
    const OpenedScene reopened = OpenedScene::read(folder / "last.xml");
    CHECK_FALSE(reopened.damage);
    CHECK(writeScene(reopened.scene) == studio.xml());
    CHECK(reopened.stage->actors.size() == studio.editor.stage().actors.size());
}

} // namespace hitmark::test
