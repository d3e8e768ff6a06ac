/// Checks how a scene is written: values, missing and unknown names, repeated ids. What the names refer to is checked
/// when it is compiled. `format` is every kind that there is.
#pragma once

#include "scene/scene.h"

namespace hitmark {

Diagnostics validate(const Scene& scene, std::span<const Kind> format);

/// The problems in one element and all that it holds.
Diagnostics validateBelow(const Element& top, std::span<const Kind> format);

/// Stands in for `validateBelow` on a child of the root, so that the caller can keep its answers.
using ChildValidator = std::function<Diagnostics(const ElementPtr&)>;
Diagnostics validate(const Scene& scene, std::span<const Kind> format, const ChildValidator& validateChild);

} // namespace hitmark
