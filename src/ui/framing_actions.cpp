#include "ui/framing_actions.h"

#include "edit/coverage.h"
#include "edit/framing_edits.h"
#include "editor/qt_text.h"
#include "stage/features/camera/schema.h"
#include "stage/features/say/say.h"

namespace hitmark::ui {

namespace {

/// The selected camera, or else the live one. 0, with a word to the user, if there is none to change.
Uid cameraToDirect(Editor& editor) {
    const Element* active = editor.activeActor();
    const std::optional<std::size_t> live = editor.stage().cameraAt(editor.time());
    if (!live) {
        emit editor.notice("There is no camera yet; right-click an actor to frame it");
        return 0;
    }
    const Uid camera = active && active->kind == kinds::camera ? active->uid : editor.stage().actors[*live].element;
    if (editor.isLocked(camera)) {
        emit editor.notice("That camera is locked");
        return 0;
    }
    return camera;
}

void addPresets(Actions& actions, Editor& editor, const std::function<void()>& showCut) {
    struct Preset {
        const char* id;
        const char* label;
        Framing framing;
    };
    for (const Preset preset : {Preset{"frameWide", "Wide Shot", Framing::Wide},
                                {"frameFull", "Full Shot", Framing::Full},
                                {"frameMedium", "Medium Shot", Framing::Medium},
                                {"frameClose", "Close-Up", Framing::Close},
                                {"frameOver", "Over-the-Shoulder Shot", Framing::OverTheShoulder},
                                {"frameTwo", "Two-Shot", Framing::TwoShot}}) {
        actions.add({preset.id, QString(preset.label) + " of Actor", "", "", [&editor, showCut, preset] {
                         const Element* actor = editor.activeActor();
                         const Result<Scene> framed = actor && actor->kind != kinds::camera
                                                          ? frameActor(editor.snapshot(), actor->uid, preset.framing)
                                                          : Refusal{"Select the actor to frame"};
                         if (!framed) {
                             emit editor.notice(toQt(framed.error()));
                             return;
                         }
                         editor.apply(preset.label, *framed);
                         showCut();
                     }});
    }
}

void addMoves(Actions& actions, Editor& editor, const std::function<void()>& showCut) {
    struct Move {
        const char* id;
        const char* label;
        MovePreset preset;
    };
    for (const Move move : {Move{"pushIn", "Push In", MovePreset::PushIn},
                            {"pullOut", "Pull Out", MovePreset::PullOut},
                            {"orbitLeft", "Orbit Left", MovePreset::OrbitLeft},
                            {"orbitRight", "Orbit Right", MovePreset::OrbitRight},
                            {"craneUp", "Crane Up", MovePreset::CraneUp},
                            {"craneDown", "Crane Down", MovePreset::CraneDown}}) {
        actions.add(
            {move.id, move.label, "", move.preset == MovePreset::PushIn ? "dolly" : "", [&editor, showCut, move] {
                 if (const Uid camera = cameraToDirect(editor)) {
                     editor.apply(move.label, addCameraMove(editor.snapshot(), camera, move.preset));
                     showCut();
                 }
             }});
    }
    actions.add({"rackFocus", "Rack Focus To…", "", "", [&editor, showCut] {
                     const Uid camera = cameraToDirect(editor);
                     if (const Uid target = camera == 0 ? 0 : askForTarget(editor, camera, "Rack focus to")) {
                         editor.apply("Rack Focus", rackFocus(editor.snapshot(), camera, target));
                         showCut();
                     }
                 }});
}

} // namespace

void addFramingActions(Actions& actions, Editor& editor, const std::function<void()>& showCut) {
    addPresets(actions, editor, showCut);
    addMoves(actions, editor, showCut);
    actions.add({"coverConversation", "Cover Conversation", "Ctrl+Shift+K", "shot", [&editor, showCut] {
                     const std::vector<SpokenLine> lines = linesOf(editor.stage());
                     const bool goesOn = !lines.empty() && editor.stage().duration > lines.back().end + 2;
                     const Result<Edit> covered = coverConversation(editor.scene(), goesOn);
                     if (!covered) {
                         emit editor.notice(toQt(covered.error()));
                         return;
                     }
                     editor.apply("Cover Conversation", covered->scene);
                     showCut();
                 }});
}

} // namespace hitmark::ui
