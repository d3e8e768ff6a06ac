/// The cuts to a listener that a shot makes by itself when one of its lines runs long.
#pragma once

#include "stage/stage.h"

namespace hitmark {

/// `shots` and `lines` are in time order. A shot with a `reaction` comes back in as many pieces as its lines call for.
std::vector<Shot> withReactions(const std::vector<Shot>& shots, const std::vector<TimeSpan>& lines);

} // namespace hitmark
