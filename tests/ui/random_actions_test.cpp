#include "scene/references.h"
#include "scene/takes.h"
#include "support/monkey.h"

#include <QDir>
#include <QElapsedTimer>
#include <QScopeGuard>

namespace hitmark::test {

namespace {

std::uint64_t settingOr(const char* variable, std::uint64_t usual) {
    return qEnvironmentVariableIsSet(variable) ? qEnvironmentVariable(variable).toULongLong() : usual;
}

/// Remembers how the open scene began, to hold its history to that.
class HistoryCheck {
public:
    explicit HistoryCheck(Studio& studio) : m_studio(studio), m_document(studio.editor.document()) {
        QObject::connect(&m_document, &Document::opened, &m_context, [this] {
            m_start = m_document.scene();
            m_folder = m_document.folder();
        });
    }

    void undoAllAndRedo() const {
        m_studio.editor.cancelGesture();
        const std::string now = m_studio.xml();
        const int index = m_studio.history.index();
        m_studio.history.setIndex(0);
        REQUIRE(m_studio.xml() == writeScene(rebasePaths(m_start, m_folder, m_document.folder())));
        m_studio.history.setIndex(index);
        REQUIRE(m_studio.xml() == now);
    }

private:
    Studio& m_studio;
    Document& m_document;
    Scene m_start;
    FilePath m_folder;
    QObject m_context;
};

/// The text of each kept take, by its name.
std::map<std::string, std::string> keptTakesOf(const Document& document) {
    std::map<std::string, std::string> kept;
    for (const SceneTake& take : takesOf(document.scene())) {
        if (!take.isCurrent) {
            kept.emplace(take.name, writeScene(sceneAroundRoot(take.root)));
        }
    }
    return kept;
}

} // namespace

// Hidden, and run as a program of its own, since it leaves Qt's settings, clipboard and focus in any state.
TEST_CASE("Random actions end with no fault, can all be undone, and leave a scene that reopens", "[.random]") {
    const TempFolder folder;
    // An unsaved scene exports to the working folder.
    const auto goBack = qScopeGuard([before = QDir::currentPath()] { QDir::setCurrent(before); });
    QDir::setCurrent(pathToQt(folder.path()));
    std::filesystem::copy(FilePath(HITMARK_SOURCE_DIR) / "scenes", folder.path(),
                          std::filesystem::copy_options::recursive);
    for (const char* name : {"tube.ms3d", "obj/bare-point.obj", "models/door.fbx", "three-marks.txt"}) {
        std::filesystem::copy(dataFile(name), folder.path());
    }
    std::filesystem::copy(dataFile("format-1/takes.xml"), folder.path());
    std::vector<FilePath> files(std::filesystem::directory_iterator(folder.path()), {});
    std::ranges::sort(files);
    std::vector<FilePath> scenes = files;
    std::erase_if(scenes, [](const FilePath& file) { return file.extension() != ".xml"; });

    Studio studio;
    studio.window.resize(1000, 700);
    const HistoryCheck history(studio);
    studio.window.files().open(pathToQt(folder / "hand-over.xml"));
    Document& document = studio.editor.document();
    // One take is always there to switch to, and to show as a ghost.
    bool isNewlyOpened = true;
    const QObject context;
    QObject::connect(&document, &Document::opened, &context, [&] { isNewlyOpened = true; });
    Monkey monkey(studio, settingOr("HITMARK_RANDOM_SEED", 1), folder.path(), files);
    const std::uint64_t count = settingOr("HITMARK_RANDOM_ACTIONS", 400);
    std::string last;
    for (std::uint64_t step = 0; step < count; ++step) {
        INFO("step " << step << ", after " << last);
        if (std::exchange(isNewlyOpened, false)) {
            studio.run("newTake");
        }
        const auto kept = keptTakesOf(document);
        const FilePath before = document.folder();
        QElapsedTimer clock;
        clock.start();
        last = monkey.act(step);
        INFO("this step: " << last);
        const std::string saved = studio.xml();
        REQUIRE(writeScene(parseScene(saved)) == saved);
        for (const auto& [name, text] : keptTakesOf(document)) {
            // Only a move to another folder may change a take while it is kept.
            REQUIRE((isNewlyOpened || document.folder() != before || !kept.contains(name) || kept.at(name) == text));
        }
        if (clock.elapsed() > 5000) {
            fmt::print(stderr, "step {} took {} s: {}, in {} of {:.0f} s with {} actors\n", step,
                       clock.elapsed() / 1000, last, document.name().toStdString(), document.stage().duration,
                       document.stage().actors.size());
        }
        // A wild time can make a scene of months. That must work once, but every step in it would take seconds.
        if (document.stage().duration > 300) {
            studio.history.undo();
            studio.editor.playback().seek(0);
        }
        // It then starts on another scene, or each check would take longer than the last.
        if ((step + 1) % 200 == 0 && step + 1 < count) {
            history.undoAllAndRedo();
            document.open(OpenedScene::read(Random(step).pick(scenes)));
        }
        if ((step + 1) % 500 == 0) {
            fmt::print(stderr, "{} of {} actions done\n", step + 1, count);
        }
    }
    for (const auto& [what, times] : monkey.tally()) {
        fmt::print(stderr, "{}: {}\n", what, times);
    }
    // A run of 2,000 has time for every command.
    CHECK((count < 2000 || monkey.untriedCommands().empty()));
    history.undoAllAndRedo();
    document.saveAs(folder / "last.xml");
    const OpenedScene reopened = OpenedScene::read(folder / "last.xml");
    CHECK_FALSE(reopened.damage);
    CHECK(writeScene(reopened.scene) == studio.xml());
    CHECK(reopened.stage->actors.size() == studio.editor.stage().actors.size());
}

} // namespace hitmark::test
