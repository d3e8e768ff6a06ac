/// Casting: adding a character who does not look like those already there, and giving a part to another model.
#pragma once

#include "edit/edit.h"

namespace hitmark {

Edit addCharacter(const Snapshot& from, const Vec3& position);
/// Sets the actor's model. From one built-in person to another, it also writes whatever keeps their skin, hair and
/// colours as they were, and a height of their own is kept in proportion between a child and an adult.
Scene recast(const Scene& scene, Uid actor, const std::string& model);

} // namespace hitmark
