/// A menu of the values that a property may take.
#pragma once

#include "edit/edit.h"

#include <QPoint>

namespace hitmark::ui {

/// Nothing if the user backs out. Each actor's bones are in a menu of their own, and moments are given in words.
/// With `ticked`, the choices have ticks.
std::optional<std::string> chooseFromMenu(const Snapshot& from, const PropertyInfo& property, const Names& choices,
                                          const QPoint& where, const std::optional<Names>& ticked = std::nullopt);

} // namespace hitmark::ui
