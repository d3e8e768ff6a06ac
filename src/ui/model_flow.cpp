#include "ui/model_flow.h"

#include "edit/element_edits.h"
#include "edit/import_guess.h"
#include "edit/playhead_ties.h"
#include "editor/qt_text.h"
#include "scene/references.h"
#include "stage/features/model/schema.h"
#include "ui/dialogs/busy.h"
#include "ui/dialogs/import_dialog.h"
#include "ui/free_spot.h"
#include "ui/screenplay_flow.h"

#include <QFileDialog>

namespace hitmark::ui {

namespace {

std::string asWritten(Editor& editor, const QString& file) {
    return relativePath(pathFromQt(file), editor.document().folder());
}

/// Null, after telling the user why, if it cannot be read.
ModelPtr readWithProgress(Editor& editor, QWidget& parent, const QString& file) {
    const auto load = [library = editor.document().library(), written = asWritten(editor, file)](
                          const Progress& /*progress*/) { return library->load({written}); };
    const auto loaded = computeWithProgress(parent, "Reading " + QFileInfo(file).fileName() + "…", load);
    if (!loaded) {
        return nullptr;
    }
    const auto& read = required(*loaded);
    if (!read.model) {
        const QString line = read.errorLine > 0 ? QString("Line %1: ").arg(read.errorLine) : "";
        showFailure(parent, "Could not import " + file, line + toQt(read.error));
    }
    return read.model;
}

std::string idFromFile(const QString& file) {
    return QFileInfo(file).completeBaseName().toLower().toStdString();
}

} // namespace

QString askForModelFile(Editor& editor, QWidget& parent, const QString& title) {
    return QFileDialog::getOpenFileName(
        &parent, title, pathToQt(editor.document().folder()),
        "Models and motion (*.ms3d *.txt *.obj *.glb *.gltf *.vrm *.vrma *.fbx *.dae *.bvh);;All files (*)");
}

void importModelAt(Editor& editor, QWidget& parent, const QString& file, const Vec3& position) {
    if (const std::string extension = extensionOf(pathFromQt(file)); extension == ".fountain" || extension == ".spmd") {
        importScreenplay(editor, parent, file);
        return;
    }
    const std::string written = asWritten(editor, file);
    const Scene scene = editor.scene();
    for (const Element* declared : scene.all(kinds::model)) {
        if (declared->value(prop::file) == written) {
            editor.apply("Place Model", addActor(editor.snapshot(), declared->id(), position));
            return;
        }
    }
    const ModelPtr model = readWithProgress(editor, parent, file);
    if (!model) {
        return;
    }
    ImportDialog dialog(parent, guessModelElement(*model, freeId(scene.root(), idFromFile(file)), written),
                        scene.root(), *editor.document().library());
    if (dialog.exec() == QDialog::Accepted) {
        const Vec3 spot = clearOfOthers(editor, dialog.bounds(), position + unitY * dialog.lift());
        editor.apply("Import Model",
                     addModelAndActor(scene, dialog.modelElement(), dialog.actorId(), dialog.gaitClips(), spot));
    }
}

void importClip(Editor& editor, QWidget& parent, const QString& file) {
    const std::string model = editor.activeModel();
    const ModelPtr source = readWithProgress(editor, parent, file);
    if (!source) {
        return;
    }
    if (source->animations.size() > 1 && source->animations.front().name != "all") {
        editor.apply("Add Clip Library", addClip(editor.scene(), model,
                                                 Element::make(kinds::clips).set(prop::file, asWritten(editor, file))));
        emit editor.notice(
            QString("%1 clips are now in the Clips panel; point at one to see it").arg(source->animations.size()));
        return;
    }
    Edit edit =
        addClip(editor.scene(), model,
                Element::make(kinds::clip).set(prop::id, idFromFile(file)).set(prop::file, asWritten(editor, file)));
    if (const Element* actor = editor.activeActor(); actor && !editor.isLocked(actor->uid) && !edit.made.empty()) {
        const std::string clip = required(edit.scene.find(*edit.made.begin())).id();
        const TimeRef start = timeAtPlayhead(edit.scene, editor.snapshot(), actor->uid);
        edit = addStrip({edit.scene, editor.document().sharedStage()}, actor->uid, clip, start);
    }
    editor.apply("Add Clip from File", edit);
}

void relink(Editor& editor, QWidget& parent, Uid element, bool textures) {
    const QString chosen = textures ? QFileDialog::getExistingDirectory(&parent, "Find the Folder with the Textures",
                                                                        pathToQt(editor.document().folder()))
                                    : askForModelFile(editor, parent, "Relink");
    if (!chosen.isEmpty()) {
        applyAfterLoading(editor, parent, "Relink", editor.scene().update(element, [&](Element& edited) {
            edited.set(textures ? prop::textures : prop::file, asWritten(editor, chosen));
        }));
    }
}

} // namespace hitmark::ui
