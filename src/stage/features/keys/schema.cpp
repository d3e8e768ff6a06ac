#include "stage/features/keys/schema.h"

#include "stage/features/keys/keyable.h"

namespace hitmark::kinds {

void checkKey(const Element& element, Diagnostics& found) {
    if (element.has(prop::morph) != element.has(prop::weight)) {
        found.push_back(
            errorAt(element, "missing-attribute", "a key for a morph target needs both 'morph' and 'weight'"));
    }
    checkOneRotation(element, found);
}

std::span<const PropertyInfo* const> attributesOfKey() {
    static const std::vector<const PropertyInfo*> all = [] {
        std::vector<const PropertyInfo*> list(key.attributes);
        for (const Keyable keyable : allKeyables()) {
            if (std::ranges::count(list, &*keyable) == 0) {
                // Values are written before their handles.
                list.insert(std::ranges::find(list, &prop::numberIn), &*keyable);
            }
        }
        return list;
    }();
    return all;
}

} // namespace hitmark::kinds
