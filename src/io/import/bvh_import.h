/// Our own reader of BVH motion capture, as studios write it.
#pragma once

#include "rig/skeleton/model.h"

namespace hitmark {

/// An End Site becomes a bone that is named after its joint, with this before it.
inline constexpr std::string_view endSitePrefix = "EndSite_";

/// A figure of sticks with the one animation "Motion". Throws `FileError`, with the line.
Model importBvh(std::string_view text, std::vector<std::string>& warnings);

} // namespace hitmark
