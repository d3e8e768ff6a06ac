#include "stage/features/say/say.h"

#include "stage/compiler/thing_compiler.h"
#include "stage/features/say/schema.h"

namespace hitmark {

constinit const Feature features::say{.kinds = {kinds::say}};

std::vector<SpokenLine> linesOf(const Stage& /*stage*/) {
    return {};
}

} // namespace hitmark
