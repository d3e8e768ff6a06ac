/// For the commands that act on all that is selected.
#pragma once

#include "editor/editor.h"

namespace hitmark::ui {

/// The things that are selected, or that hold what is, in the scene's order.
std::vector<const Element*> selectedThings(const Editor& editor);

/// The actors that are selected, or that hold what is, in the scene's order. Those that are locked or off the stage are
/// left out, and if that leaves none the user is told why.
std::vector<Uid> actorsToEdit(Editor& editor);

/// The ids of the selected models and of the selected actors', less those that have nothing to animate. If that leaves
/// none, the active model, unless it is a surface.
Names modelsForClips(const Editor& editor);

/// Makes the edit for each in turn, as one undo step that selects all that they made. Each is given the scene as the
/// last left it, with the stage as it was. The user is told of any refusal, and then it returns false.
bool applyToEach(Editor& editor, const QString& label, const std::vector<Uid>& elements,
                 const std::function<Result<Edit>(const Snapshot&, Uid)>& edit);

/// What `Editor::editable` gives, in the scene's order.
std::vector<Uid> editableInOrder(const Editor& editor, Kind kind);

} // namespace hitmark::ui
