/// The commands of the File menu.
#pragma once

#include "editor/disk_watcher.h"
#include "editor/recovery.h"
#include "ui/actions.h"
#include "ui/panels/banner.h"

#include <QSet>

namespace hitmark::ui {

/// Opening, saving, reloading and recovering scenes, with the questions that keep work from being lost.
class FileFlow : public QObject {
    Q_OBJECT

public:
    FileFlow(Editor& editor, QWidget& window, Banner& banner);

    void addActions(Actions& actions);
    static QStringList recentFiles();

    /// At its current take, unless another is named.
    void open(const QString& file, const std::string& take = {});
    void openExample(const QString& name);
    /// Asks about unsaved changes. False if the user would rather keep working.
    bool mayDiscard();
    void offerRecovery();
    /// After a fault in Hitmark itself: drops the drag, keeps a draft of the scene, and offers to save it.
    void rescueWork(const QString& cause);

private:
    bool save();
    bool saveAs();
    bool saveTo(const QString& file);
    void reload(bool sceneToo);
    void recover(const Orphan& orphan);
    /// Nothing if it is cancelled, or fails, which the user is told.
    std::optional<OpenedScene> load(const QString& name, const std::function<OpenedScene(const Progress&)>& read);
    void openText(const QString& name, const std::string& text, const FilePath& file);

    Editor& m_editor;
    QWidget& m_window;
    Banner& m_banner;
    Autosave m_autosave;
    DiskWatcher m_watcher;
    Scene m_rescued;
    QSet<QString> m_faultsShown;
};

} // namespace hitmark::ui
