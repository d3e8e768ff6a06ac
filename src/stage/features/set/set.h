/// The set: which things are solid and can be stood on, and the `Ground` that they make.
#pragma once

#include "builtin/furniture.h"
#include "rig/skeleton/model.h"
#include "set/ground.h"
#include "stage/graph/graph.h"

namespace hitmark {

struct Asset;
struct StageActor;

bool isOfSet(Graph& graph, Uid actor);
/// The model has triangles. The second keeps what the first makes.
std::shared_ptr<const Solid> makeSolid(const Model& model);
const std::shared_ptr<const Solid>& solidOf(Graph& graph, const ModelPtr& model);
bool hasSet(Graph& graph);
const Ground& groundOf(Graph& graph);

bool isOfSet(const StageActor& actor);
/// Whether it is of the set and never moves, so that the ground stands for it in every way.
bool isFixture(const StageActor& actor);
/// Null unless it is built-in furniture or a hand prop. `asset` may be null.
const Furnishing* furnishingOf(const Asset* asset);

} // namespace hitmark
