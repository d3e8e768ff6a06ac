/// Makes an asset from a `model` element: reads its file, stands it upright, and cuts or borrows its clips.
#pragma once

#include "stage/asset.h"
#include "stage/model_source.h"
#include <functional>

namespace hitmark {

/// The turn that stands a model upright and facing +Z. Nothing if its two axes are the same.
std::optional<Quat> uprightRotation(const Element& model);

/// `x`, `-z` and so on, for the axis nearest to `direction`.
std::string axisName(const Vec3& direction);

/// Gives the model whose animations are the scene's poses, or null. Only a humanoid asks.
using PoseSource = std::function<ModelPtr()>;

/// Null if the model's file cannot be read. A `variant` takes the place of the built-in model.
AssetPtr buildAsset(const Element& model, ModelSource& source, const PoseSource& poses, Diagnostics& diagnostics,
                    const ModelPtr& variant = nullptr);

} // namespace hitmark
