#include "scene/schema.h"

#include "base/text.h"

namespace hitmark {

std::span<const PropertyInfo* const> ElementInfo::properties() const {
    return allAttributes ? allAttributes() : std::span(attributes.begin(), attributes.size());
}

const PropertyInfo* ElementInfo::property(std::string_view name) const {
    for (const PropertyInfo* each : properties()) {
        if (equalsIgnoringCase(each->name, name)) {
            return each;
        }
    }
    return nullptr;
}

bool ElementInfo::holds(const ElementInfo& child) const {
    return std::ranges::count(child.parents, this) > 0 || std::ranges::count(children, &child) > 0 ||
           (sharesChildrenOf && sharesChildrenOf->holds(child));
}

} // namespace hitmark
