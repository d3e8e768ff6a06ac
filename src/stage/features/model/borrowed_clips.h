/// Brings animations from another model onto the one that is being built, and reports what went wrong.
#pragma once

#include "rig/retarget/retarget.h"
#include "scene/element.h"

namespace hitmark {

/// The pairs that `lender` plays through: those that are found, then its own `map` elements. It is a `clip` or `clips`
/// from another file, or the `model` itself for the built-in clips.
BoneMap boneMapOf(const Element& lender, const Skeleton& source, const Skeleton& target, Diagnostics& diagnostics);

/// The model that the built-in clips were made for: the man, who has the mannequin's bones, and fingers too.
const Model& builtinClipsModel();

struct BorrowedClips {
    std::vector<Animation> animations; ///< Beside those that were asked for, or none.
    std::optional<Diagnostic> doubt;   ///< A `retarget` warning at `lender`.
};

/// `animations` are indices into the source's. Reports a refusal.
BorrowedClips borrowClips(const Element& lender, const Model& source, const std::vector<std::size_t>& animations,
                          const Model& target, const std::string& modelId, Diagnostics& diagnostics);

} // namespace hitmark
