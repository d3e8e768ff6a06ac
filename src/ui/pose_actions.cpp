#include "edit/element_edits.h"
#include "edit/pose_edits.h"
#include "editor/qt_text.h"
#include "stage/features/keys/schema.h"
#include "ui/actions.h"
#include "ui/whole_selection.h"

#include <QInputDialog>

namespace hitmark::ui {

namespace {

constexpr const char* noBonesToPose = "That actor has no bones to pose";

bool canBePosed(const StageActor& actor) {
    return actor.kind == kinds::actor && actor.asset && actor.asset->model->isSkinned();
}

/// 0, with a word to the user, unless the active actor has bones.
Uid figureToPose(Editor& editor) {
    const Uid uid = actorToEdit(editor);
    if (const StageActor* actor = editor.stage().actor(uid); actor && !canBePosed(*actor)) {
        emit editor.notice(noBonesToPose);
        return 0;
    }
    return uid;
}

/// Keys add to the gait, so one who has neither gets the gait first, and keeps the pose when given a path.
Snapshot standingAtEase(Editor& editor, Snapshot from, Uid actor) {
    if (!from.element(actor).first(kinds::key)) {
        from.scene = from.scene.update(actor, [&](Element& edited) { giveGait(edited, &from.actor(actor)); });
        from.stage = std::make_shared<const Stage>(editor.document().compileAside(from.scene));
    }
    return from;
}

void poseEach(Editor& editor, const QString& label, const std::function<Result<Scene>(const Snapshot&, Uid)>& pose) {
    applyToEach(editor, label, actorsToEdit(editor), [&](const Snapshot& from, Uid actor) -> Result<Edit> {
        const Result<Scene> posed = canBePosed(from.actor(actor)) ? pose(from, actor) : Refusal{noBonesToPose};
        if (!posed || posed->isSameAs(from.scene)) {
            return Refusal{posed ? "It is posed that way already" : posed.error()};
        }
        return Edit(*posed);
    });
}

} // namespace

void addPoseActions(Actions& actions, Editor& editor, QWidget& window) {
    const auto add = [&](const QString& id, const QString& label, const QString& keys,
                         const std::function<void(Uid)>& run) {
        actions.add({id, label, keys, "", [&editor, run] {
                         if (const Uid actor = figureToPose(editor)) {
                             run(actor);
                         }
                     }});
    };
    actions.add(
        {"resetPose", "Reset Pose", "Ctrl+Alt+R", "", [&editor] { poseEach(editor, "Reset Pose", resetPose); }});
    actions.add({"mirrorPose", "Mirror Pose", "Shift+M", "", [&editor] {
                     poseEach(editor, "Mirror Pose", [&](const Snapshot& from, Uid actor) {
                         return mirrorPose(from, actor, editor.modes().autoKey);
                     });
                 }});
    const auto copied = std::make_shared<CopiedPose>();
    add("copyPose", "Copy Pose", "Ctrl+Alt+C", [&editor, copied](Uid actor) {
        *copied = copyPose(editor.snapshot(), actor);
        emit editor.notice("Copied the pose; Paste Pose keys it on any figure, at the playhead");
    });
    actions.add({"pastePose", "Paste Pose", "Ctrl+Alt+V", "", [&editor, copied] {
                     poseEach(editor, "Paste Pose", [&](const Snapshot& from, Uid actor) {
                         return copied->model ? pastePose(standingAtEase(editor, from, actor), actor, *copied,
                                                          editor.modes().autoKey)
                                              : Refusal{"Copy a pose first"};
                     });
                 }});
    add("savePose", "Save Pose…", "", [&editor, &window](Uid actor) {
        const QString name = QInputDialog::getText(&window, "Save Pose", "Name of the pose:").trimmed();
        if (name.isEmpty() || !editor.stage().actor(actor)) {
            return;
        }
        if (const Result<Scene> saved = savePose(editor.snapshot(), actor, name.toStdString())) {
            editor.apply("Save Pose", *saved);
            emit editor.notice(
                "Saved to the Clips panel. Keys add to strips, so Reset Pose before you play it on this figure");
        } else {
            emit editor.notice("Save Pose: " + toQt(saved.error()));
        }
    });
}

} // namespace hitmark::ui
