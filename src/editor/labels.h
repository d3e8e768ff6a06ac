/// What the editor calls elements and their tracks.
#pragma once

#include "edit/edit.h"

#include <QString>

namespace hitmark {

/// The names of the things that have one, by their ids.
using ThingNames = std::map<std::string, QString>;
ThingNames namesOfThings(const Scene& scene);
/// The thing's name in place of its id, where `reference` starts with one.
QString withName(const std::string& reference, const ThingNames& names);

/// What an element is called in lists and on the timeline. It calls the things that it is about by `names`.
QString labelOf(const Element& element, const ThingNames& names);
QString labelOf(const Element& element);

/// "Position", or "head rotation".
QString trackLabel(const std::string& part, Keyable keyable);

} // namespace hitmark
