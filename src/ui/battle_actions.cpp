#include "edit/body_edits.h"
#include "edit/crowd_edits.h"
#include "edit/projectile_edits.h"
#include "editor/qt_text.h"
#include "stage/extent.h"
#include "stage/features/camera/schema.h"
#include "stage/features/crowd/schema.h"
#include "stage/features/projectile/schema.h"
#include "stage/recording/agents.h"
#include "ui/actions.h"
#include "ui/dialogs/busy.h"
#include "ui/target_pick.h"
#include "ui/whole_selection.h"

namespace hitmark::ui {

namespace {

void addAgentActions(Actions& actions, Editor& editor, QWidget& window) {
    const auto onAgent = [&](const QString& id, const QString& label,
                             const std::function<void(Uid, std::size_t)>& run) {
        actions.add({id, label, "", "", [&editor, run] {
                         const Crowd* crowd = editor.stage().crowd(editor.selection().primary());
                         const std::optional<std::size_t> agent = editor.selection().agent();
                         if (!crowd || !agent || *agent >= crowd->size() || !crowd->present[*agent]) {
                             emit editor.notice("Click an agent in the viewport first");
                         } else if (actorToEdit(editor) != 0) {
                             run(crowd->element, *agent);
                         }
                     }});
    };
    onAgent("removeAgent", "Remove Agent", [&editor](Uid crowd, std::size_t agent) {
        editor.apply("Remove Agent", removeAgent(editor.scene(), crowd, agent));
    });
    onAgent("promoteAgent", "Make Agent an Actor", [&editor, &window](Uid crowd, std::size_t agent) {
        try {
            const auto simulate = [stage = editor.stage()](const Progress& progress) {
                return simulated(stage, stage.duration, progress);
            };
            if (std::optional<Stage> played = computeWithProgress(window, "Simulating…", simulate);
                played && played->crowd(crowd)) {
                editor.apply(
                    "Make Agent an Actor",
                    promoteAgent({editor.scene(), std::make_shared<const Stage>(std::move(*played))}, crowd, agent));
            }
        } catch (const FileError& error) {
            emit editor.notice(error.what());
        }
    });
}

} // namespace

void addBattleActions(Actions& actions, Editor& editor, QWidget& window, const std::function<Vec3()>& freeSpot) {
    actions.add({"addCrowd", "Add Crowd", "", "crowd", [&editor, &actions, freeSpot] {
                     // Clear of all that is already there.
                     const double gap = editor.stage().crowds.empty() ? 6 : 14;
                     Vec3 spot = freeSpot();
                     for (const Bounds& taken : extentOf(editor.stage())) {
                         if (!taken.empty()) {
                             spot.z = std::max(spot.z, std::ceil(taken.max.z) + gap);
                         }
                     }
                     editor.apply("Add Crowd", addCrowd(editor.scene(), editor.stage().ground.pointUnder(spot)));
                     actions["frameAll"]->trigger();
                 }});
    addAgentActions(actions, editor, window);
    for (const auto& [name, preset] : {std::pair<QString, ProjectilePreset>("Boulder", ProjectilePreset::Boulder),
                                       {"Trident", ProjectilePreset::Trident},
                                       {"Volley", ProjectilePreset::Volley}}) {
        const QString label = preset == ProjectilePreset::Volley ? "Add Volley of Tridents" : "Add " + name;
        actions.add({"add" + name, label, "", preset == ProjectilePreset::Boulder ? "projectile" : "trident",
                     [&editor, &actions, freeSpot, label, kind = preset] {
                         std::vector<Uid> throwers = editor.activeActor() ? actorsToEdit(editor) : std::vector<Uid>();
                         std::erase_if(throwers,
                                       [&](Uid each) { return editor.stage().actor(each)->kind == kinds::camera; });
                         applyToEach(editor, label, throwers.empty() ? std::vector<Uid>{0} : throwers,
                                     [kind, spot = freeSpot()](const Snapshot& from, Uid thrower) {
                                         return addProjectile(from, kind, thrower, spot);
                                     });
                         actions["frameSelection"]->trigger();
                     }});
    }

    const auto withTarget = [&](const QString& id, const QString& label, Kind own, Kind other,
                                const std::function<Scene(const Snapshot&, Uid, Uid)>& edit) {
        actions.add({id, label + "…", "", "", [&editor, label, own, other, edit] {
                         const std::vector<Uid> chosen = editableInOrder(editor, own);
                         if (chosen.empty()) {
                             emit editor.notice("Select a " + toQt(own->label).toLower() + " first");
                             return;
                         }
                         const auto suits = [other](const StageActor& actor) { return isKindOf(actor.kind, other); };
                         pickTarget(editor,
                                    {label, chosen, suits, "Add another " + toQt(other->label).toLower() + " first"},
                                    [&editor, label, edit, chosen](Uid target) {
                                        applyToEach(editor, label, chosen, [&](const Snapshot& from, Uid each) {
                                            return Edit(edit(from, each, target));
                                        });
                                    });
                     }});
    };
    withTarget("makeEnemies", "Make Enemies With", kinds::crowd, kinds::crowd,
               [](const Snapshot& from, Uid crowd, Uid other) { return makeEnemies(from.scene, crowd, other); });
    withTarget("aimAt", "Aim At", kinds::projectile, kinds::actor, aimProjectile);

    const auto onActors = [&](ActionSpec spec, const std::function<Edit(const Snapshot&, Uid)>& edit) {
        spec.run = [&editor, edit, label = spec.text] { applyToEach(editor, label, actorsToEdit(editor), edit); };
        actions.add(std::move(spec));
    };
    onActors({"ragdoll", "Rag Doll When Struck", "", "ragdoll"},
             [](const Snapshot& from, Uid actor) { return setRagdoll(from, actor, false); });
    onActors({"goLimp", "Go Limp Here"}, [](const Snapshot& from, Uid actor) { return setRagdoll(from, actor, true); });
    onActors({"addCollider", "Fit a Collider", "", "collider"}, [&editor](const Snapshot& from, Uid actor) {
        return addCollider(from, {actor, editor.selection().bone()});
    });
    onActors({"fitBones", "Fit a Collider to Each Bone"}, fitBoneColliders);
}

} // namespace hitmark::ui
