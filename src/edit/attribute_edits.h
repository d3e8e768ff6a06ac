/// Setting any attribute from text, as a user types it.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// Sets it on `all`, or with no text removes it, and removes the attributes that it contradicts. An id or a mark's
/// position is each element's own, so only `primary` takes it. Refuses text that the schema does not allow.
Result<Scene> setAttribute(const Snapshot& from, Uid primary, const UidSet& all, const PropertyInfo& property,
                           const std::optional<std::string>& text);

} // namespace hitmark
