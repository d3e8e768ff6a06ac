/// The open scene: its file, its models, its stage and its undo history.
#pragma once

#include "base/progress.h"
#include "io/import/model_import.h"
#include "stage/compile.h"

#include <QObject>
#include <QUndoStack>

namespace hitmark {

/// A scene with its models read and its stage compiled. Slow to make, and made on any thread.
struct OpenedScene {
    Scene scene;
    FilePath file;    ///< Empty if it has never been saved.
    std::string name; ///< Shown while there is no file.
    /// Why only part of the file could be read. It is listed among the problems until the scene is saved.
    std::optional<Diagnostic> damage;
    std::shared_ptr<ModelLibrary> library;
    std::shared_ptr<StageCache> cache;
    std::shared_ptr<const Stage> stage;

    static OpenedScene from(Scene scene, const FilePath& file, const Progress& progress = ignoreProgress);
    /// A malformed file opens as far as it can, as a scene with no file, so that a save cannot replace the original.
    /// Throws `FileError` if nothing can be made of it.
    static OpenedScene read(const FilePath& file, const Progress& progress = ignoreProgress);
    /// The new stage keeps the old one's recording, which stands in until it has its own. If this throws, nothing
    /// changes.
    void compileStage(const Scene& shown);
};

/// Reads the models that `scene` needs, so that compiling it will be quick.
void preloadModels(const Scene& scene, ModelLibrary& library, const Progress& progress);

/// The scene being edited, its stage, and its history.
class Document : public QObject {
    Q_OBJECT

public:
    Document();

    /// During a drag these show its preview.
    const Scene& scene() const { return m_shown; }
    const Stage& stage() const { return *m_open.stage; }
    /// A stage never changes once it is made, so any thread may keep it.
    std::shared_ptr<const Stage> sharedStage() const { return m_open.stage; }
    /// Replaces the stage with a copy that has this recording, unless it has it already.
    void setRecording(std::shared_ptr<const Recording> recording);
    /// Tries a scene out without showing it.
    Stage compileAside(const Scene& scene) const { return compile(scene, *m_open.cache); }
    /// As it was before the drag.
    const Scene& committedScene() const { return m_open.scene; }
    bool isPreviewing() const { return !m_shown.isSameAs(m_open.scene); }

    const FilePath& file() const { return m_open.file; }
    /// What file paths in the scene are relative to; empty until it is saved.
    FilePath folder() const { return m_open.file.parent_path(); }
    QString name() const;
    const std::shared_ptr<ModelLibrary>& library() const { return m_open.library; }
    QUndoStack& history() { return m_history; }
    bool isModified() const { return !m_history.isClean(); }

    /// One undo step, or none if nothing differs.
    void apply(const QString& label, const Scene& edited);
    void preview(const Scene& edited);
    void commitPreview(const QString& label) { apply(label, Scene(m_shown)); }
    void cancelPreview() { preview(m_open.scene); }

    /// Starts afresh, with no history.
    void open(OpenedScene opened);
    /// Takes in the file and its models as they now are on disk, as a step that can be undone.
    void reload(OpenedScene opened);
    /// Always writes. Throws `FileError`, and then changes nothing.
    void saveAs(const FilePath& target);

signals:
    /// For previews too.
    void changed();
    /// An edit, an undo or a redo is complete.
    void committed();
    void opened();
    void saved();

private:
    class Step;
    void show(const Scene& scene);

    OpenedScene m_open;
    Scene m_shown;
    QUndoStack m_history;
};

} // namespace hitmark
