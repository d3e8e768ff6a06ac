#include "stage/features/actor/schema.h"

#include "scene/element.h"

#include <fmt/format.h>

namespace hitmark::kinds {

void checkOneRotation(const Element& element, Diagnostics& found) {
    if (element.has(prop::rotation) && element.has(prop::euler)) {
        found.push_back(
            errorAt(element, "bad-value", fmt::format("<{}> has both rotation and euler; keep one", element.tag())));
    }
}

} // namespace hitmark::kinds
