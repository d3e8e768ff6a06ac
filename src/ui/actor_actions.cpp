#include "edit/element_edits.h"
#include "edit/link_edits.h"
#include "edit/mark_edits.h"
#include "editor/pace_keys.h"
#include "editor/timeline/rows.h"
#include "stage/features/model/schema.h"
#include "stage/features/path/schema.h"
#include "ui/actions.h"
#include "ui/dialogs/bone_map_dialog.h"
#include "ui/target_pick.h"
#include "ui/theme.h"
#include "ui/whole_selection.h"

#include "stage/features/camera/schema.h"

namespace hitmark::ui {

namespace {

void addLinkActions(Actions& actions, Editor& editor) {
    using Link = std::function<std::optional<Edit>(const Snapshot&, const Subject&, Uid)>;
    const auto add = [&](const QString& id, const QString& label, const QString& iconName,
                         bool (*suits)(const StageActor&), const Link& link) {
        actions.add(
            {id, label + "…", "", iconName, [&editor, label, suits, link] {
                 const std::vector<Uid> actors = actorsToEdit(editor);
                 if (actors.empty()) {
                     return;
                 }
                 pickTarget(
                     editor, {label, actors, suits},
                     [&editor, label, link, actors, bone = editor.selection().bone()](Uid target) {
                         applyToEach(editor, label, actors, [&](const Snapshot& from, Uid actor) -> Result<Edit> {
                             if (const std::optional<Edit> edit = link(from, {actor, bone}, target)) {
                                 return *edit;
                             }
                             return Refusal{"No hand is known by name in this model; press B and pick the bone first"};
                         });
                     });
             }});
    };
    const auto canBeSeen = [](const StageActor& actor) {
        return isSubjectMatter(actor) || actor.kind == kinds::camera;
    };
    add("look", "Look At", "look", canBeSeen, addLook);
    add("reach", "Reach For", "reach", isSubjectMatter, addReach);
    add(
        "attach", "Ride On", "link", [](const StageActor& /*any*/) { return true; },
        [](const Snapshot& from, const Subject& who, Uid carrier) { return addAttach(from, who.owner, carrier); });
}

void setPace(Editor& editor, const SpeedPreset& pace) {
    const double speed = pace.speed;
    const UidSet marks = editor.editable(kinds::mark);
    if (marks.empty()) {
        emit editor.notice("Select the marks whose speed you want to set");
    }
    editor.apply("Set Speed", setMarkPace(editor.snapshot(), marks, pace));
    for (const Uid mark : marks) {
        if (const double given = required(editor.scene().find(mark)).get(prop::speed).value_or(speed); given < speed) {
            emit editor.notice(QString("The stairs allow %1 m/s there").arg(given));
        }
    }
}

void addMarkActions(Actions& actions, Editor& editor) {
    for (std::size_t i = 0; i < speedPresets.size(); ++i) {
        QAction* action = actions.add({QString("speed") + speedPresets[i].name, "", QString::number(i + 1), "",
                                       [&editor, i] { setPace(editor, pacesFor(editor)[i]); }});
        action->setWhatsThis(speedPresets[i].speed > 2 ? "Speed: hurry, hurries, rush, faster, quickly" : "Speed");
        const auto namePace = [&editor, action, i] {
            const SpeedPreset& pace = pacesFor(editor)[i];
            action->setText(QString("%1 (%2 m/s)").arg(pace.name).arg(pace.speed));
            action->setIconText(pace.name);
            action->setToolTip(QString("%1  (%2)").arg(action->text()).arg(i + 1));
        };
        namePace();
        QObject::connect(&editor.selection(), &Selection::changed, action, namePace);
        QObject::connect(&editor.document(), &Document::committed, action, namePace);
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
    actions.add({"addGait", "Set Up Gait", "", "gait",
                 [&editor] { applyToEach(editor, "Set Up Gait", actorsToEdit(editor), addGait); }});
    actions.add({"addClip", "Add Clip by Range", "", "clip", [&editor] {
                     if (const Names models = modelsForClips(editor); !models.empty()) {
                         editor.apply("Add Clip", addClipToEach(editor.scene(), models,
                                                                Element::make(kinds::clip).set(prop::id, "clip")));
                     } else {
                         emit editor.notice("Select a model, or an actor that has one");
                     }
                 }});
    actions.add({"boneMap", "Edit Bone Map…", "", "bone", [&editor, &window] { editBoneMap(editor, window); }});
}

} // namespace hitmark::ui
