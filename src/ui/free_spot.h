/// Where a new thing can stand.
#pragma once

#include "editor/editor.h"

namespace hitmark::ui {

/// A clear patch of floor, with no furniture on it, near `wanted`, which is none of `taken`.
/// Given the `eye` of a view from outside, it is not under an imported roof.
Vec3 freeSpotNear(const Editor& editor, const Vec3& wanted, const std::vector<Vec3>& taken = {},
                  const std::optional<Vec3>& eye = std::nullopt);
/// The first place to the side of `position` at which a model of those bounds does not stand inside another.
Vec3 clearOfOthers(const Editor& editor, const Bounds& model, Vec3 position);

} // namespace hitmark::ui
