/// An actor's height, and the looks and the face of a built-in person.
#pragma once

#include "stage/asset.h"
#include "stage/graph/graph.h"

namespace hitmark {

/// At the height that `actor` asks for, and if it is a built-in person, with its build, hair and colours.
AssetPtr fittedAsset(Graph& graph, const AssetPtr& asset, const Element& actor);
/// A built-in person's simpler model, and any other as it is. `asset` may be null.
AssetPtr assetForCrowd(Graph& graph, const AssetPtr& asset);

/// How far the eyes are shut, from 0 to 1. They blink about every four seconds.
double blinkAt(std::uint64_t seed, double time);

/// Its `seed`, or else one that is made from its id.
std::uint64_t mannerSeedOf(const Element& actor);

} // namespace hitmark
