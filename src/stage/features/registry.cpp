#include "stage/features/registry.h"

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
    for (const Feature* feature : allFeatures()) {
        if (feature->inspect && std::ranges::count(feature->kinds, element.kind) > 0) {
            return feature->inspect(stage, actor, element);
        }
    }
    return {};
}

} // namespace hitmark
