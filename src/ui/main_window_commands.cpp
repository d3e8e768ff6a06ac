#include "base/numbers.h"
#include "base/text.h"
#include "edit/casting_edits.h"
#include "edit/element_edits.h"
#include "edit/surface_edits.h"
#include "editor/qt_text.h"
#include "stage/features/set/set.h"
#include "ui/dialogs/command_palette.h"
#include "ui/kind_actions.h"
#include "ui/main_window.h"
#include "ui/model_flow.h"
#include "ui/views/time_view.h"

#include <QMenuBar>
#include <QMessageBox>
#include <QSplitter>

// The menus, and the commands that need the window's own views.
namespace hitmark::ui {

void MainWindow::addStageActions() {
    const auto startWith = [this](Tool tool) {
        m_editor.setModes([&](Modes& modes) {
            modes.tool = tool;
            modes.posing = false;
        });
    };
    m_actions.add({"addCharacter", "Add Character", "C", "character", [this, startWith] {
                       m_editor.apply("Add Character", addCharacter(m_editor.snapshot(), freeSpot()));
                       startWith(Tool::Path);
                   }});
    const auto addModel = [&](const QString& id, const QString& label, const QString& iconName,
                              const std::string& model) {
        m_actions.add({id, label, "", iconName, [this, label, model, startWith] {
                           m_editor.apply(label, addActor(m_editor.snapshot(), model, freeSpot()));
                           startWith(Tool::Move);
                       }});
    };
    addModel("addBox", "Add Box", "box", "box");
    addModel("addSphere", "Add Sphere", "sphere", "sphere");
    addModel("addHandle", "Add Empty Handle", "handle", "");
    for (const bool swept : {false, true}) {
        const QString label = swept ? "Add Swept Surface" : "Add Revolved Surface";
        m_actions.add({swept ? "addSweep" : "addRevolve", label, "", swept ? "" : "surface", [this, label, swept] {
                           m_editor.apply(label, addSurface(m_editor.scene(), swept, freeSpot()));
                           if (const Element* surface =
                                   surfaceAround(m_editor.scene(), m_editor.selection().primary())) {
                               m_editor.selection().select(surface->uid);
                           }
                       }});
    }
    m_actions.add({"import", "Import Model…", "Ctrl+I", "import", [this] {
                       if (const QString file = askForModelFile(m_editor, *this, "Import Model"); !file.isEmpty()) {
                           importModelAt(m_editor, *this, file, freeSpot());
                       }
                   }});
    const auto withModel = [this](std::function<void()> run) {
        return [this, run = std::move(run)] {
            if (m_editor.activeModel().empty()) {
                emit m_editor.notice("Select a model, or an actor that has one");
            } else {
                run();
            }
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
            if (pointedAt != timeViews.end()) {
                (*pointedAt)->frameAll();
            } else {
                (view.*frame)();
            }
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
    m_actions.add({"plan", "Plan View", "N", "plan", [this] { showBeside(*m_plan, m_plan->isHidden()); },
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

void MainWindow::addMenus() {
    const auto add = [this](const QString& title, const QString& ids) {
        QMenu* menu = menuBar()->addMenu(title);
        m_actions.fill(*menu, ids);
        return menu;
    };
    QMenu* file = add(
        "&File",
        "new open startPage | save saveAs collect | import importScreenplay importGroup reloadModels export | quit");
    auto* recent = new QMenu("Open Recent", file);
    file->insertMenu(m_actions["startPage"], recent);
    connect(recent, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : FileFlow::recentFiles()) {
            recent->addAction(QString(path).replace('&', "&&"), this, [this, path] { m_files.open(path); });
        }
    });
    add("&Edit", "undo redo | cut copy paste duplicate delete | group ungroup setParent clearParent hide lock | "
                 "selectAll cancel | toolSelect toolMove toolRotate "
                 "toolScale toolPath pose toolPush snapSpace");
    QMenu* declared =
        add("&Add", "addCharacter addBox addSphere addHandle import | addRevolve addSweep | addCrowd addBoulder "
                    "addTrident addVolley | addCamera addSound addCue " +
                        addActionIds(kindTable()) + " |")
            ->addMenu("Model in This Scene");
    connect(declared, &QMenu::aboutToShow, this, [this, declared] {
        declared->clear();
        for (const std::string& id : sortedKeysOf(m_editor.stage().assets)) {
            declared->addAction(toQt(id), this, [this, id] {
                m_editor.apply("Place Model", addActor(m_editor.snapshot(), id, freeSpot()));
            });
        }
    });
    add("Set", "toolWall toolFloor | addDoor addWindow addStairs addLanding showSet | importGroup");
    add("&Do", "sit lie | openDoor closeDoor | pickUp putDown give | greet hug | punch kick shove | "
               "stepEarlier stepLater");
    add("Dia&logue", "addLine importScreenplay | chooseVoice chooseRecording dropRecording | lineEarlier lineLater "
                     "followLine | coverConversation subtitles | addSound");
    add("A&ctor", "look reach attach | addGait addClip clipFromFile boneMap | toolPush addJoint");
    add("P&ose", "pose | resetPose mirrorPose | copyPose pastePose | savePose");
    add("&Tentacle", "addTentacle addRing driveBones | addGuide loopWave tieToStride");
    add("&Surface", "addRevolve addSweep editSurface | exportObj saveLibrary include");
    add("&Battle",
        "addCrowd makeEnemies removeAgent promoteAgent | addBoulder addTrident addVolley aimAt | ragdoll goLimp | "
        "addCollider fitBones colliders");
    QMenu* camera =
        add("Came&ra",
            "coverConversation | frameWide frameFull frameMedium frameClose frameOver frameTwo | addCamera cutTo | "
            "pushIn pullOut orbitLeft orbitRight craneUp craneDown rackFocus | lookThrough shotView guides subtitles "
            "screening | "
            "environment addPointLight addSpotLight |");
    m_actions.fill(*camera->addMenu("Sensor"), "sensor0 sensor1 sensor2 sensor3 sensor4 sensor5");
    add("&Mark", "speedStand speedWalk speedJog speedRun | arriveTogether rideOn untie freeDirection");
    add("&Key", "setKey autoKey | easeLinear easeSmooth easeStep easeBezier | insertTime removeTime | snapFrames");
    add("&Play", "play shuttleBack pause shuttleOn | previousFrame nextFrame previousKey nextKey toStart toEnd | "
                 "loopIn loopOut loopRange | unitsFrames unitsSeconds unitsTimecode");
    add("&View",
        "frameSelection frameAll | viewPerspective viewTop viewFront viewSide plan shotView | shaded wireframe "
        "skeleton | ghosts vectors frameTicks colliders");
    add("&Window", "showOutliner showClips showSet showInspector showTimeline showCurves showScript showShots "
                   "showProblems | resetLayout");
    add("&Help", "palette about");
}

Viewport& MainWindow::activeViewport() {
    return m_plan->underMouse() ? *m_plan : *m_viewport;
}

Vec3 MainWindow::freeSpot() {
    Vec3 spot = glm::round(horizontal(m_viewport->controller().orbit.target));
    const Stage& stage = m_editor.stage();
    spot = stage.ground.pointUnder(spot + unitY * m_viewport->controller().orbit.target.y);
    const std::vector<MarkRef> marks = visibleMarks(m_editor);
    const auto isTaken = [&](const Vec3& tried) {
        const auto isNear = [&](const Vec3& other) { return glm::length(horizontal(other - tried)) < 0.9; };
        for (std::size_t i = 0; i < stage.actors.size(); ++i) {
            if (!isFixture(stage.actors[i]) && isNear(m_editor.frame().actors[i].world.position)) {
                return true;
            }
        }
        return std::ranges::any_of(marks, isNear, &MarkRef::position) ||
               stage.ground.ownerNear(tried + unitY * 0.7, 0.45) != 0;
    };
    // In a room, it looks all round before it goes farther off.
    const Vec3 middle = spot;
    for (int tried = 1; isTaken(spot) && tried < 100'000; ++tried) {
        const double way = stage.ground.hasSet() ? 0.5 * std::sqrt(tried) : tried;
        spot = stage.ground.pointUnder(middle +
                                       roundTo(yawRotation(stage.ground.hasSet() ? 2.4 * tried : 0) * unitX * way, 1));
    }
    return spot;
}

} // namespace hitmark::ui
