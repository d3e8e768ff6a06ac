/// Cover Conversation, for a scene that has been staged.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// As `coverConversation`, but its shots show what is done as well as who speaks. A new master is given the `side` that
/// it takes, so that no note flips the screen direction.
Result<Edit> coverAsStaged(const Snapshot& written);

} // namespace hitmark
