#include "stage/features/model/schema.h"

#include "scene/element.h"

#include <fmt/format.h>

namespace hitmark::kinds {

void checkHasFile(const Element& element, Diagnostics& found) {
    if (!element.has(prop::file)) {
        found.push_back(errorAt(element, "missing-attribute", fmt::format("<{}> needs 'file'", element.tag())));
    }
}

} // namespace hitmark::kinds
