/// Diagrams that the viewport draws among the actors.
#pragma once

#include "editor/editor.h"
#include "render/picture.h"

namespace hitmark {

/// The lines that show what has no shape of its own: frustums, colliders, arcs, and the chosen crowd and agent.
void addDiagrams(Picture& picture, const Editor& editor, const Camera& camera);

} // namespace hitmark
