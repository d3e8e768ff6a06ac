#pragma once

#include <string>

namespace hitmark::ui {

/// Opens the editor, on `sceneFile` unless that is empty, and returns the exit status once it closes.
/// Throws `std::runtime_error` where there is no display.
int runEditor(const std::string& sceneFile);

} // namespace hitmark::ui
