#include "edit/element_edits.h"
#include "edit/pose_edits.h"
#include "editor/qt_text.h"
#include "stage/features/keys/schema.h"
#include "ui/actions.h"

#include <QInputDialog>

namespace hitmark::ui {

namespace {

/// 0, with a word to the user, unless the active actor has bones.
Uid figureToPose(Editor& editor) {
    const Uid uid = actorToEdit(editor);
    const StageActor* actor = editor.stage().actor(uid);
    if (actor && (actor->kind != kinds::actor || !actor->asset || !actor->asset->model->isSkinned())) {
        emit editor.notice("That actor has no bones to pose");
        return 0;
    }
    return uid;
}

/// Keys add to the gait, so one who has neither gets the gait first, and keeps the pose when given a path.
Snapshot standingAtEase(Editor& editor, Uid actor) {
    Snapshot from = editor.snapshot();
    if (!from.element(actor).first(kinds::key)) {
        from.scene = from.scene.update(actor, [&](Element& edited) { giveGait(edited, &from.actor(actor)); });
        from.stage = std::make_shared<const Stage>(editor.document().compileAside(from.scene));
    }
    return from;
}

void applyOrExplain(Editor& editor, const QString& label, const Result<Scene>& edited, const QString& done = "") {
    if (!edited) {
        emit editor.notice(label + ": " + toQt(edited.error()));
    } else if (edited->isSameAs(editor.scene())) {
        emit editor.notice("It is posed that way already");
    } else {
        editor.apply(label, *edited);
        emit editor.notice(done);
    }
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
    add("resetPose", "Reset Pose", "Ctrl+Alt+R",
        [&editor](Uid actor) { applyOrExplain(editor, "Reset Pose", resetPose(editor.snapshot(), actor)); });
    add("mirrorPose", "Mirror Pose", "Shift+M", [&editor](Uid actor) {
        applyOrExplain(editor, "Mirror Pose", mirrorPose(editor.snapshot(), actor, editor.modes().autoKey));
    });
    const auto copied = std::make_shared<CopiedPose>();
    add("copyPose", "Copy Pose", "Ctrl+Alt+C", [&editor, copied](Uid actor) {
        *copied = copyPose(editor.snapshot(), actor);
        emit editor.notice("Copied the pose; Paste Pose keys it on any figure, at the playhead");
    });
    add("pastePose", "Paste Pose", "Ctrl+Alt+V", [&editor, copied](Uid actor) {
        applyOrExplain(editor, "Paste Pose",
                       copied->model ? pastePose(standingAtEase(editor, actor), actor, *copied, editor.modes().autoKey)
                                     : Refusal{"copy a pose first"});
    });
    add("savePose", "Save Pose…", "", [&editor, &window](Uid actor) {
        const QString name = QInputDialog::getText(&window, "Save Pose", "Name of the pose:").trimmed();
        if (!name.isEmpty() && editor.stage().actor(actor)) {
            applyOrExplain(
                editor, "Save Pose", savePose(editor.snapshot(), actor, name.toStdString()),
                "Saved to the Clips panel. Keys add to strips, so Reset Pose before you play it on this figure");
        }
    });
}

} // namespace hitmark::ui
