#include "base/text.h"
#include "edit/casting_edits.h"
#include "edit/element_edits.h"
#include "edit/surface_edits.h"
#include "editor/qt_text.h"
#include "stage/features/say/schema.h"
#include "stage/features/shot/schema.h"
#include "stage/features/shot/shot.h"
#include "ui/dialogs/command_palette.h"
#include "ui/free_spot.h"
#include "ui/kind_actions.h"
#include "ui/main_window.h"
#include "ui/menus.h"
#include "ui/model_flow.h"
#include "ui/panels/outliner.h"
#include "ui/panels/script_panel.h"
#include "ui/views/time_view.h"

#include <QAbstractItemView>
#include <QMenuBar>
#include <QMessageBox>
#include <QSplitter>

// The menus, and the commands that need the window's own views.
namespace hitmark::ui {

namespace {

/// From the first selected item's start to the last one's end, where a shot lasts until the next.
void loopOverSelection(Editor& editor) {
    const Stage& stage = editor.stage();
    TimeSpan all{infinity, -infinity};
    for (const Uid element : editor.selection().elements()) {
        if (const std::optional<TimeSpan> span = stage.timeOf(element)) {
            all = {std::min(all.start, span->start), std::max(all.end, std::min(span->end, stage.duration))};
        }
    }
    for (std::size_t i = 0; i < stage.shots.size(); ++i) {
        if (editor.selection().contains(stage.shots[i].element)) {
            // A loop includes the frame at its end.
            all.end = std::max(all.end,
                               i + 1 < stage.shots.size() ? stage.shots[i + 1].start - 1 / stage.fps : stage.duration);
        }
    }
    if (all.start == infinity) {
        emit editor.notice("Select a shot, a line or anything else on the timeline first");
        return;
    }
    // An instant is seen with a second to each side.
    const double margin = all.end > all.start ? 0 : 1;
    const auto frameFrom = [&](double time) { return std::max(0.0, std::ceil(time * stage.fps - 1e-6) / stage.fps); };
    const TimeSpan loop{frameFrom(all.start - margin), frameFrom(all.end + margin)};
    editor.playback().setLoopRange(loop);
    editor.playback().seek(loop.start);
}

void selectCamerasOfShots(Editor& editor) {
    UidSet cameras;
    for (const Shot& shot : editor.stage().shots) {
        if (shot.isWritten() && editor.selection().contains(shot.element)) {
            cameras.insert(editor.stage().actors[shot.camera].element);
        }
    }
    if (cameras.empty()) {
        emit editor.notice("Select a shot first");
    } else {
        editor.selection().set(std::move(cameras));
    }
}

void renameSelection(Editor& editor, const Actions& actions, QWidget& window) {
    const Element* chosen = editor.scene().find(editor.selection().primary());
    if (chosen && chosen->kind == kinds::say) {
        actions["showScript"]->trigger();
        startRewritingLine(window);
        return;
    }
    // The Shots panel edits its own cells.
    if (auto* list = qobject_cast<QAbstractItemView*>(window.focusWidget());
        list && chosen && chosen->kind == kinds::shot && list->currentIndex().flags().testFlag(Qt::ItemIsEditable)) {
        list->edit(list->currentIndex());
        return;
    }
    actions["showOutliner"]->trigger();
    if (!required(window.findChild<Outliner*>()).startRenaming()) {
        emit editor.notice("Select a thing, a mark or a cue to rename; it must not be locked");
    }
}

} // namespace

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
                   [this] { showCommandPalette(m_actions, m_editor, *this); }});
    m_actions.add({"findThing", "Find in the Scene", "Ctrl+F", "", [this] {
                       m_actions["showOutliner"]->trigger();
                       required(findChild<Outliner*>()).startSearch();
                   }});
    m_actions.add({"rename", "Rename", "F2", "", [this] { renameSelection(m_editor, m_actions, *this); }});
    m_actions.add({"loopSelection", "Loop over Selection", "Shift+L", "loop", [this] { loopOverSelection(m_editor); }});
    m_actions.add(
        {"selectCamera", "Select the Shot's Camera", "", "camera", [this] { selectCamerasOfShots(m_editor); }});
    m_actions.add({"resetLayout", "Reset Layout", "", "", [this] {
                       // While the window is visible, Qt 6.4 can crash as it shows the restored tab bars.
                       const bool wasHidden = m_workspace->isHidden();
                       m_workspace->hide();
                       m_workspace->restoreState(m_usualLayout);
                       m_workspace->setHidden(wasHidden);
                       m_viewport->setFocus();
                   }});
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
    const auto add = [this](const QString& title, const QString& layout) {
        QMenu* menu = menuBar()->addMenu(title);
        layOutMenu(*menu, m_actions, m_editor, layout);
        return menu;
    };
    QMenu* file =
        add("&File", "new open startPage | save saveAs collect | "
                     "[Takes: newTake renameTake deleteTake | chooseTake previousTake nextTake | ghostTake] | "
                     "import importScreenplay importGroup "
                     "[Library: include saveLibrary] reloadModels | export exportObj | quit");
    auto* recent = new QMenu("Open Recent", file);
    file->insertMenu(entryFor(*file, "startPage"), recent);
    connect(recent, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : FileFlow::recentFiles()) {
            recent->addAction(QString(path).replace('&', "&&"), this, [this, path] { m_files.open(path); });
        }
    });
    add("&Edit",
        "undo redo | cut copy paste duplicate rename delete | selectAll cancel findThing "
        "[Box Selection: boxEverything boxThings boxMarks] | "
        "[Tool: toolSelect toolMove toolRotate toolScale | toolPath toolWall toolFloor | pose toolPush] snapSpace | "
        "group ungroup setParent clearParent | hide lock");
    QMenu* additions = add("&Add", "addCharacter addLine addCamera addCue addSound | import addBox addSphere addHandle "
                                   "[Light: addPointLight addSpotLight] [Surface: addRevolve addSweep | editSurface] "
                                   "[Crowd or Projectile: addCrowd | addBoulder addTrident addVolley] | " +
                                       addActionIds(kindTable()));
    auto* declared = new QMenu("Model in This Scene", additions);
    additions->insertMenu(entryFor(*additions, "addBox"), declared);
    connect(declared, &QMenu::aboutToShow, this, [this, declared] {
        declared->clear();
        for (const std::string& id : sortedKeysOf(m_editor.stage().assets)) {
            declared->addAction(toQt(id), this, [this, id] {
                m_editor.apply("Place Model", addActor(m_editor.snapshot(), id, freeSpot()));
            });
        }
    });
    add("&Set", "toolWall toolFloor | addDoor addWindow addStairs addLanding | showSet importGroup | "
                "environment addPointLight addSpotLight");
    add("Act&or",
        "toolPath [Mark: speedStand speedWalk speedJog speedRun | arriveTogether rideOn freeDirection] | "
        "sit lie standUp pickUp putDown give [Door: openDoor closeDoor] [Greet: greet hug] [Strike: punch kick shove] "
        "stepEarlier stepLater | look reach attach | "
        "[Pose: pose | resetPose mirrorPose | copyPose pastePose | savePose] "
        "[Clips: addGait | addClip clipFromFile boneMap | placeModel] "
        "[Physics: toolPush addJoint | ragdoll goLimp | addCollider fitBones colliders] "
        "[Tentacles: addTentacle addRing driveBones | addGuide loopWave tieToStride] "
        "[Battle: makeEnemies removeAgent promoteAgent | aimAt]");
    add("&Dialogue", "addLine importScreenplay | lineEarlier lineLater followLine | "
                     "chooseVoice chooseRecording dropRecording | addSound | coverConversation subtitles");
    add("&Camera", "coverConversation "
                   "[Frame a Shot: frameWide frameFull frameMedium frameClose frameOver frameTwo frameTrack] "
                   "addCamera | cutTo selectCamera | [Move: pushIn pullOut | orbitLeft orbitRight | craneUp craneDown] "
                   "rackFocus [Sensor: sensor0 sensor1 sensor2 sensor3 sensor4 sensor5] | "
                   "lookThrough shotView screening | guides subtitles");
    add("&Time",
        "play [Shuttle: shuttleBack pause shuttleOn] "
        "[Go To: toStart toEnd | previousFrame nextFrame | previousKey nextKey] | "
        "loopRange loopSelection loopIn loopOut | setKey autoKey [Ease: easeLinear easeSmooth easeStep easeBezier] | "
        "addCue untie insertTime removeTime | snapFrames [Units: unitsSeconds unitsFrames unitsTimecode]");
    add("&View", "frameSelection frameAll | viewPerspective viewTop viewFront viewSide | plan shotView | "
                 "shaded wireframe skeleton | ghosts ghostTake vectors frameTicks colliders | drafts");
    add("&Window", "showOutliner showClips showSet showInspector showTimeline showCurves showScript showShots "
                   "showProblems | resetLayout");
    add("&Help", "palette about");
}

Viewport& MainWindow::activeViewport() {
    return m_plan->underMouse() ? *m_plan : *m_viewport;
}

Vec3 MainWindow::freeSpot() {
    return freeSpotNear(m_editor, m_viewport->controller().orbit.target, {},
                        m_viewport->controller().camera().pose.position);
}

} // namespace hitmark::ui
