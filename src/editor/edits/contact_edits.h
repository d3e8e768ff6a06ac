#pragma once

#include "editor/edits/edit.h"

namespace hitmark {

enum class Remedy { Detour, Wait };

/// Adds the smallest detour mark or wait that clears a `collision` and makes no new one, found by trying them out.
Result<Scene> clearContact(const Snapshot& from, const Diagnostic& collision, Remedy remedy,
                           const std::function<Stage(const Scene&)>& compileScene);

} // namespace hitmark
