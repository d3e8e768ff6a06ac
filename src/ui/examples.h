/// The bundled scenes.
#pragma once

#include <QString>

#include <string>
#include <vector>

namespace hitmark::ui {

/// A scene that is built into the program.
struct Example {
    QString name;
    QString description; ///< Its first comment.
    std::string text;
};

std::vector<Example> examples();

} // namespace hitmark::ui
