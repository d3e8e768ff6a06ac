#include "stage/compiler/thing_compiler.h"
#include "stage/features/light/schema.h"

namespace hitmark {

constinit const Feature features::light{.kinds = {kinds::light}};

} // namespace hitmark
