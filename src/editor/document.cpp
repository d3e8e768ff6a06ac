#include "editor/document.h"

#include "base/limits.h"
#include "editor/qt_text.h"
#include "io/scene/scene_file.h"
#include "scene/references.h"
#include "stage/features/audio/schema.h"
#include "stage/features/model/schema.h"
#include "stage/features/say/schema.h"

namespace hitmark {

/// The one kind of undo step. It remembers its folder, since Save As changes what its paths must say.
class Document::Step : public QUndoCommand {
public:
    Step(Document& document, const QString& label, Scene after)
        : QUndoCommand(label), m_document(document), m_folder(document.folder()), m_before(document.m_open.scene),
          m_after(std::move(after)) {}

    void undo() override { moveTo(m_before); }
    void redo() override {
        // The stack calls this as it takes the step, which `apply` has already carried out.
        if (std::exchange(m_isOnStack, true)) {
            moveTo(m_after);
        }
    }

private:
    void moveTo(const Scene& scene) {
        const Scene moved = rebasePaths(scene, m_folder, m_document.folder());

        m_document.preview(moved);
        m_document.m_open.scene = moved;
        emit m_document.committed();
    }

    Document& m_document;
    FilePath m_folder;
    Scene m_before;
    Scene m_after;
    bool m_isOnStack = false;
};

OpenedScene OpenedScene::from(Scene scene, const FilePath& file, const Progress& progress) {
    OpenedScene opened{std::move(scene), file.empty() ? file : std::filesystem::absolute(file), "Untitled"};
    opened.library = std::make_shared<ModelLibrary>(opened.file.parent_path());
    opened.cache = std::make_shared<StageCache>(*opened.library);
    preloadModels(opened.scene, *opened.library, progress);
    opened.compileStage(opened.scene);
    return opened;
}

OpenedScene OpenedScene::read(const FilePath& file, const Progress& progress) {
    const std::string bytes = readFile(file, limits::sceneMegabytes);
    try {
        return from(parseScene(bytes), file, progress);
    } catch (const FileError& error) {
        const std::optional<Scene> salvaged = salvageScene(bytes);
        if (!salvaged) {
            throw;
        }
        OpenedScene opened =
            from(rebasePaths(*salvaged, std::filesystem::absolute(file).parent_path(), {}), {}, progress);
        opened.name = file.filename().string();
        opened.damage = {Severity::Error, "bad-file",
                         error.what() + std::string(". This is what could be read; save it as a new file"),
                         error.line()};
        opened.compileStage(opened.scene);
        return opened;
    }
}

void OpenedScene::compileStage(const Scene& shown) {
    Stage compiled = compile(shown, *cache);
    if (damage) {
        compiled.diagnostics.insert(compiled.diagnostics.begin(), *damage);
    }
    if (stage && compiled.signature != 0) {
        compiled.recording = stage->recording;
    }
    stage = std::make_shared<const Stage>(std::move(compiled));
}

void preloadModels(const Scene& scene, ModelLibrary& library, const Progress& progress) {
    std::vector<ModelRequest> requests;
    for (const Element* model : scene.all(kinds::model)) {
        visitBelow(*model, [&](const Element& element) {
            if (element.get(prop::file)) {
                requests.push_back(ModelRequest::of(element));
            }
        });
    }
    for (std::size_t i = 0; i < requests.size(); ++i) {
        progress(static_cast<double>(i) / static_cast<double>(requests.size()));
        library.load(requests[i]);
    }
    for (const Element* audio : scene.all(kinds::audio)) {
        library.loadSound(audio->value(prop::soundFile));
    }
    for (const Element* line : scene.all(kinds::say)) {
        if (const std::optional<std::string> file = line->get(prop::recording)) {
            library.loadSound(*file);
        }
    }
}

Document::Document() : m_open(OpenedScene::from({}, {})), m_shown(m_open.scene) {}

QString Document::name() const {
    return file().empty() ? toQt(m_open.name) : pathToQt(file().filename());
}

void Document::setRecording(std::shared_ptr<const Recording> recording) {
    if (recording != stage().recording) {
        Stage recorded = stage();
        recorded.recording = std::move(recording);
        m_open.stage = std::make_shared<const Stage>(std::move(recorded));
    }
}

void Document::apply(const QString& label, const Scene& edited) {
    // Shown first, so that a scene that cannot be compiled never becomes the one that is saved.
    preview(edited);
    if (isPreviewing()) {
        auto* step = new Step(*this, label, m_shown);
        m_open.scene = m_shown;
        m_history.push(step);
        emit committed();
    }
}

void Document::preview(const Scene& edited) {
    if (!edited.isSameAs(m_shown)) {
        show(edited);
    }
}

void Document::show(const Scene& scene) {
    m_open.compileStage(scene);
    m_shown = scene;
    emit changed();
}

void Document::open(OpenedScene opened) {
    m_open = std::move(opened);
    m_shown = m_open.scene;
    m_history.clear();
    emit changed();
    emit this->opened();
    emit committed();
}

void Document::reload(OpenedScene opened) {
    m_open.cache = std::move(opened.cache);
    m_open.library = std::move(opened.library);
    show(opened.scene);
    apply("Reload", opened.scene);
    emit committed();
}

void Document::saveAs(const FilePath& target) {
    const FilePath absolute = std::filesystem::absolute(target);
    const Scene moved = rebasePaths(m_open.scene, folder(), absolute.parent_path());
    saveScene(moved, absolute);
    m_open.library->moveTo(absolute.parent_path());
    m_open.file = absolute;
    m_open.scene = moved;
    m_open.damage.reset();
    show(moved);
    m_history.setClean();
    emit committed();
    emit saved();
}

} // namespace hitmark
