#include "edit/procedural_edits.h"
#include "edit/surface_edits.h"
#include "editor/qt_text.h"
#include "editor/viewport/handles.h"
#include "io/export/export_files.h"
#include "io/export/obj_export.h"
#include "io/scene/scene_file.h"
#include "stage/features/model/schema.h"
#include "stage/features/tentacle/schema.h"
#include "ui/actions.h"
#include "ui/dialogs/busy.h"
#include "ui/whole_selection.h"

#include <QFileDialog>
#include <QInputDialog>

namespace hitmark::ui {

namespace {

void addTentacleActions(Actions& actions, Editor& editor, QWidget& window) {
    using Growth = std::function<Edit(const Snapshot&, const Subject&)>;
    // `ask` runs once for all the subjects.
    const auto onSubjects = [&](ActionSpec spec, bool needsBone, const std::function<Growth()>& ask) {
        spec.run = [&editor, needsBone, ask, label = QString(spec.text).remove("…")] {
            const std::vector<Subject> subjects = selectedSubjects(editor);
            if (subjects.empty() || (needsBone && subjects.front().part.empty())) {
                emit editor.notice(needsBone ? "Press B and pick a bone first"
                                             : "Select an actor, or press B and pick a bone");
                return;
            }
            std::vector<Uid> actors;
            std::ranges::transform(subjects, std::back_inserter(actors), &Subject::owner);
            applyToEach(editor, label, actors, [&, edit = ask()](const Snapshot& from, Uid actor) {
                return edit(from, {actor, subjects.front().part});
            });
        };
        actions.add(std::move(spec));
    };
    const auto growing = [](int count) {
        return [count](const Snapshot& from, const Subject& on) { return addTentacles(from, on, count); };
    };
    onSubjects({"addTentacle", "Add Tentacle", "", "tentacle"}, false, [growing] { return growing(1); });
    onSubjects({"addRing", "Add Ring of Tentacles…"}, false, [growing, &window] {
        bool accepted = false;
        const int count = QInputDialog::getInt(&window, "Ring of Tentacles", "How many?", 8, 2, 64, 1, &accepted);
        return growing(accepted ? count : 0);
    });
    onSubjects({"driveBones", "Wave Bones from Here"}, true, [] { return driveBones; });
    onSubjects({"addJoint", "Set Joint Stiffness and Limits"}, true,
               [] { return [](const Snapshot& from, const Subject& bone) { return addJoint(from.scene, bone); }; });

    const auto onTentacles = [&](const QString& id, const QString& label,
                                 const std::function<Edit(const UidSet&)>& edit) {
        actions.add({id, label, "", "", [&editor, label, edit] {
                         const UidSet tentacles = editor.editable(kinds::tentacle);
                         if (tentacles.empty()) {
                             emit editor.notice("Select a tentacle first");
                         } else {
                             editor.apply(label, edit(tentacles));
                         }
                     }});
    };
    actions.add({"addGuide", "Add Guide", "", "", [&editor] {
                     const std::vector<Uid> tentacles = editableInOrder(editor, kinds::tentacle);
                     if (tentacles.empty()) {
                         emit editor.notice("Select a tentacle first");
                     }
                     applyToEach(editor, "Add Guide", tentacles, addGuide);
                 }});
    onTentacles("loopWave", "Make It Loop", [&editor](const UidSet& all) {
        return loopTentacles(editor.snapshot(), all, editor.playback().range());
    });
    onTentacles("tieToStride", "Tie to Stride",
                [&editor](const UidSet& all) { return tieToStride(editor.scene(), all); });
}

void saveChosenFile(Editor& editor, QWidget& window, const QString& name, const QString& filter,
                    const std::string& bytes) {
    const QString file = askWhereToSave(window, pathToQt(editor.document().folder()), name, filter);
    try {
        if (!file.isEmpty()) {
            const Document& document = editor.document();
            exportOneFile({pathFromQt(file), document.library()->sourcesWith(document.file())}, bytes);
            emit editor.notice("Saved " + file);
        }
    } catch (const FileError& error) {
        showFailure(window, "Could not save " + file, error.what());
    }
}

void addSurfaceActions(Actions& actions, Editor& editor, QWidget& window) {
    const auto onSurface = [&](const QString& id, const QString& label,
                               const std::function<void(const Element&)>& run) {
        actions.add({id, label, "", "", [&editor, run] {
                         const Scene scene = editor.scene();
                         if (const Element* surface = surfaceAround(scene, editor.selection().primary())) {
                             run(*surface);
                         } else {
                             emit editor.notice("Select a surface, or an actor that has one");
                         }
                     }});
    };
    onSurface("editSurface", "Edit Surface",
              [&editor](const Element& surface) { editor.selection().select(surface.uid); });
    onSurface("exportObj", "Export as OBJ…", [&editor, &window](const Element& surface) {
        const Element* actor = editor.activeActor();
        if (const AssetPtr asset = editor.assetNamed(surface.id())) {
            const double shape = actor ? valueOf(editor.snapshot(), {actor->uid}, prop::shape).x : 0;
            saveChosenFile(editor, window, toQt(surface.id()) + ".obj", "OBJ (*.obj)",
                           writeObj(*asset->model, surface.id(), shape));
        }
    });
    actions.add({"saveLibrary", "Save to Library…", "", "", [&editor, &window] {
                     const Element* surface = surfaceAround(editor.scene(), editor.selection().primary());
                     saveChosenFile(editor, window, (surface ? toQt(surface->id()) : "shapes") + ".xml",
                                    "Libraries (*.xml)", writeScene(libraryOf(editor.scene(), surface)));
                 }});
    actions.add(
        {"include", "Include Library…", "", "", [&editor, &window] {
             const FilePath folder = editor.document().folder();
             if (const QString file =
                     QFileDialog::getOpenFileName(&window, "Include Library", pathToQt(folder), "Libraries (*.xml)");
                 !file.isEmpty()) {
                 const Element include =
                     Element::make(kinds::include).set(prop::libraryFile, relativePath(pathFromQt(file), folder));
                 editor.apply("Include Library", {editor.scene().add(include), {include.uid}});
                 emit editor.notice("Its models and surfaces are now under Add > Model in This Scene");
             }
         }});
}

} // namespace

void addProceduralActions(Actions& actions, Editor& editor, QWidget& window) {
    addTentacleActions(actions, editor, window);
    addSurfaceActions(actions, editor, window);
}

} // namespace hitmark::ui
