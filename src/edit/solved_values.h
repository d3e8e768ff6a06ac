/// What the stage knows about attributes that are not written.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// Those of the element's properties that would do nothing for it, such as the radius of a box. Some may be written.
std::vector<const PropertyInfo*> unusedProperties(const Snapshot& from, const Element& element);

/// What an attribute comes to when it is not written: what was solved or fitted for it, or else its default.
std::string solvedValue(const Snapshot& from, const Element& element, const PropertyInfo& property);

} // namespace hitmark
