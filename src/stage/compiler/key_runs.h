/// A thing's keys in runs, so that an edit to one among thousands has only its run read again.
#pragma once

#include "scene/element.h"

#include <span>

namespace hitmark {

/// Keys that come one after another. As a node's key, it is the same for as long as they are the same elements.
struct KeyRun {
    Uid element = 0; ///< That holds them.
    ElementPtr holder;
    std::span<const ElementPtr> keys;

    bool operator==(const KeyRun& other) const;
    bool operator<(const KeyRun& other) const;
};

/// All of its own keys, in order; or none, if it has too few to be worth it. Runs end where the keys' uids say, so
/// adding or removing a key changes no other run.
std::vector<KeyRun> cutIntoRuns(const ElementPtr& holder);

} // namespace hitmark
