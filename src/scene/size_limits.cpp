#include "scene/size_limits.h"

#include "base/limits.h"

#include <array>

namespace hitmark {

std::optional<Diagnostic> sizeProblem(const Scene& scene) {
    struct Tally {
        Kind kind;
        std::size_t limit;
        std::string_view things;
        std::size_t count = 0;
    };
    std::array tallies{Tally{Kind::Actor, limits::actors, "actors"}, Tally{Kind::Mark, limits::marks, "marks"},
                       Tally{Kind::Key, limits::keys, "keys"},
                       Tally{Kind::Tentacle, limits::generatedBones, "bones in tentacles"},
                       Tally{Kind::Include, limits::libraries, "libraries"}};
    std::optional<Diagnostic> problem;
    visitBelow(scene.root(), [&](const Element& element) {
        const auto tally =
            std::ranges::find_if(tallies, [&](const Tally& each) { return isKindOf(element.kind, each.kind); });
        if (problem || tally == tallies.end()) {
            return;
        }
        const bool isMany = element.kind == Kind::Tentacle || element.kind == Kind::Projectile;
        tally->count +=
            isMany
                ? static_cast<std::size_t>(element.value(element.kind == Kind::Tentacle ? prop::count : prop::volley))
                : 1;
        if (tally->count > tally->limit) {
            problem = errorAt(element, "too-large", limits::tooMany(tally->limit, tally->things));
        }
    });
    return problem;
}

} // namespace hitmark
