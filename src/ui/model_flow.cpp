#include "ui/model_flow.h"

#include "edit/choices.h"
#include "edit/element_edits.h"
#include "edit/import_guess.h"
#include "edit/playhead_ties.h"
#include "editor/qt_text.h"
#include "scene/references.h"
#include "stage/features/model/schema.h"
#include "stage/features/play/schema.h"
#include "ui/dialogs/busy.h"
#include "ui/dialogs/import_dialog.h"
#include "ui/free_spot.h"
#include "ui/screenplay_flow.h"
#include "ui/whole_selection.h"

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

/// In the same folder. Empty if there is none.
QString imageNamedAfter(const QString& file) {
    for (const QFileInfo& image : QFileInfo(file).dir().entryInfoList({"*.png", "*.jpg", "*.jpeg", "*.tga", "*.bmp"})) {
        if (isNamedAlike(file.toStdString(), image.fileName().toStdString())) {
            return image.filePath();
        }
    }
    return {};
}

/// Each selected actor plays the clip that `declared` made for its model.
Edit withStripsOfNewClips(const Editor& editor, const Edit& declared) {
    std::map<std::string, std::string> clipOfModel;
    declared.scene.visit([&](const Element& element, const Element& top) {
        if (declared.made.contains(element.uid)) {
            clipOfModel[top.id()] = element.id();
        }
    });
    Edit played(declared.scene);
    for (const Element* actor : selectedThings(editor)) {
        const auto clip = clipOfModel.find(modelIdOf(*actor));
        if (clip != clipOfModel.end() && actor->kind->holds(kinds::play) && !editor.isLocked(actor->uid)) {
            const TimeRef start = timeAtPlayhead(played.scene, editor.snapshot(), actor->uid);
            Edit added = addStrip({played.scene, editor.snapshot().stage}, actor->uid, clip->second, start);
            played.scene = added.scene;
            played.made.merge(added.made);
        }
    }
    return played.made.empty() ? declared : played;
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
    Element guess = guessModelElement(*model, freeId(scene.root(), guessId(file.toStdString())), written);
    if (const QString image = awaitsTexture(*model) ? imageNamedAfter(file) : ""; !image.isEmpty()) {
        guess.set(prop::texture, asWritten(editor, image));
    }
    ImportDialog dialog(parent, guess, scene.root(), *editor.document().library());
    if (dialog.exec() == QDialog::Accepted) {
        const Vec3 spot = clearOfOthers(editor, dialog.bounds(), position + unitY * dialog.lift());
        editor.apply("Import Model", addModelAndActor(scene, dialog.modelElement(), dialog.actorId(),
                                                      dialog.gaitClips(), spot, dialog.isSolid()));
    }
}

void importClip(Editor& editor, QWidget& parent, const QString& file) {
    const Names models = modelsForClips(editor);
    if (models.empty()) {
        emit editor.notice("Select a model, or an actor that has one");
        return;
    }
    const ModelPtr source = readWithProgress(editor, parent, file);
    if (!source) {
        return;
    }
    const std::string written = asWritten(editor, file);
    if (source->animations.size() > 1 && source->animations.front().name != "all") {
        editor.apply("Add Clip Library",
                     addClipToEach(editor.scene(), models, Element::make(kinds::clips).set(prop::file, written)));
        emit editor.notice(
            QString("%1 clips are now in the Clips panel; point at one to see it").arg(source->animations.size()));
        return;
    }
    const Edit declared = addClipToEach(editor.scene(), models,
                                        Element::make(kinds::clip)
                                            .set(prop::id, QFileInfo(file).completeBaseName().toLower().toStdString())
                                            .set(prop::file, written));
    editor.apply("Add Clip from File", withStripsOfNewClips(editor, declared));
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
