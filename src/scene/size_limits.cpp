#include "scene/size_limits.h"

#include "base/limits.h"

#include <map>
#include <utility>

namespace hitmark {

std::optional<Diagnostic> sizeProblem(const Scene& scene) {
    std::map<std::string_view, std::size_t> counts;
    // Keys and marks come in long runs, which need only one look-up.
    const SizeLimit* lastLimit = nullptr;
    std::size_t* count = nullptr;
    std::optional<Diagnostic> problem;
    visitBelow(scene.root(), [&](const Element& element) {
        const SizeLimit& limit = element.kind->limit;
        if (problem || limit.things.empty()) {
            return;
        }
        if (std::exchange(lastLimit, &limit) != &limit) {
            count = &counts[limit.things];
        }
        *count += limit.countedBy ? static_cast<std::size_t>(element.value(*limit.countedBy)) : 1;
        if (*count > limit.most) {
            problem = errorAt(element, "too-large", limits::tooMany(limit.most, limit.things));
        }
    });
    return problem;
}

} // namespace hitmark
