/// How a feature presents itself to the compiler. Each defines one `Feature`, and is named in `features.def`.
#pragma once

#include "scene/element.h"
#include "stage/part.h"

namespace hitmark {

class Graph;
class ThingCompiler;
struct Figure;

/// What attributes come to where they are not written.
using SolvedValues = std::vector<std::pair<const PropertyInfo*, std::string>>;

/// What only a feature knows about one of its elements, for the inspector.
struct Inspection {
    /// These have no effect as the element stands, so they get no row.
    std::vector<const PropertyInfo*> unused;
    SolvedValues solved;
};

struct Feature {
    /// The feature applies to each thing that is of one of these kinds, or holds one.
    std::initializer_list<Kind> kinds;
    bool appliesToEveryActor = false;
    /// For an actor that holds none of the kinds, but that others involve.
    bool (*alsoAppliesTo)(Graph& graph, Uid actor) = nullptr;

    /// Gives an actor its model, or changes the one that earlier features gave it.
    void (*shape)(ThingCompiler& thing, Figure& figure) = nullptr;
    /// May give null.
    PartPtr (*compile)(ThingCompiler& thing) = nullptr;
    /// After all parts have been added to the stage. It is not cached, so anything slow belongs in a rule.
    void (*finish)(Graph& graph, Stage& stage) = nullptr;
    /// `actor` is the one that `element` is or is in, or null.
    Inspection (*inspect)(const Stage& stage, const StageActor* actor, const Element& element) = nullptr;
};

namespace features {
#define HITMARK_FEATURE(name) extern const Feature name;
#include "stage/features/features.def"
#undef HITMARK_FEATURE
} // namespace features

} // namespace hitmark
