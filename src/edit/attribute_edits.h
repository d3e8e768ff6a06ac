/// Setting any attribute from text, as a user types it.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// Sets it on `all`, or with no text removes it, and removes the attributes that it contradicts. An id or an
/// outline is each element's own, so only `primary` takes it. Refuses text that the schema does not allow.
Result<Scene> setAttribute(const Snapshot& from, Uid primary, const UidSet& all, const PropertyInfo& property,
                           const std::optional<std::string>& text);
/// The same, with a text for each element.
Result<Scene> setAttributes(const Snapshot& from, const std::map<Uid, std::string>& texts,
                            const PropertyInfo& property);
/// Whether no two elements should be given the same value.
bool isEachOnesOwn(const PropertyInfo& property);

} // namespace hitmark
