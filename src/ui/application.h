#pragma once

#include <string>

namespace hitmark::ui {

/// Call before the QApplication is made.
void prepareApplication();

/// Opens the editor on a scene file, or on a bundled example, or with neither on its start page.
/// Returns the exit status once it closes. Throws `std::runtime_error` where there is no display or no such example.
int runEditor(const std::string& sceneFile, const std::string& example);

} // namespace hitmark::ui
