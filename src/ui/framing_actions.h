/// The commands that frame actors, cover a conversation, and move and focus cameras.
#pragma once

#include "ui/actions.h"

namespace hitmark::ui {

/// `showCut` is called after each, so that its result is seen.
void addFramingActions(Actions& actions, Editor& editor, const std::function<void()>& showCut);

} // namespace hitmark::ui
