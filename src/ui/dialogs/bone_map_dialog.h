/// The dialog that corrects how a clip is retargeted.
#pragma once

#include "editor/editor.h"

#include <QWidget>

namespace hitmark::ui {

/// Shows which bone of the selected clip's file drives each bone of its model, and lets the user correct the pairs.
void editBoneMap(Editor& editor, QWidget& parent);

} // namespace hitmark::ui
