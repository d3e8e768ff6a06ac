#include "stage/features/say/talker.h"

namespace hitmark {

bool isInDialogue(Graph& /*graph*/, Uid /*actor*/) {
    return false;
}

PartPtr compileTalker(ThingCompiler& /*thing*/) {
    return nullptr;
}

} // namespace hitmark
