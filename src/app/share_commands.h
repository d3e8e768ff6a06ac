#pragma once

#include "app/commands.h"

/// The commands that hand a scene, or its format, on to others.
namespace hitmark::app {

int collect(const Options& options);
int schema(const Options& options);

} // namespace hitmark::app
