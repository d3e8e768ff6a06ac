/// The small things that `furnishings` lists. Each is built at its usual size, which it is given.
#pragma once

#include "rig/skeleton/model.h"

namespace hitmark {

Model mugModel(const Vec3& size);
Model bottleModel(const Vec3& size);
Model bookModel(const Vec3& size);
Model phoneModel(const Vec3& size);
Model bagModel(const Vec3& size);
Model swordModel(const Vec3& size);

} // namespace hitmark
