#include "scene/size_limits.h"

#include "base/limits.h"

#include <map>

namespace hitmark {

std::optional<Diagnostic> sizeProblem(const Scene& scene) {
    std::map<std::string_view, std::size_t> counts;
    std::optional<Diagnostic> problem;
    visitBelow(scene.root(), [&](const Element& element) {
        const SizeLimit& limit = element.kind->limit;
        if (problem || limit.things.empty()) {
            return;
        }
        std::size_t& count = counts[limit.things];
        count += limit.countedBy ? static_cast<std::size_t>(element.value(*limit.countedBy)) : 1;
        if (count > limit.most) {
            problem = errorAt(element, "too-large", limits::tooMany(limit.most, limit.things));
        }
    });
    return problem;
}

} // namespace hitmark
