/// The light and the set that a scene's heading calls for.
#pragma once

#include "scene/element.h"
#include "scene/screenplay.h"

namespace hitmark {

struct Location {
    enum class Hour { Day, Dusk, Night };

    bool isIndoors = false;
    Hour hour = Hour::Day;
    bool isOvercast = false;
    Names words; ///< Of the heading, plain.

    /// What a heading such as `.LATER` leaves unsaid is as in the scene before.
    static Location of(const Screenplay& play, std::size_t scene);

    Element environment() const;
    /// For people who stand within `reach` of the origin, open to +Z. It leaves room for cameras all round them.
    std::vector<Element> set(double reach) const;
};

} // namespace hitmark
