#include "stage/features/path/schema.h"

#include "scene/element.h"
#include "stage/features/action/schema.h"

namespace hitmark::kinds {

void checkPath(const Element& element, Diagnostics& found) {
    if (std::ranges::none_of(element.children, [](const ElementPtr& step) { return isAction(step->kind); })) {
        return;
    }
    if (element.value(prop::solver) == "strict") {
        found.push_back(errorAt(element, "bad-value", "a path with actions needs the natural solver"));
        found.back().fix = Fix{"Switch to natural", {{element.uid, "solver", "natural"}}};
    }
    if (element.value(prop::closed)) {
        found.push_back(errorAt(element, "bad-value", "a path with actions cannot loop"));
        found.back().fix = Fix{"Turn the loop off", {{element.uid, "loop", std::nullopt}}};
    }
}

void checkMark(const Element& element, Diagnostics& found) {
    if (!element.has(prop::p0) && !element.has(prop::at)) {
        found.push_back(errorAt(element, "missing-attribute", "<AP> needs 'p0', or 'at'"));
    }
    if (element.has(prop::until) && (element.value(prop::speed) > 0 || element.value(prop::v0) != Vec3(0))) {
        found.push_back(warningAt(element, "path", "this mark has an until, so it is a stop and its speed is ignored"));
    }
    if (element.has(prop::toward) && element.has(prop::heading)) {
        found.push_back(warningAt(element, "path", "this mark has both heading and toward; toward is used"));
    }
}

} // namespace hitmark::kinds
