#include "ui/file_flow.h"

#include "editor/qt_text.h"
#include "io/scene/scene_file.h"
#include "scene/takes.h"
#include "ui/collect_flow.h"
#include "ui/dialogs/busy.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/examples.h"
#include "ui/screenplay_flow.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QSettings>
#include <QStandardPaths>

namespace hitmark::ui {

namespace {

QString recoveryFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

void noteRecent(const FilePath& file) {
    QStringList files = FileFlow::recentFiles();
    files.removeAll(pathToQt(file));
    files.prepend(pathToQt(file));
    QSettings().setValue("recentFiles", files.mid(0, 10));
}

/// A field that is still being typed in has not yet reached the scene.
void finishTyping(QWidget& window) {
    if (QWidget* focused = window.focusWidget()) {
        focused->clearFocus();
    }
}

} // namespace

FileFlow::FileFlow(Editor& editor, QWidget& window, Banner& banner)
    : m_editor(editor), m_window(window), m_banner(banner), m_autosave(editor.document(), recoveryFolder()),
      m_watcher(editor.document()) {
    connect(&m_autosave, &Autosave::failed, this,
            [this](const QString& cause) { emit m_editor.notice("Autosave failed: " + cause); });
    connect(&m_watcher, &DiskWatcher::sceneChanged, this, [this] {
        m_banner.offer(m_editor.document().name() + " has changed on disk. Reloading can be undone.", "Reload",
                       [this] { reload(true); });
    });
    connect(&m_watcher, &DiskWatcher::modelChanged, this, [this](const QString& name) {
        m_banner.offer(name + " has changed on disk.", "Reload", [this] { reload(false); });
    });
}

void FileFlow::addActions(Actions& actions) {
    actions.add({"new", "New Scene", "Ctrl+N", "new", [this] {
                     if (mayDiscard()) {
                         m_editor.document().open(OpenedScene::from({}, {}));
                     }
                 }});
    actions.add({"open", "Open…", "Ctrl+O", "open", [this] {
                     const QString file =
                         QFileDialog::getOpenFileName(&m_window, "Open", pathToQt(m_editor.document().folder()),
                                                      "Scenes (*.xml *.txt);;All files (*)");
                     if (!file.isEmpty()) {
                         open(file);
                     }
                 }});
    actions.add({"save", "Save", "Ctrl+S", "save", [this] { save(); }});
    actions.add({"saveAs", "Save As…", "Ctrl+Shift+S", "", [this] { saveAs(); }});
    actions.add({"collect", "Collect…", "", "", [this] {
                     finishTyping(m_window);
                     collectInteractively(m_editor, m_window);
                 }});
    actions.add({"importScreenplay", "Import Screenplay…", "", "say", [this] {
                     const QString file = QFileDialog::getOpenFileName(
                         &m_window, "Import Screenplay", pathToQt(m_editor.document().folder()),
                         "Fountain screenplays (*.fountain *.spmd *.txt);;All files (*)");
                     if (!file.isEmpty()) {
                         importScreenplay(m_editor, m_window, file);
                     }
                 }});
    actions.add({"reloadModels", "Reload Models", "F5", "", [this] { reload(false); }});
    actions.add({"export", "Export…", "Ctrl+E", "export", [this] {
                     finishTyping(m_window);
                     exportScene(m_editor, m_window);
                 }});
}

QStringList FileFlow::recentFiles() {
    QStringList files = QSettings().value("recentFiles").toStringList();
    files.removeIf([](const QString& file) { return !QFile::exists(file); });
    return files;
}

std::optional<OpenedScene> FileFlow::load(const QString& name,
                                          const std::function<OpenedScene(const Progress&)>& read) {
    try {
        return computeWithProgress(m_window, "Opening " + name + "…", read);
    } catch (const FileError& error) {
        showFailure(m_window, "Could not open the scene.",
                    toQt(describe({Severity::Error, "", error.what(), error.line()}, name.toStdString())));
        return std::nullopt;
    }
}

void FileFlow::open(const QString& file, const std::string& take) {
    const auto read = [path = pathFromQt(file), take](const Progress& progress) {
        return take.empty() ? OpenedScene::read(path, progress)
                            : OpenedScene::from(openedAtTake(loadScene(path), take), path, progress);
    };
    if (std::optional<OpenedScene> opened = mayDiscard() ? load(file, read) : std::nullopt) {
        noteRecent(std::filesystem::absolute(pathFromQt(file)));
        m_editor.document().open(std::move(*opened));
    }
}

void FileFlow::openText(const QString& name, const std::string& text, const FilePath& file) {
    if (std::optional<OpenedScene> opened = load(name, [text, file](const Progress& progress) {
            return OpenedScene::from(parseScene(text), file, progress);
        })) {
        opened->name = name.toStdString();
        m_editor.document().open(std::move(*opened));
    }
}

void FileFlow::openExample(const QString& name) {
    for (const Example& example : examples()) {
        if (example.name == name && mayDiscard()) {
            openText(name + ".xml", example.text, {});
        }
    }
}

void FileFlow::reload(bool sceneToo) {
    Document& document = m_editor.document();
    const auto read = [sceneToo, scene = document.scene(), file = document.file()](const Progress& progress) {
        return OpenedScene::from(sceneToo ? loadScene(file) : scene, file, progress);
    };
    if (std::optional<OpenedScene> opened = load(document.name(), read)) {
        document.reload(std::move(*opened));
        if (sceneToo) {
            document.history().setClean();
        }
    }
}

bool FileFlow::mayDiscard() {
    finishTyping(m_window);
    m_editor.cancelGesture();
    if (!m_editor.document().isModified()) {
        return true;
    }
    QMessageBox box(QMessageBox::Question, "Hitmark", "Save the changes to " + m_editor.document().name() + "?",
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &m_window);
    box.setTextFormat(Qt::PlainText);
    const int answer = box.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool FileFlow::save() {
    const FilePath& file = m_editor.document().file();
    return file.empty() ? saveAs() : saveTo(pathToQt(file));
}

bool FileFlow::saveAs() {
    const Document& document = m_editor.document();
    const QString file = askWhereToSave(m_window, pathToQt(document.folder()),
                                        QFileInfo(document.name()).completeBaseName() + ".xml", "Scenes (*.xml)");
    return !file.isEmpty() && saveTo(file);
}

bool FileFlow::saveTo(const QString& file) {
    finishTyping(m_window);
    try {
        m_editor.document().saveAs(pathFromQt(file));
    } catch (const FileError& error) {
        showFailure(
            m_window, "Could not save " + file,
            QString(error.what()) +
                ".\nThe file on disk is unchanged, and your work is still here. Use Save As to put it somewhere else.");
        return false;
    }
    noteRecent(m_editor.document().file());
    emit m_editor.notice("Saved " + file);
    return true;
}

void FileFlow::offerRecovery() {
    const std::vector<Orphan> orphans = Autosave::orphansIn(recoveryFolder());
    if (orphans.empty()) {
        return;
    }
    const Orphan& orphan = orphans.front();
    m_banner.offer(
        QString("Hitmark did not close properly. Unsaved work on %1 was kept at %2.")
            .arg(orphan.name, QLocale().toString(orphan.written, QLocale::ShortFormat)),
        "Recover", [this, orphan] { recover(orphan); }, "Discard",
        [this, orphan] {
            Autosave::discard(orphan);
            offerRecovery();
        });
}

void FileFlow::rescueWork(const QString& cause) {
    Document& document = m_editor.document();
    // A fault may come again with every picture, or in what follows, so each step is taken only once.
    if (!std::exchange(m_rescued, document.committedScene()).isSameAs(document.committedScene())) {
        // After an undo that was cut short, the history cannot say whether the scene is as it was saved.
        document.history().resetClean();
        m_autosave.writeNow();
    }
    if (!m_faultsShown.contains(cause)) {
        m_faultsShown.insert(cause);
        qWarning("%s", qUtf8Printable(cause));
        m_banner.offer("Something went wrong (" + cause + "). Your work is still here; save a copy of it.", "Save As…",
                       [this] { saveAs(); });
    }
    m_editor.cancelGesture();
    document.cancelPreview();
}

void FileFlow::recover(const Orphan& orphan) {
    Document& document = m_editor.document();
    const Scene before = document.scene();
    if (mayDiscard()) {
        openText(orphan.name, orphan.sceneText, pathFromQt(orphan.sceneFile));
    }
    if (!document.scene().isSameAs(before)) {
        document.history().resetClean();
        m_autosave.writeNow();
        Autosave::discard(orphan);
    }
    offerRecovery();
}

} // namespace hitmark::ui
