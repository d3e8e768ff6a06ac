#include "edit/camera_edits.h"
#include "editor/qt_text.h"
#include "stage/features/camera/schema.h"
#include "ui/dialogs/busy.h"
#include "ui/framing_actions.h"
#include "ui/main_window.h"
#include "ui/target_pick.h"
#include "ui/views/screening.h"
#include <QFileDialog>
#include <QSplitter>

namespace hitmark::ui {

void MainWindow::addCameraActions() {
    m_actions.add({"addCamera", "Add Camera from View", "Ctrl+Shift+C", "camera", [this] {
                       m_editor.apply("Add Camera",
                                      addCameraFrom(m_editor.snapshot(), activeViewport().controller().camera()));
                   }});
    m_actions.add({"cutTo", "Cut to Camera", "Shift+C", "shot", [this] {
                       const Element* active = m_editor.activeActor();
                       const bool isCamera = active && active->kind == kinds::camera;
                       const Uid chosen = isCamera ? active->uid : askForThing(m_editor, "Cut to", kinds::camera);
                       if (const Element* camera = m_editor.scene().find(chosen)) {
                           if (isCamera && m_editor.editable(kinds::camera).size() > 1) {
                               emit m_editor.notice("A shot has one camera, so this is a cut to " + toQt(camera->id()));
                           }
                           m_editor.apply("Cut to Camera", cutTo(m_editor.snapshot(), camera->id()));
                       }
                   }});
    addFramingActions(m_actions, m_editor, [this] { showBeside(*m_shot, !m_viewport->controller().through); });
    for (std::size_t i = 0; i < sensorPresets.size(); ++i) {
        const SensorPreset preset = sensorPresets[i];
        m_actions.add({QString("sensor%1").arg(i), QString("%1 Sensor (%2 mm)").arg(preset.name).arg(preset.width), "",
                       "", [this, preset] {
                           const UidSet cameras = m_editor.editable(kinds::camera);
                           if (cameras.empty()) {
                               emit m_editor.notice("Select a camera first");
                               return;
                           }
                           m_editor.apply("Set Sensor", m_editor.scene().update(cameras, [&](Element& camera) {
                               camera.set(prop::sensor, preset.width);
                           }));
                       }});
    }
    m_actions.add({"environment", "Sun, Sky and Ground", "", "sun",
                   [this] { m_editor.apply("Add Environment", editEnvironment(m_editor.scene())); }});
    m_actions["environment"]->setWhatsThis("The environment and its lighting: day, overcast, dusk or night");
    m_actions.add({"addSound", "Add Sound…", "", "sound", [this] {
                       const QString file = QFileDialog::getOpenFileName(
                           this, "Add Sound", pathToQt(m_editor.document().folder()),
                           "Sound (*.wav *.flac *.ogg *.opus *.mp3 *.aif *.aiff);;All files (*)");
                       if (!file.isEmpty()) {
                           addSoundFile(file);
                       }
                   }});
    addShotViews();
}

void MainWindow::addShotViews() {
    const auto hasCamera = [this] {
        const bool has = m_editor.stage().cameraAt(0).has_value();
        if (!has) {
            emit m_editor.notice("There is no camera yet; Camera > Add Camera from View makes one");
        }
        return has;
    };
    m_actions.add({"lookThrough", "Look Through Camera", "0", "look",
                   [this, hasCamera] {
                       ViewController& view = m_viewport->controller();
                       const Element* active = m_editor.activeActor();
                       if (view.lookedThrough() || !hasCamera()) {
                           view.through.reset();
                       } else {
                           view.through = active && active->kind == kinds::camera ? active->uid : 0;
                       }
                       m_viewport->update();
                   },
                   [this] { return m_viewport->controller().lookedThrough().has_value(); }});
    m_viewport->controller().showsPrompts = true;
    m_shot->controller().through = 0;
    m_shot->hide();
    m_actions.add({"shotView", "Shot View", "Shift+N", "shot-view",
                   [this, hasCamera] { showBeside(*m_shot, m_shot->isHidden() && hasCamera()); },
                   [this] { return !m_shot->isHidden(); }});
    m_actions.add({"screening", "Play the Cut Full Screen", "F11", "", [this] {
                       // With a second screen, the editor can still be reached while one plays.
                       for (Screening* earlier : findChildren<Screening*>()) {
                           earlier->close();
                       }
                       (new Screening(m_editor, m_viewport->controller().orbit, *this))->showFullScreen();
                   }});
    connect(&m_editor.document(), &Document::opened, this, [this] {
        m_viewport->controller().through.reset();
        showBeside(*m_shot, !m_editor.stage().shots.empty());
    });
}

void MainWindow::showBeside(Viewport& view, bool shown) {
    if (view.isHidden() == shown) {
        if (shown) {
            m_viewport->controller().keepSidesInSight();
        }
        // Three views would be slivers.
        if (shown && &view == m_shot) {
            m_plan->hide();
        }
        view.setVisible(shown);
        required(qobject_cast<QSplitter*>(view.parentWidget())).setSizes({3000, 2000, 2600, 1800});
        view.frameAllSoon();
    }
    m_actions.refresh();
}

void MainWindow::addSoundFile(const QString& file) {
    applyAfterLoading(m_editor, *this, "Add Sound",
                      addSound(m_editor.snapshot(), relativePath(pathFromQt(file), m_editor.document().folder())));
}

} // namespace hitmark::ui
