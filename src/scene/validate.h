#pragma once

#include "scene/scene.h"

#include <unordered_set>

namespace hitmark {

/// Everything that is wrong with how a scene is written: values, missing and unknown names, repeated ids.
/// What the names refer to is checked when it is compiled.
Diagnostics validate(const Scene& scene, std::span<const Kind> format);

/// Children of a scene's root in which nothing is wrong.
using SoundElements = std::unordered_set<ElementPtr>;
/// The same, passing over those in `sound`, which is left holding this scene's.
Diagnostics validate(const Scene& scene, std::span<const Kind> format, SoundElements& sound);

} // namespace hitmark
