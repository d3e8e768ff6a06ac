#include "stage/compiler/figure.h"

#include "stage/compiler/thing_compiler.h"

namespace hitmark {

namespace {

Figure shapeFigure(Graph& graph, const Uid& actor) {
    ThingCompiler thing(graph, {actor});
    Figure figure;
    for (const Feature* feature : featuresOf(graph, actor)) {
        if (feature->shape) {
            feature->shape(thing, figure);
        }
    }
    return figure;
}

Likeness readLikeness(Graph& graph, const Uid& actor) {
    return figureOf(graph, actor).likeness;
}

Transform readOwnTransform(Graph& graph, const Uid& actor) {
    return figureOf(graph, actor).own;
}

std::shared_ptr<const ModelProxies> buildProxies(Graph& /*graph*/, const ModelPtr& model) {
    return std::make_shared<const ModelProxies>(ModelProxies::of(*model));
}

} // namespace

const Figure& figureOf(Graph& graph, Uid actor) {
    return graph.get<shapeFigure>(actor);
}

const Likeness& likenessOf(Graph& graph, Uid actor) {
    return graph.get<readLikeness>(actor);
}

const Transform& ownTransformOf(Graph& graph, Uid actor) {
    return graph.get<readOwnTransform>(actor);
}

std::shared_ptr<const ModelProxies> proxiesOf(Graph& graph, const ModelPtr& model) {
    return model ? graph.get<buildProxies>(model) : nullptr;
}

} // namespace hitmark
