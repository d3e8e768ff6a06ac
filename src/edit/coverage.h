/// A first coverage of the scene's dialogue.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// Adds a master, over-the-shoulders and close-ups for those who speak, and cuts among them on the lines. It reads only
/// what is written, so it needs no stage. The first shot that it makes is the master, unless the scene has shots
/// already. Those that are tied to lines are replaced. Refuses a scene with no lines.
Result<Edit> coverConversation(const Scene& written, bool endsOnMaster = false);

} // namespace hitmark
