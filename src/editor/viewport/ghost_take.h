/// Another take, drawn as a ghost behind the current one.
#pragma once

#include "editor/editor.h"
#include "geometry/camera.h"
#include "render/picture.h"

namespace hitmark {

/// Keeps the stage of the take that `Modes::ghostTake` names. It is compiled and simulated in the background, once:
/// no edit of the current take can change it. When that take is opened, the one that was left becomes the ghost.
class GhostTake : public QObject {
    Q_OBJECT

public:
    /// It becomes a child of `editor`, where `addGhostTake` finds it.
    explicit GhostTake(Editor& editor);
    ~GhostTake() override;

    /// Null if there is no ghost, and until it is ready.
    const Stage* stage() const;
    /// Its paths as dashes, its marks as rings, and its actors at the playhead where they differ from the live ones.
    void addTo(Picture& picture, const Camera& camera) const;

private:
    struct Compiled;

    void followScene();
    void followMode();

    Editor& m_editor;
    std::string m_currentName;
    /// What `m_compiled` is, or will be, made from.
    ElementPtr m_root;
    std::shared_ptr<ModelLibrary> m_library;
    std::shared_ptr<const Compiled> m_compiled;
    mutable std::optional<Frame> m_frame;
    std::unique_ptr<LatestJob<std::shared_ptr<const Compiled>>> m_job;
};

/// Does nothing unless the editor has a `GhostTake`, with a take to show.
void addGhostTake(Picture& picture, const Editor& editor, const Camera& camera);

} // namespace hitmark
