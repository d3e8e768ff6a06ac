/// What an attribute may name: the models, clips, bones, marks and things of a scene.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// The id of the model that a thing is or shows, which may be its kind's default. Empty if there is none.
std::string modelIdOf(const Element& thing);

/// The values to offer for one attribute of `element`. Other values may be allowed too.
Names choicesFor(const Snapshot& from, Uid element, const PropertyInfo& property);

bool isPersonModel(const Stage& stage, const std::string& id);

} // namespace hitmark
