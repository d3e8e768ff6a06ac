/// Small mends to the blocking of a conversation, which Cover Conversation makes.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// Of the speaker and the listener, at each line at which they are near each other. One who is walking has 0.
std::set<std::pair<Uid, Uid>> talkingMarksOf(const Stage& stage);

/// Turns those who would talk with their backs to each other after an action, and ties each two to one thing.
Snapshot withTalkersPlaced(const Snapshot& from);

} // namespace hitmark
