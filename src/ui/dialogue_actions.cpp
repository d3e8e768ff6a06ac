#include "ui/actions.h"

namespace hitmark::ui {

void addDialogueActions(Actions& actions, Editor& /*editor*/, QWidget& /*window*/) {
    actions.add({"addLine", "Add Line", "", "say", [] {}});
}

} // namespace hitmark::ui
