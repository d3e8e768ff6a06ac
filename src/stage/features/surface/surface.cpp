#include "stage/features/feature.h"
#include "stage/features/surface/schema.h"

namespace hitmark {

namespace {

Inspection inspectSurface(const Stage& /*stage*/, const StageActor* /*actor*/, const Element& element) {
    if (element.has(prop::sweep)) {
        return {.unused = {&prop::revolve, &prop::angle}};
    }
    return {.unused = {&prop::sweep, &prop::along}};
}

} // namespace

// A surface is built with the models, since it may come from a library.
constinit const Feature features::surface{
    .kinds = {kinds::curve, kinds::surface},
    .inspect = inspectSurface,
};

} // namespace hitmark
