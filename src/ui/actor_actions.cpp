#include "edit/element_edits.h"
#include "edit/link_edits.h"
#include "edit/mark_edits.h"
#include "editor/timeline/rows.h"
#include "stage/features/model/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/surface/schema.h"
#include "ui/actions.h"
#include "ui/dialogs/bone_map_dialog.h"
#include "ui/theme.h"

namespace hitmark::ui {

namespace {

void addLinkActions(Actions& actions, Editor& editor) {
    using Link = std::function<std::optional<Edit>(const Snapshot&, const Subject&, Uid)>;
    const auto add = [&](const QString& id, const QString& label, const QString& iconName, const Link& link) {
        actions.add({id, label + "…", "", iconName, [&editor, label, link] {
                         const Uid actor = actorToEdit(editor);
                         const Uid target = actor != 0 ? askForTarget(editor, actor, label) : 0;
                         if (target == 0) {
                             return;
                         }
                         if (const std::optional<Edit> edit =
                                 link(editor.snapshot(), {actor, editor.selection().bone()}, target)) {
                             editor.apply(label, *edit);
                         } else {
                             emit editor.notice(
                                 "No hand is known by name in this model; press B and pick the bone first");
                         }
                     }});
    };
    add("look", "Look At", "look", addLook);
    add("reach", "Reach For", "reach", addReach);
    add("attach", "Ride On", "link",
        [](const Snapshot& from, const Subject& who, Uid carrier) { return addAttach(from, who.owner, carrier); });
}

void addMarkActions(Actions& actions, Editor& editor) {
    for (std::size_t i = 0; i < speedPresets.size(); ++i) {
        const SpeedPreset preset = speedPresets[i];
        actions
            .add({QString("speed") + preset.name, QString("%1 (%2 m/s)").arg(preset.name).arg(preset.speed),
                  QString::number(i + 1), "",
                  [&editor, preset] {
                      const UidSet marks = editor.editable(kinds::mark);
                      if (marks.empty()) {
                          emit editor.notice("Select the marks whose speed you want to set");
                      }
                      editor.apply("Set Speed", setMarkSpeed(editor.scene(), marks, preset.speed));
                  }})
            ->setIconText(preset.name);
    }
    actions.add({"freeDirection", "Free the Direction", "", "", [&editor] {
                     editor.apply("Free the Direction",
                                  freeMarkDirection(editor.scene(), editor.editable(kinds::mark)));
                 }});
    actions.add({"arriveTogether", "Arrive Together", "T", "link", [&editor] {
                     if (const Result<Scene> tied = arriveTogether(editor.snapshot(), editor.editable(kinds::mark))) {
                         editor.apply("Arrive Together", *tied);
                     } else {
                         emit editor.notice(QString::fromStdString(tied.error()));
                     }
                 }});
}

} // namespace

void addActorActions(Actions& actions, Editor& editor, QWidget& window) {
    addLinkActions(actions, editor);
    addMarkActions(actions, editor);
    addActingActions(actions, editor);
    actions.add({"addGait", "Set Up Gait", "", "gait", [&editor] {
                     if (const Uid actor = actorToEdit(editor)) {
                         editor.apply("Set Up Gait", addGait(editor.snapshot(), actor));
                     }
                 }});
    actions.add({"addClip", "Add Clip by Range", "", "clip", [&editor] {
                     if (const std::string model = editor.activeModel();
                         !model.empty() && !editor.scene().withId(kinds::surface, model)) {
                         editor.apply("Add Clip",
                                      addClip(editor.scene(), model, Element::make(kinds::clip).set(prop::id, "clip")));
                     } else {
                         emit editor.notice("Select a model, or an actor that has one");
                     }
                 }});
    actions.add({"boneMap", "Edit Bone Map…", "", "bone", [&editor, &window] { editBoneMap(editor, window); }});
}

} // namespace hitmark::ui
