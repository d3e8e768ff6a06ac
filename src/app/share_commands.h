/// The commands that hand a scene, or its format, on to others.
#pragma once

#include "app/commands.h"

namespace hitmark::app {

int collect(const Options& options);
int schema(const Options& options);

} // namespace hitmark::app
