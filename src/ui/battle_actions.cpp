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
                         const Element* thrower = editor.activeActor();
                         editor.apply(label, addProjectile(editor.snapshot(), kind,
                                                           thrower && thrower->kind != kinds::camera ? thrower->uid : 0,
                                                           freeSpot()));
                         actions["frameSelection"]->trigger();
                     }});
    }

    const auto withTarget = [&](const QString& id, const QString& label, Kind own, Kind other,
                                const std::function<Scene(Uid, Uid)>& edit) {
        actions.add({id, label + "…", "", "", [&editor, label, own, other, edit] {
                         const UidSet chosen = editor.editable(own);
                         if (chosen.empty()) {
                             emit editor.notice("Select a " + toQt(own->label).toLower() + " first");
                         } else if (const Uid target = askForTarget(editor, *chosen.begin(), label, other)) {
                             editor.apply(label, edit(*chosen.begin(), target));
                         }
                     }});
    };
    withTarget("makeEnemies", "Make Enemies With", kinds::crowd, kinds::crowd,
               [&editor](Uid crowd, Uid other) { return makeEnemies(editor.scene(), crowd, other); });
    withTarget("aimAt", "Aim At", kinds::projectile, kinds::actor,
               [&editor](Uid projectile, Uid target) { return aimProjectile(editor.snapshot(), projectile, target); });

    const auto onActor = [&](ActionSpec spec, const std::function<Edit(Uid)>& edit) {
        spec.run = [&editor, edit, label = spec.text] {
            if (const Uid actor = actorToEdit(editor)) {
                editor.apply(label, edit(actor));
            }
        };
        actions.add(std::move(spec));
    };
    onActor({"ragdoll", "Rag Doll When Struck", "", "ragdoll"},
            [&editor](Uid actor) { return setRagdoll(editor.snapshot(), actor, false); });
    onActor({"goLimp", "Go Limp Here"}, [&editor](Uid actor) { return setRagdoll(editor.snapshot(), actor, true); });
    onActor({"addCollider", "Fit a Collider", "", "collider"},
            [&editor](Uid actor) { return addCollider(editor.snapshot(), {actor, editor.selection().bone()}); });
    onActor({"fitBones", "Fit a Collider to Each Bone"},
            [&editor](Uid actor) { return fitBoneColliders(editor.snapshot(), actor); });
}

} // namespace hitmark::ui
