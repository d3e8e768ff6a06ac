/// The editor's window. It owns the `Editor`, and lays out the views, panels and menus round it.
#pragma once

#include "ui/file_flow.h"
#include "ui/views/viewport.h"

#include "editor/sound_player.h"
#include <QDockWidget>
#include <QMainWindow>
#include <QStackedWidget>
#include <QToolButton>

namespace hitmark::ui {

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Editor& editor() { return m_editor; }
    FileFlow& files() { return m_files; }
    const Actions& commands() const { return m_actions; }
    Viewport& viewport() { return *m_viewport; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void addStageActions();
    void addViewActions();
    void addCameraActions();
    void addShotViews();
    /// Beside the main view.
    void showBeside(Viewport& view, bool shown);
    void addSoundFile(const QString& file);
    QMainWindow* makeWorkspace();
    void addDocks();
    void addMenus();
    void followDocument();
    void takeDroppedFile(const QString& file, const Vec3& position);
    /// The one under the pointer, or else the main one.
    Viewport& activeViewport();
    /// A clear patch of ground near the middle of the view.
    Vec3 freeSpot();

    Editor m_editor;
    Actions m_actions{m_editor, *this};
    Banner* m_banner = new Banner;
    FileFlow m_files{m_editor, *this, *m_banner};
    Viewport* m_viewport = new Viewport(m_editor, m_actions);
    Viewport* m_plan = new Viewport(m_editor, m_actions);
    Viewport* m_shot = new Viewport(m_editor, m_actions);
    SoundPlayer m_sound{m_editor};
    QStackedWidget* m_pages = new QStackedWidget;
    /// Holds the docks, so that the start page can take the whole window.
    QMainWindow* m_workspace = nullptr;
    QDockWidget* m_problemsDock = nullptr;
    QToolButton* m_problemsButton = new QToolButton;
    QByteArray m_usualLayout;
    double m_lastShownTime = 0;
};

} // namespace hitmark::ui
