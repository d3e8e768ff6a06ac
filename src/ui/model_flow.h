/// Bringing model files into a scene, with the dialogs that it takes.
#pragma once

#include "editor/editor.h"

#include <QWidget>

namespace hitmark::ui {

/// Empty if the user cancels.
QString askForModelFile(Editor& editor, QWidget& parent, const QString& title);

/// Declares the model, unless the scene already has that file, and stands an actor of it at `position`.
/// A screenplay, which may be dropped or chosen in the same ways, is imported as one.
void importModelAt(Editor& editor, QWidget& parent, const QString& file, const Vec3& position);
/// Adds the file's animation to each selected model, and a strip of it to each selected actor. A file of several
/// is added as a library.
void importClip(Editor& editor, QWidget& parent, const QString& file);
/// Points a model or clip at another file, or a model at the folder with its textures.
void relink(Editor& editor, QWidget& parent, Uid element, bool textures);

} // namespace hitmark::ui
