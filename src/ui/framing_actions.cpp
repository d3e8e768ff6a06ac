#include "ui/framing_actions.h"

#include "edit/camera_edits.h"
#include "edit/framing_edits.h"
#include "edit/staged_coverage.h"
#include "editor/labels.h"
#include "editor/qt_text.h"
#include "stage/features/camera/schema.h"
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

/// The active actor, and then the other selected actors that a camera can name. Of more than two, props are left out
/// if there are people, since a box that is dragged round people takes in their furniture too.
std::vector<Uid> subjectsToFrame(const Editor& editor) {
    const Stage& stage = editor.stage();
    const Element* active = editor.activeActor();
    if (!active || active->kind == kinds::camera || !stage.actor(active->uid)) {
        return {};
    }
    std::vector<Uid> subjects{active->uid};
    for (const Element* thing : selectedThings(editor)) {
        if (thing->uid != active->uid && thing->kind == kinds::actor && !thing->id().empty() &&
            stage.actor(thing->uid)) {
            subjects.push_back(thing->uid);
        }
    }
    const auto isProp = [&](Uid actor) { return !required(stage.actor(actor)).skeleton().isHumanoid; };
    if (subjects.size() > 2 && !std::ranges::all_of(subjects, isProp)) {
        std::erase_if(subjects, isProp);
    }
    return subjects;
}

/// A cut that was made on an event or an older cut may come a frame or two after the playhead.
void goToComingCut(Editor& editor) {
    const double fps = editor.stage().fps;
    const auto next = std::ranges::upper_bound(editor.stage().shots, editor.time(), {}, &Shot::start);
    if (next != editor.stage().shots.end() && next->isWritten() && next->start - editor.time() <= framesNearCut / fps) {
        editor.playback().seek(static_cast<double>(firstFrameOf(*next, fps)) / fps);
    }
}

/// Such as "Close-Up of ada", or "Two-Shot of ada and ben".
QString framingTitle(const Editor& editor, const std::vector<Uid>& subjects, const QString& label, Framing framing) {
    if (subjects.size() > 2) {
        return label + " of the Selection";
    }
    QStringList ids;
    for (const Uid subject : subjects) {
        ids << toQt(required(editor.stage().actor(subject)).id);
    }
    const char* joint = framing == Framing::OverTheShoulder ? " over " : " and ";
    return label + " of " + (ids.empty() || ids.front().isEmpty() ? "Actor" : ids.join(joint));
}

/// False, with a word to the user, if it makes no shot.
bool frameSubjects(Editor& editor, const QString& label, Framing framing) {
    const std::vector<Uid> subjects = subjectsToFrame(editor);
    if (subjects.empty()) {
        emit editor.notice("Select the actor to frame");
        return false;
    }
    if (subjects.size() > 2 && (framing == Framing::OverTheShoulder || framing == Framing::TwoShot)) {
        emit editor.notice(QString("That shot is of two, and %1 are selected").arg(subjects.size()));
        return false;
    }
    const Snapshot from = editor.snapshot();
    const auto [subject, other] =
        subjects.size() > 1 ? outermostOf(from, subjects) : std::pair<Uid, Uid>(subjects.front(), 0);
    const Result<Scene> framed = frameActor(from, subject, framing, other);
    if (!framed) {
        emit editor.notice(toQt(framed.error()));
        return false;
    }
    editor.apply(label, *framed);
    if (subjects.size() > 2) {
        emit editor.notice(QString("A camera holds two, so it holds %1 and %2, who are farthest apart")
                               .arg(labelOf(from.element(subject)), labelOf(from.element(other))));
    }
    return true;
}

void addPresets(Actions& actions, Editor& editor, const std::function<void()>& showCut) {
    struct Preset {
        const char* id;
        const char* label;
        Framing framing;
    };
    std::vector<std::pair<QAction*, Preset>> added;
    for (const Preset preset : {Preset{"frameWide", "Wide Shot", Framing::Wide},
                                {"frameFull", "Full Shot", Framing::Full},
                                {"frameMedium", "Medium Shot", Framing::Medium},
                                {"frameClose", "Close-Up", Framing::Close},
                                {"frameOver", "Over-the-Shoulder Shot", Framing::OverTheShoulder},
                                {"frameTwo", "Two-Shot", Framing::TwoShot},
                                {"frameTrack", "Tracking Shot", Framing::Tracking}}) {
        QAction* action =
            actions.add({preset.id, QString(preset.label) + " of Actor", "", "", [&editor, showCut, preset] {
                             if (frameSubjects(editor, preset.label, preset.framing)) {
                                 goToComingCut(editor);
                                 showCut();
                             }
                         }});
        added.emplace_back(action, preset);
    }
    const auto nameSubjects = [&editor, added] {
        const std::vector<Uid> subjects = subjectsToFrame(editor);
        for (const auto& [action, preset] : added) {
            action->setText(framingTitle(editor, subjects, preset.label, preset.framing));
        }
    };
    QObject::connect(&editor.selection(), &Selection::changed, &actions, nameSubjects);
    QObject::connect(&editor.document(), &Document::committed, &actions, nameSubjects);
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
                     const Result<Edit> covered = coverAsStaged(editor.snapshot());
                     if (!covered) {
                         emit editor.notice(toQt(covered.error()));
                         return;
                     }
                     editor.apply("Cover Conversation", covered->scene);
                     showCut();
                 }});
}

} // namespace hitmark::ui
