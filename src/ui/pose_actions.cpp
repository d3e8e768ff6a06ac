#include "edit/element_edits.h"
#include "edit/pose_edits.h"
#include "editor/labels.h"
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

/// Several are told apart by their actors' ids.
void savePoses(Editor& editor, QWidget& window) {
    std::vector<Uid> figures = actorsToEdit(editor);
    if (figures.empty()) {
        return;
    }
    std::erase_if(figures, [&](Uid actor) { return !canBePosed(required(editor.stage().actor(actor))); });
    if (figures.empty()) {
        emit editor.notice(noBonesToPose);
        return;
    }
    const bool areSeveral = figures.size() > 1;
    const QString question = areSeveral ? "Name of the poses, to which each actor's id is added:" : "Name of the pose:";
    const std::string name = QInputDialog::getText(&window, "Save Pose", question).trimmed().toStdString();
    // The file may have been read again meanwhile.
    if (name.empty() || std::ranges::any_of(figures, [&](Uid actor) { return !editor.stage().actor(actor); })) {
        return;
    }
    const auto save = [&](const Snapshot& from, Uid actor) -> Result<Edit> {
        const std::string& id = from.actor(actor).id;
        const Result<Scene> saved = savePose(from, actor, areSeveral && !id.empty() ? name + "_" + id : name);
        return saved ? Result<Edit>(*saved) : Refusal{saved.error()};
    };
    if (applyToEach(editor, "Save Pose", figures, save)) {
        emit editor.notice(
            areSeveral
                ? QString("Saved %1 poses to the Clips panel. Keys add to strips, so Reset Pose "
                          "before you play them on these figures")
                      .arg(figures.size())
                : "Saved to the Clips panel. Keys add to strips, so Reset Pose before you play it on this figure");
    }
}

} // namespace

void addPoseActions(Actions& actions, Editor& editor, QWidget& window) {
    actions.add(
        {"resetPose", "Reset Pose", "Ctrl+Alt+R", "", [&editor] { poseEach(editor, "Reset Pose", resetPose); }});
    actions.add({"mirrorPose", "Mirror Pose", "Shift+M", "", [&editor] {
                     poseEach(editor, "Mirror Pose", [&](const Snapshot& from, Uid actor) {
                         return mirrorPose(from, actor, editor.modes().autoKey);
                     });
                 }});
    const auto copied = std::make_shared<CopiedPose>();
    actions.add({"copyPose", "Copy Pose", "Ctrl+Alt+C", "", [&editor, copied] {
                     if (const Uid actor = figureToPose(editor)) {
                         *copied = copyPose(editor.snapshot(), actor);
                         emit editor.notice("Copied the pose of " + labelOf(required(editor.scene().find(actor))) +
                                            "; Paste Pose keys it on any figure, at the playhead");
                     }
                 }});
    actions.add({"pastePose", "Paste Pose", "Ctrl+Alt+V", "", [&editor, copied] {
                     poseEach(editor, "Paste Pose", [&](const Snapshot& from, Uid actor) {
                         return copied->model ? pastePose(standingAtEase(editor, from, actor), actor, *copied,
                                                          editor.modes().autoKey)
                                              : Refusal{"Copy a pose first"};
                     });
                 }});
    actions.add({"savePose", "Save Pose…", "", "", [&editor, &window] { savePoses(editor, window); }});
}

} // namespace hitmark::ui
