/// What the viewport asks the renderer to draw.
#pragma once

#include "editor/editor.h"
#include "geometry/camera.h"
#include "render/picture.h"

namespace hitmark {

/// Blue at rest, green at a walk, yellow at a run. Red is kept for legs with no solution.
Vec3 speedColor(double speed);

/// The actors and their paths, as the editor's modes and selection show them.
Picture pictureOf(const Editor& editor, const Camera& camera);

/// What a render would show, less what is muted.
inline Picture shotPictureOf(const Editor& editor, const Camera& camera) {
    return Picture::shotOf(editor.stage(), editor.frame(), camera, [&](Uid actor) { return editor.isVisible(actor); });
}

} // namespace hitmark
