/// Adding a character who does not look like those already there.
#pragma once

#include "edit/edit.h"

namespace hitmark {

Edit addCharacter(const Snapshot& from, const Vec3& position);

} // namespace hitmark
