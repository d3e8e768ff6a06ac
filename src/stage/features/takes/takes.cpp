// Takes compile to nothing. This puts their elements in the format, and reports what is wrong with the list of them.

#include "scene/takes.h"

#include "stage/features/registry.h"
#include "stage/graph/graph.h"

namespace hitmark {

namespace {

struct TakeProblems {
    Diagnostics problems;
};

TakeProblems checkTakeList(Graph& /*graph*/, const ElementPtr& list) {
    return {validateTakes(*list, allKinds())};
}

void reportBadTakes(Graph& graph, Stage& /*stage*/) {
    const Element& document = graph.input<Scene>().document();
    for (const ElementPtr& list : document.children) {
        if (list->kind != kinds::takes) {
            continue;
        }
        Diagnostics found = list.get() == document.first(kinds::takes)
                                ? graph.get<checkTakeList>(list).problems
                                : Diagnostics{errorAt(*list, "duplicate", "<scene> can have only one <takes>")};
        for (Diagnostic& problem : found) {
            // No panel can select an element that is outside the scene's body.
            problem.element = 0;
            graph.report(std::move(problem));
        }
    }
}

} // namespace

constinit const Feature features::takes{
    .kinds = {kinds::takes, kinds::keptTake, kinds::currentTake},
    .finish = reportBadTakes,
};

} // namespace hitmark
