/// What an actor is before it does anything: its model, its colour and its own transform. Features give it through
/// their `shape`, and others then name its bones and clips.
#pragma once

#include "stage/asset.h"
#include "stage/compiler/things.h"
#include "stage/proxies.h"

namespace hitmark {

/// See `StageActor` for these fields.
struct Likeness {
    AssetPtr asset;
    ModelPtr model;

    /// Empty without a model.
    const Skeleton& skeleton() const { return skeletonOf(model); }
    bool operator==(const Likeness&) const = default;
};

struct Figure {
    Likeness likeness;
    std::optional<Vec3> color;
    Transform own;
    Vec3 middle{0};

    bool operator==(const Figure&) const = default;
};

const Figure& figureOf(Graph& graph, Uid actor);
/// These two are nodes of their own, so that a change of colour plans no steps again.
const Likeness& likenessOf(Graph& graph, Uid actor);
const Transform& ownTransformOf(Graph& graph, Uid actor);

/// Null for a null model.
std::shared_ptr<const ModelProxies> proxiesOf(Graph& graph, const ModelPtr& model);

} // namespace hitmark
