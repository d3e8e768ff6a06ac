#include "ui/main_window.h"

#include "editor/qt_text.h"
#include "ui/model_flow.h"
#include "ui/panels/clip_list.h"
#include "ui/panels/inspector.h"
#include "ui/panels/outliner.h"
#include "ui/panels/problems_panel.h"
#include "ui/panels/profile_panel.h"
#include "ui/panels/start_page.h"
#include "ui/panels/transport_bar.h"
#include "ui/take_actions.h"
#include "ui/theme.h"
#include "ui/views/curve_view.h"
#include "ui/views/timeline_view.h"

#include "base/text.h"
#include "ui/dialogs/bone_map_dialog.h"
#include "ui/dialogue_actions.h"
#include "ui/kind_actions.h"
#include "ui/panels/script_panel.h"
#include "ui/panels/set_browser.h"
#include "ui/panels/shot_list.h"
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QStatusBar>
#include <QToolButton>

namespace hitmark::ui {

MainWindow::MainWindow() {
    m_files.addActions(m_actions);
    addEditActions(m_actions, m_editor, *this);
    addActorActions(m_actions, m_editor, *this);
    addPoseActions(m_actions, m_editor, *this);
    addProceduralActions(m_actions, m_editor, *this);
    addSetActions(m_actions, m_editor, *this);
    addTakeActions(m_actions, m_editor, *this);
    addModeActions(m_actions, m_editor);
    addPlaybackActions(m_actions, m_editor);
    addStageActions();
    addViewActions();
    addCameraActions();
    addDialogueActions(m_actions, m_editor, *this);
    addLightActions(m_actions, m_editor, [this] { return freeSpot(); });
    addBattleActions(m_actions, m_editor, *this, [this] { return freeSpot(); });
    addKindActions(m_actions, m_editor, kindTable(), [this] { return freeSpot(); });
    m_workspace = makeWorkspace();
    addDocks();
    m_pages->addWidget(new StartPage(m_files, m_actions));
    m_pages->addWidget(m_workspace);
    auto* center = new QWidget;
    auto* column = new QVBoxLayout(center);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(m_banner);
    column->addWidget(m_pages, 1);
    setCentralWidget(center);
    addMenus();

    Document& document = m_editor.document();
    connect(&document, &Document::committed, this, [this] {
        m_pages->setCurrentWidget(m_workspace);
        followDocument();
    });
    connect(&document, &Document::saved, this, &MainWindow::followDocument);
    connect(&m_editor, &Editor::problemsChanged, this, &MainWindow::followDocument);
    connect(&document.history(), &QUndoStack::cleanChanged, this, &MainWindow::followDocument);
    connect(&document, &Document::opened, this, [this] {
        m_viewport->setFocus();
        if (hasErrors(m_editor.stage().diagnostics)) {
            m_problemsDock->show();
            m_problemsDock->raise();
        }
    });
    connect(&m_editor, &Editor::notice, statusBar(),
            [this](const QString& text) { statusBar()->showMessage(text, 8000); });
    connect(m_viewport, &PictureWidget::painted, this, [this] {
        if (std::exchange(m_lastShownTime, m_editor.time()) != m_editor.time()) {
            m_editor.playback().noteFrameShown();
        }
    });

    m_usualLayout = m_workspace->saveState();
    const QSettings settings;
    resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(20, 50)));
    restoreGeometry(settings.value("geometry").toByteArray());
    m_workspace->restoreState(settings.value("layout").toByteArray());
    setWindowTitle("Hitmark");
}

MainWindow::~MainWindow() {
    // The panels refer to the editor, which as a member would go before them.
    m_editor.document().history().disconnect();
    delete takeCentralWidget();
    qDeleteAll(findChildren<PictureWidget*>(Qt::FindDirectChildrenOnly));
}

QMainWindow* MainWindow::makeWorkspace() {
    auto* workspace = new QMainWindow(nullptr, Qt::Widget);
    QToolBar* tools = workspace->addToolBar("Tools");
    tools->setObjectName("tools");
    tools->setMovable(false);
    tools->setIconSize({20, 20});
    m_actions.fill(*tools, "open save export | undo redo | ghostTake | "
                           "addCharacter addLine addCamera addPointLight addBox import | "
                           "toolSelect toolMove toolRotate toolScale toolPath toolWall pose snapSpace | "
                           "coverConversation lookThrough shotView plan frameSelection | "
                           "shaded wireframe skeleton ghosts | palette");
    for (const auto& [id, caption] : {std::pair("addCharacter", "Character"), {"toolPath", "Path"}}) {
        m_actions[id]->setIconText(caption);
        required(qobject_cast<QToolButton*>(tools->widgetForAction(m_actions[id])))
            .setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }
    tools->insertWidget(m_actions["ghostTake"], makeTakeChooser(m_actions, m_editor, *this));
    auto* views = new QSplitter;
    for (Viewport* view : {m_viewport, m_plan, m_shot}) {
        views->addWidget(view);
        connect(view, &Viewport::fileDropped, this, &MainWindow::takeDroppedFile);
    }
    views->addWidget(new ProfilePanel(m_editor));
    views->setSizes({3000, 2000, 2600, 1800});
    auto* center = new QWidget;
    auto* column = new QVBoxLayout(center);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(views, 1);
    column->addWidget(makeTransportBar(m_editor, m_actions));
    workspace->setCentralWidget(center);
    return workspace;
}

void MainWindow::addDocks() {
    const auto add = [this](const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
        auto* dock = new QDockWidget(title);
        dock->setObjectName(title);
        dock->setWidget(panel);
        m_workspace->addDockWidget(area, dock);
        m_actions.add({"show" + title, title + " Panel", "", "", [dock] {
                           dock->show();
                           dock->raise();
                       }});
        return dock;
    };
    m_workspace->setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    add("Outliner", new Outliner(m_editor, m_actions), Qt::LeftDockWidgetArea);
    QDockWidget* clips = add("Clips", new ClipList(m_editor, m_actions), Qt::LeftDockWidgetArea);
    QDockWidget* set = add("Set", new SetBrowser(m_editor), Qt::LeftDockWidgetArea);
    m_workspace->tabifyDockWidget(clips, set);
    clips->raise();
    connect(&m_editor, &Editor::modesChanged, set, [this, set] {
        // Whoever draws a room is about to furnish it.
        if (m_editor.modes().tool == Tool::Wall) {
            set->raise();
        }
    });
    add("Inspector", new Inspector(m_editor, m_actions), Qt::RightDockWidgetArea);
    QDockWidget* timeline = add("Timeline", new TimelineView(m_editor, m_actions), Qt::BottomDockWidgetArea);
    m_workspace->tabifyDockWidget(timeline,
                                  add("Curves", new CurveView(m_editor, m_actions), Qt::BottomDockWidgetArea));
    m_workspace->tabifyDockWidget(timeline,
                                  add("Script", makeScriptPanel(m_editor, m_actions), Qt::BottomDockWidgetArea));
    m_workspace->tabifyDockWidget(timeline, add("Shots", makeShotList(m_editor, m_actions), Qt::BottomDockWidgetArea));
    auto* problems = new ProblemsPanel(m_editor);
    connect(problems, &ProblemsPanel::relinkRequested, this,
            [this](Uid element, bool textures) { relink(m_editor, *this, element, textures); });
    connect(problems, &ProblemsPanel::boneMapRequested, this, [this](Uid element) {
        m_editor.selection().select(element);
        editBoneMap(m_editor, *this);
    });
    m_problemsDock = add("Problems", problems, Qt::BottomDockWidgetArea);
    m_workspace->tabifyDockWidget(timeline, m_problemsDock);
    timeline->raise();

    m_problemsButton->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_problemsButton->setObjectName("small");
    m_problemsButton->setFocusPolicy(Qt::NoFocus);
    connect(m_problemsButton, &QToolButton::clicked, m_actions["showProblems"], &QAction::trigger);
    statusBar()->addPermanentWidget(m_problemsButton);
    statusBar()->setSizeGripEnabled(false);
}

void MainWindow::followDocument() {
    setWindowTitle(m_editor.document().name().replace("[*]", "[*][*]") + "[*] — Hitmark");
    setWindowModified(m_editor.document().isModified());
    const Diagnostics problems = m_editor.problems();
    m_problemsDock->setWindowTitle(problems.empty() ? "Problems" : QString("Problems (%1)").arg(problems.size()));
    m_problemsButton->setVisible(!problems.empty());
    m_problemsButton->setIcon(icon(hasErrors(problems) ? "error" : "warning"));
    m_problemsButton->setText(QString("%1 problem%2 ").arg(problems.size()).arg(problems.size() == 1 ? "" : "s"));
}

void MainWindow::takeDroppedFile(const QString& file, const Vec3& position) {
    const std::string extension = extensionOf(pathFromQt(file));
    if (extension == ".xml") {
        m_files.open(file);
    } else if (isSoundFile(file)) {
        addSoundFile(file);
    } else if ((extension == ".bvh" || extension == ".vrma") && !m_editor.activeModel().empty()) {
        importClip(m_editor, *this, file);
    } else {
        importModelAt(m_editor, *this, file, position);
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(m_files.mayDiscard());
    if (event->isAccepted()) {
        QSettings settings;
        settings.setValue("geometry", saveGeometry());
        settings.setValue("layout", m_workspace->saveState());
    }
}

} // namespace hitmark::ui
