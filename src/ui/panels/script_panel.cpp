#include "ui/panels/script_panel.h"

namespace hitmark::ui {

QWidget* makeScriptPanel(Editor& /*editor*/, Actions& /*actions*/) {
    return new QWidget;
}

} // namespace hitmark::ui
