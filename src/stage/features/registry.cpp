#include "stage/features/registry.h"

#include "stage/features/actor/schema.h"

#include "base/text.h"

namespace hitmark {

std::span<const Feature* const> allFeatures() {
    static constexpr std::array all{
#define HITMARK_FEATURE(name) &features::name,
#include "stage/features/features.def"
#undef HITMARK_FEATURE
    };
    return all;
}

std::span<const Kind> allKinds() {
    static const std::vector<Kind> all = [] {
        std::vector<Kind> found{kinds::scene};
        for (const Feature* feature : allFeatures()) {
            found.insert(found.end(), feature->kinds);
        }
        return found;
    }();
    return all;
}

Kind childKind(Kind parent, std::string_view tag) {
    for (const Kind kind : allKinds()) {
        if (kind->tag.size() == tag.size() && equalsIgnoringCase(kind->tag, tag) && parent->holds(*kind)) {
            return kind;
        }
    }
    return kinds::unknown;
}

Inspection inspect(const Stage& stage, const StageActor* actor, const Element& element) {
    Inspection all;
    for (const Feature* feature : allFeatures()) {
        // One with no elements of its own speaks of the actor's attributes.
        const bool applies = feature->kinds.size() == 0 ? element.kind == kinds::actor
                                                        : std::ranges::count(feature->kinds, element.kind) > 0;
        if (feature->inspect && applies) {
            const Inspection own = feature->inspect(stage, actor, element);
            std::ranges::copy(own.unused, std::back_inserter(all.unused));
            std::ranges::copy(own.solved, std::back_inserter(all.solved));
        }
    }
    return all;
}

} // namespace hitmark
