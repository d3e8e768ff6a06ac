/// What a look, a reach or an attachment refers to.
#pragma once

#include "rig/skeleton/skeleton.h"

namespace hitmark {

/// An actor, or one of its bones.
struct Anchor {
    std::size_t actor = 0;
    BoneIndex bone = noBone;

    bool operator==(const Anchor&) const = default;
};

} // namespace hitmark
