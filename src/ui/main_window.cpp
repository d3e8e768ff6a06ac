#include "ui/main_window.h"

#include "base/text.h"
#include "editor/edits/element_edits.h"
#include "editor/edits/surface_edits.h"
#include "editor/qt_text.h"
#include "ui/dialogs/command_palette.h"
#include "ui/model_flow.h"
#include "ui/panels/clip_list.h"
#include "ui/panels/inspector.h"
#include "ui/panels/outliner.h"
#include "ui/panels/problems_panel.h"
#include "ui/panels/profile_panel.h"
#include "ui/panels/start_page.h"
#include "ui/panels/transport_bar.h"
#include "ui/theme.h"
#include "ui/views/curve_view.h"
#include "ui/views/timeline_view.h"

#include <QMenuBar>
#include <QMessageBox>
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
    addProceduralActions(m_actions, m_editor, *this);
    addModeActions(m_actions, m_editor);
    addPlaybackActions(m_actions, m_editor);
    addStageActions();
    addViewActions();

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
    connect(m_viewport, &QOpenGLWidget::frameSwapped, this, [this] {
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
}

void MainWindow::addStageActions() {
    const auto addModel = [this](const QString& id, const QString& label, const QString& keys, const QString& iconName,
                                 const std::string& model) {
        m_actions.add({id, label, keys, iconName, [this, label, model] {
                           m_editor.apply(label, addActor(m_editor.snapshot(), model, freeSpot()));
                           m_editor.setModes([&](Modes& modes) {
                               modes.tool = model == "mannequin" ? Tool::Path : Tool::Move;
                               modes.posing = false;
                           });
                       }});
    };
    addModel("addCharacter", "Add Character", "C", "character", "mannequin");
    addModel("addBox", "Add Box", "", "box", "box");
    addModel("addSphere", "Add Sphere", "", "sphere", "sphere");
    addModel("addHandle", "Add Empty Handle", "", "handle", "");
    for (const bool swept : {false, true}) {
        const QString label = swept ? "Add Swept Surface" : "Add Revolved Surface";
        m_actions.add({swept ? "addSweep" : "addRevolve", label, "", swept ? "" : "surface", [this, label, swept] {
                           m_editor.apply(label, addSurface(m_editor.scene(), swept, freeSpot()));
                           m_editor.selection().select(
                               surfaceAround(m_editor.scene(), m_editor.selection().primary())->uid);
                       }});
    }
    m_actions.add({"import", "Import Model…", "Ctrl+I", "import", [this] {
                       if (const QString file = askForModelFile(m_editor, *this, "Import Model"); !file.isEmpty()) {
                           importModelAt(m_editor, *this, file, freeSpot());
                       }
                   }});
    const auto withModel = [this](std::function<void()> run) {
        return [this, run = std::move(run)] {
            m_editor.activeModel().empty() ? emit m_editor.notice("Select a model, or an actor that has one") : run();
        };
    };
    m_actions.add({"placeModel", "Place on Stage", "", "", withModel([this] {
                       m_editor.apply("Place Model", addActor(m_editor.snapshot(), m_editor.activeModel(), freeSpot()));
                   })});
    m_actions.add({"clipFromFile", "Add Clip from File…", "", "import", withModel([this] {
                       if (const QString file = askForModelFile(m_editor, *this, "Add Clip from File");
                           !file.isEmpty()) {
                           importClip(m_editor, *this, file);
                       }
                   })});
}

void MainWindow::addViewActions() {
    const auto addView = [this](ActionSpec spec, std::function<void(ViewController&)> change) {
        spec.run = [this, change = std::move(change)] {
            change(activeViewport().controller());
            activeViewport().update();
        };
        m_actions.add(std::move(spec));
    };
    const auto frames = [this](void (ViewController::*frame)()) {
        return [this, frame](ViewController& view) {
            const QList<TimeView*> timeViews = findChildren<TimeView*>();
            const auto pointedAt = std::ranges::find_if(
                timeViews, [](const TimeView* each) { return each->underMouse() && !each->showsWholeScene(); });
            pointedAt != timeViews.end() ? (*pointedAt)->frameAll() : (view.*frame)();
        };
    };
    addView({"frameSelection", "Frame Selection", "F", "frame"}, frames(&ViewController::frameSelection));
    addView({"frameAll", "Frame All", "Shift+F"}, frames(&ViewController::frameAll));
    addView({"viewPerspective", "Perspective View", "5"},
            [](ViewController& view) { view.look(ViewPreset::Perspective); });
    addView({"viewTop", "Top View", "7"}, [](ViewController& view) { view.look(ViewPreset::Top); });
    addView({"viewFront", "Front View", "8"}, [](ViewController& view) { view.look(ViewPreset::Front); });
    addView({"viewSide", "Side View", "9"}, [](ViewController& view) { view.look(ViewPreset::Side); });
    m_plan->controller().look(ViewPreset::Top);
    m_plan->controller().staysOverhead = true;
    m_plan->hide();
    m_actions.add({"plan", "Plan View", "N", "plan",
                   [this] {
                       m_plan->setVisible(m_plan->isHidden());
                       qobject_cast<QSplitter*>(m_plan->parentWidget())->setSizes({3000, 2000, 1800});
                       m_plan->frameAllSoon();
                   },
                   [this] { return !m_plan->isHidden(); }});
    m_actions.add({"palette", "Find a Command…", "Ctrl+K; Ctrl+Shift+P; F3", "search",
                   [this] { showCommandPalette(m_actions, *this); }});
    m_actions.add({"resetLayout", "Reset Layout", "", "", [this] { m_workspace->restoreState(m_usualLayout); }});
    m_actions.add(
        {"startPage", "Start Page", "", "", [this] { m_pages->setCurrentIndex(1 - m_pages->currentIndex()); }});
    m_actions.add({"about", "About Hitmark", "", "", [this] {
                       QMessageBox::about(
                           this, "About Hitmark",
                           "Hitmark " HITMARK_VERSION
                           "\n\nHover over anything for a hint. Ctrl+K lists every command with its shortcut.");
                   }});
    m_actions.add({"quit", "Quit", "Ctrl+Q", "", [this] { close(); }});
}

QMainWindow* MainWindow::makeWorkspace() {
    auto* workspace = new QMainWindow(nullptr, Qt::Widget);
    QToolBar* tools = workspace->addToolBar("Tools");
    tools->setObjectName("tools");
    tools->setMovable(false);
    tools->setIconSize({20, 20});
    m_actions.fill(*tools, "open save export | undo redo | addCharacter addBox addSphere import | toolSelect toolMove "
                           "toolRotate toolScale toolPath pose toolPush snapSpace | "
                           "speedStand speedWalk speedJog speedRun arriveTogether | shaded wireframe skeleton | ghosts "
                           "vectors plan frameSelection | palette");
    for (const auto& [id, caption] : {std::pair("addCharacter", "Character"), {"toolPath", "Path"}}) {
        m_actions[id]->setIconText(caption);
        qobject_cast<QToolButton*>(tools->widgetForAction(m_actions[id]))
            ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }
    auto* views = new QSplitter;
    for (Viewport* view : {m_viewport, m_plan}) {
        views->addWidget(view);
        connect(view, &Viewport::fileDropped, this, &MainWindow::takeDroppedFile);
    }
    views->addWidget(new ProfilePanel(m_editor));
    views->setSizes({3000, 2000, 1800});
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
    add("Clips", new ClipList(m_editor, m_actions), Qt::LeftDockWidgetArea);
    add("Inspector", new Inspector(m_editor, m_actions), Qt::RightDockWidgetArea);
    QDockWidget* timeline = add("Timeline", new TimelineView(m_editor, m_actions), Qt::BottomDockWidgetArea);
    m_workspace->tabifyDockWidget(timeline,
                                  add("Curves", new CurveView(m_editor, m_actions), Qt::BottomDockWidgetArea));
    auto* problems = new ProblemsPanel(m_editor);
    connect(problems, &ProblemsPanel::relinkRequested, this,
            [this](Uid element, bool textures) { relink(m_editor, *this, element, textures); });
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

void MainWindow::addMenus() {
    const auto add = [this](const QString& title, const QString& ids) {
        QMenu* menu = menuBar()->addMenu(title);
        m_actions.fill(*menu, ids);
        return menu;
    };
    QMenu* file = add("&File", "new open startPage | save saveAs | import reloadModels export | quit");
    auto* recent = new QMenu("Open Recent", file);
    file->insertMenu(m_actions["startPage"], recent);
    connect(recent, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : FileFlow::recentFiles()) {
            recent->addAction(QString(path).replace('&', "&&"), this, [this, path] { m_files.open(path); });
        }
    });
    add("&Edit", "undo redo | cut copy paste duplicate delete | selectAll cancel | toolSelect toolMove toolRotate "
                 "toolScale toolPath pose toolPush snapSpace");
    QMenu* declared = add("&Add", "addCharacter addBox addSphere addHandle import | addRevolve addSweep | addCue |")
                          ->addMenu("Model in This Scene");
    connect(declared, &QMenu::aboutToShow, this, [this, declared] {
        declared->clear();
        for (const std::string& id : sortedKeysOf(m_editor.stage().assets)) {
            declared->addAction(toQt(id), this, [this, id] {
                m_editor.apply("Place Model", addActor(m_editor.snapshot(), id, freeSpot()));
            });
        }
    });
    add("A&ctor", "look reach pickUp putDown attach | addGait addClip clipFromFile boneMap | toolPush addJoint");
    add("&Tentacle", "addTentacle addRing driveBones | addGuide loopWave tieToStride");
    add("&Surface", "addRevolve addSweep editSurface | exportObj saveLibrary include");
    add("&Mark", "speedStand speedWalk speedJog speedRun | arriveTogether untie freeDirection");
    add("&Key", "setKey autoKey | easeLinear easeSmooth easeStep easeBezier | insertTime removeTime | snapFrames");
    add("&Play", "play shuttleBack pause shuttleOn | previousFrame nextFrame previousKey nextKey toStart toEnd | "
                 "loopIn loopOut loopRange | unitsFrames unitsSeconds unitsTimecode");
    add("&View", "frameSelection frameAll | viewPerspective viewTop viewFront viewSide plan | shaded wireframe "
                 "skeleton | ghosts vectors frameTicks");
    add("&Window", "showOutliner showClips showInspector showTimeline showCurves showProblems | resetLayout");
    add("&Help", "palette about");
}

void MainWindow::followDocument() {
    setWindowTitle(m_editor.document().name().replace("[*]", "[*][*]") + "[*] — Hitmark");
    setWindowModified(m_editor.document().isModified());
    const Diagnostics& problems = m_editor.stage().diagnostics;
    m_problemsDock->setWindowTitle(problems.empty() ? "Problems" : QString("Problems (%1)").arg(problems.size()));
    m_problemsButton->setVisible(!problems.empty());
    m_problemsButton->setIcon(icon(hasErrors(problems) ? "error" : "warning"));
    m_problemsButton->setText(QString("%1 problem%2 ").arg(problems.size()).arg(problems.size() == 1 ? "" : "s"));
}

void MainWindow::takeDroppedFile(const QString& file, const Vec3& position) {
    const std::string extension = extensionOf(pathFromQt(file));
    if (extension == ".xml") {
        m_files.open(file);
    } else if (extension == ".bvh" && !m_editor.activeModel().empty()) {
        importClip(m_editor, *this, file);
    } else {
        importModelAt(m_editor, *this, file, position);
    }
}

Viewport& MainWindow::activeViewport() {
    return m_plan->underMouse() ? *m_plan : *m_viewport;
}

Vec3 MainWindow::freeSpot() {
    Vec3 spot = glm::round(horizontal(m_viewport->controller().orbit.target));
    const auto isNear = [&](const Vec3& other) { return glm::length(horizontal(other - spot)) < 0.9; };
    while (
        std::ranges::any_of(m_editor.frame().actors, isNear,
                            [](const ActorFrame& actor) { return actor.world.position; }) ||
        std::ranges::any_of(visibleMarks(m_editor), isNear, [](const MarkRef& mark) { return mark.mark().position; })) {
        spot.x += 1;
    }
    return spot;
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
