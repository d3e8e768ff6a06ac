/// What every model goes through after its own format's reader.
#pragma once

#include "rig/skeleton/model.h"

namespace hitmark {

/// Drops what cannot be drawn or played, so that no number that is not finite reaches a frame, and measures the rest.
/// Throws `FileError` if nothing is left, or if its shape depends on such a number.
void checkModel(Model& model, std::vector<std::string>& warnings);

} // namespace hitmark
