#include "stage/features/frame/frame.h"

#include "stage/compiler/thing_compiler.h"
#include "stage/features/frame/schema.h"

namespace hitmark {

constinit const Feature features::frame{.kinds = {kinds::frame, kinds::cameraMove}};

const FramedCast* framedCastOf(const StageActor& /*camera*/) {
    return nullptr;
}

} // namespace hitmark
