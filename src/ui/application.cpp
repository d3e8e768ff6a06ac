#include "ui/application.h"
int hitmark::ui::runEditor(const std::string&) {
    return 1;
}
