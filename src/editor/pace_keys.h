/// What the keys 1 to 4 mean for the selection.
#pragma once

#include "editor/editor.h"
#include "stage/features/path/paces.h"

namespace hitmark {

/// A vehicle's, if everything that is selected is of one, and otherwise a person's.
const Paces& pacesFor(const Editor& editor);
/// As in "1 2 3 4 stand, walk, jog, run".
QString paceKeysHint(const Editor& editor);

} // namespace hitmark
