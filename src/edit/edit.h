/// What every edit takes and gives. An edit is a function from a scene to a scene, and changes nothing in place.
///
/// An edit that is given an element's uid needs that element to be in the scene and, if it is an actor, on the stage.
/// What a user may reasonably ask for in vain comes back as a `Refusal`, or as the same scene.
#pragma once

#include "scene/scene.h"
#include "stage/stage.h"

namespace hitmark {

/// What an edit starts from: a scene, that scene's stage, and the playhead.
struct Snapshot {
    Scene scene;
    std::shared_ptr<const Stage> stage;
    double time = 0;
    /// Whether `time` is where a user has put the playhead, rather than a number that a script gave.
    bool isInteractive = false;
    /// A tied time, such as `mara.m1-1`, by which a user has put the playhead here. Ask `typedTie`, since the scene may
    /// have been re-timed since.
    std::optional<TimeRef> typed;
    /// For the edits that try a scene out before they settle on it.
    std::function<Stage(const Scene&)> compileAside;

    /// These three need it to be there.
    const Element& element(Uid uid) const { return required(scene.find(uid)); }
    const StageActor& actor(Uid uid) const { return required(stage->actor(uid)); }
    std::size_t actorIndex(Uid uid) const { return required(stage->indexOf(uid)); }

    /// The time for a key of `owner`. A script's is written as it is. A user's is rounded, or is tied as
    /// `tieAtPlayhead` says if that needs no new id.
    TimeRef playhead(Uid owner = 0) const;
    /// Whether `seconds` falls on the same frame as the playhead.
    bool isAtPlayhead(double seconds) const { return std::abs(seconds - time) < 0.49 / stage->fps; }
    /// Whether `tried`, which is an edit of this scene, has gained no error by it, such as a circle of times.
    bool bears(const Scene& tried) const;
};

/// An edited scene, and the new elements in it that should be selected.
struct Edit {
    Edit() = default;
    Edit(Scene edited, UidSet madeElements = {}) : scene(std::move(edited)), made(std::move(madeElements)) {}

    Scene scene;
    UidSet made;
};

/// Dragged values are rounded to a tenth of a millimetre, so that files stay readable.
inline constexpr int lengthDecimals = 4;

/// Adds the child, and selects it.
inline Edit withChild(const Scene& scene, Uid parent, const Element& child) {
    return {scene.add(parent, child), {child.uid}};
}

/// Adds the thing to the scene itself, and selects it.
inline Edit withThing(const Scene& scene, const Element& thing) {
    return {scene.add(thing), {thing.uid}};
}

/// The same moment of the edited scene, for an edit that builds on another.
inline Snapshot restaged(Snapshot from, const Scene& edited) {
    from.stage = std::make_shared<const Stage>(from.compileAside(edited));
    from.scene = edited;
    return from;
}

/// Takes up the edited scene, unless it has more problems.
inline void adoptIfSound(Snapshot& from, const Scene& edited) {
    if (edited.isSameAs(from.scene)) {
        return;
    }
    if (Snapshot next = restaged(from, edited); next.stage->diagnostics.size() <= from.stage->diagnostics.size()) {
        from = std::move(next);
    }
}

} // namespace hitmark
