/// What each command needs of the selection and the scene before it can do anything.
#pragma once

#include "editor/editor.h"

#include <map>

namespace hitmark::ui {

/// The commands that cannot apply just now, by their ids, each with what it lacks: "Select a mark". Running one is
/// harmless.
std::map<QString, QString> unmetNeeds(const Editor& editor);

/// The ids of all the commands that need anything.
QStringList commandsWithNeeds();

} // namespace hitmark::ui
