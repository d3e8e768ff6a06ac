/// The Add commands of the kinds that have none of their own. They work from the kind's schema and its row in the
/// table.
#pragma once

#include "editor/kind_table.h"
#include "ui/actions.h"

namespace hitmark::ui {

/// One command for each of the rows that names no `addedBy`. It adds the element to the selection, or to the scene, and
/// asks for each required attribute that can be chosen from a list. `freeSpot` says where a new thing may stand.
void addKindActions(Actions& actions, Editor& editor, std::span<const KindStyle> styles,
                    const std::function<Vec3()>& freeSpot);

/// Their ids, as `Actions::fill` takes them; with `holder`, only those of the kinds that it may hold.
QString addActionIds(std::span<const KindStyle> styles, std::optional<Kind> holder = std::nullopt);

} // namespace hitmark::ui
