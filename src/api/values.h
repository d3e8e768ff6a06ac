/// Between an attribute's text and its public `Value`.
#pragma once

#include "scene/property.h"

#include <hitmark/api/scene.h>

namespace hitmark::api {

/// Empty for no value.
std::string textOf(const Value& value);

/// What is not simply numbers, a flag or names stays text: a tied time, a colour in hex, or a mistake.
Value valueFrom(const PropertyInfo& property, std::string_view text);

} // namespace hitmark::api
