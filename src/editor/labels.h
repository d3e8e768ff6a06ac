/// What the editor calls elements and their tracks.
#pragma once

#include "edit/edit.h"

#include <QString>

namespace hitmark {

/// What labels need to know of things, by their ids.
struct ThingNames {
    std::map<std::string, QString> given; ///< Of those that have a name.
    std::set<std::string> vehicles;       ///< They are sat in, and not on.
};
ThingNames namesOfThings(const Scene& scene, const Stage& stage);
/// The thing's name in place of its id, where `reference` starts with one.
QString withName(const std::string& reference, const ThingNames& names);

/// What an element is called in lists and on the timeline. It calls the things that it is about by `names`.
QString labelOf(const Element& element, const ThingNames& names);
QString labelOf(const Element& element);

/// "Position", or "head rotation".
QString trackLabel(const std::string& part, Keyable keyable);

} // namespace hitmark
