#include "stage/features/dismiss/dismiss.h"

#include "stage/features/dismiss/schema.h"
#include "stage/features/feature.h"

namespace hitmark {

namespace {

std::set<std::string> subjectsOfWarning(const Scene& scene, const Diagnostic& warning) {
    std::set<std::string> ids(warning.actors.begin(), warning.actors.end());
    if (const Element* thing = scene.thingAround(warning.element); thing && !thing->id().empty()) {
        ids.insert(thing->id());
    }
    return ids;
}

} // namespace

constinit const Feature features::dismiss{.kinds = {kinds::dismissal}};

Element dismissalOf(const Scene& scene, const Diagnostic& warning) {
    Element dismissal = Element::make(kinds::dismissal).set(prop::warningCode, warning.code);
    const std::set<std::string> ids = subjectsOfWarning(scene, warning);
    return ids.empty() ? dismissal : dismissal.set(prop::about, {ids.begin(), ids.end()});
}

void dropDismissed(const Scene& scene, Diagnostics& diagnostics) {
    if (diagnostics.empty()) {
        return;
    }
    std::map<std::string, std::set<std::set<std::string>>> dismissed;
    for (const Element* dismissal : scene.all(kinds::dismissal)) {
        const Names ids = dismissal->value(prop::about);
        dismissed[dismissal->value(prop::warningCode)].emplace(ids.begin(), ids.end());
    }
    std::erase_if(diagnostics, [&](const Diagnostic& each) {
        const auto found = dismissed.find(each.code);
        return each.severity == Severity::Warning && found != dismissed.end() &&
               found->second.contains(subjectsOfWarning(scene, each));
    });
}

} // namespace hitmark
