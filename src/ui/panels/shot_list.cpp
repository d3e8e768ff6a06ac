#include "ui/panels/shot_list.h"

namespace hitmark::ui {

QWidget* makeShotList(Editor& /*editor*/, Actions& /*actions*/) {
    return new QWidget;
}

} // namespace hitmark::ui
