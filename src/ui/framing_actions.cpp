#include "ui/framing_actions.h"

#include "edit/coverage.h"
#include "edit/framing_edits.h"
#include "editor/qt_text.h"
#include "stage/features/camera/schema.h"
#include "stage/features/say/say.h"
#include "stage/features/shot/cuts.h"
#include "ui/target_pick.h"
#include "ui/whole_selection.h"

namespace hitmark::ui {

namespace {

/// The selected cameras, or else the live one. None, with a word to the user, if there is none to change.
std::vector<Uid> camerasToDirect(Editor& editor) {
    const std::optional<std::size_t> live = editor.stage().cameraAt(editor.time());
    if (!live) {
        emit editor.notice("There is no camera yet; right-click an actor to frame it");
        return {};
    }
    const Element* active = editor.activeActor();
    std::vector<Uid> cameras = active ? actorsToEdit(editor) : std::vector<Uid>();
    std::erase_if(cameras, [&](Uid each) { return editor.stage().actor(each)->kind != kinds::camera; });
    if (!cameras.empty() || (active && active->kind == kinds::camera)) {
        return cameras;
    }
    if (editor.isLocked(editor.stage().actors[*live].element)) {
        emit editor.notice("That camera is locked");
        return {};
    }
    return {editor.stage().actors[*live].element};
}

/// Who shares a two-shot with `actor`, or lends it a shoulder, if just those two are selected; and otherwise 0.
Uid otherSelected(const Editor& editor, Uid actor) {
    UidSet others = editor.selection().elements();
    const StageActor* other =
        others.erase(actor) == 1 && others.size() == 1 ? editor.stage().actor(*others.begin()) : nullptr;
    return other && other->kind == kinds::actor && !other->id.empty() ? other->element : 0;
}

/// A cut that was made on an event or an older cut may come a frame or two after the playhead.
void goToComingCut(Editor& editor) {
    const double fps = editor.stage().fps;
    const auto next = std::ranges::upper_bound(editor.stage().shots, editor.time(), {}, &Shot::start);
    if (next != editor.stage().shots.end() && next->start - editor.time() <= 2.5 / fps) {
        editor.playback().seek(static_cast<double>(firstFrameOf(*next, fps)) / fps);
    }
}

QString nameOfFramedActor(const Editor& editor) {
    const Element* actor = editor.activeActor();
    return actor && actor->kind != kinds::camera && !actor->id().empty() ? toQt(actor->id()) : "Actor";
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
        QAction* action = actions.add(
            {preset.id, QString(preset.label) + " of Actor", "", "", [&editor, showCut, preset] {
                 const Element* actor = editor.activeActor();
                 const Result<Scene> framed =
                     actor && actor->kind != kinds::camera
                         ? frameActor(editor.snapshot(), actor->uid, preset.framing, otherSelected(editor, actor->uid))
                         : Refusal{"Select the actor to frame"};
                 if (!framed) {
                     emit editor.notice(toQt(framed.error()));
                     return;
                 }
                 editor.apply(preset.label, *framed);
                 goToComingCut(editor);
                 showCut();
             }});
        const auto nameSubject = [&editor, action, preset] {
            action->setText(QString(preset.label) + " of " + nameOfFramedActor(editor));
        };
        QObject::connect(&editor.selection(), &Selection::changed, action, nameSubject);
        QObject::connect(&editor.document(), &Document::committed, action, nameSubject);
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
                 if (const std::vector<Uid> cameras = camerasToDirect(editor); !cameras.empty()) {
                     applyToEach(editor, move.label, cameras, [&](const Snapshot& from, Uid camera) {
                         return addCameraMove(from, camera, move.preset);
                     });
                     showCut();
                 }
             }});
    }
    actions.add(
        {"rackFocus", "Rack Focus To…", "", "", [&editor, showCut] {
             const std::vector<Uid> cameras = camerasToDirect(editor);
             if (cameras.empty()) {
                 return;
             }
             pickTarget(editor, {"Rack Focus To", cameras, isSubjectMatter}, [&editor, showCut, cameras](Uid target) {
                 applyToEach(editor, "Rack Focus", cameras,
                             [&](const Snapshot& from, Uid camera) { return rackFocus(from, camera, target); });
                 showCut();
             });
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
