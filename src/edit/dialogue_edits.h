/// Writing and changing lines of dialogue.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// A line as it is typed: `Where were you?`, `JON: Where were you?` or `Jon to Mara: Where were you?`.
struct TypedLine {
    std::string speaker; ///< These two are ids, and empty where they are not given.
    std::string listener;
    std::string text;

    /// Takes an actor's id or name in any letter case. Refuses what looks like a name and is nobody's.
    static Result<TypedLine> parse(const Scene& scene, std::string_view typed);
};

/// The id of whoever would answer the line `after`, or the last line if that is 0. Empty if there is nobody.
std::string nextSpeaker(const Snapshot& from, Uid after);
/// After the line `after`, or after all if that is 0. Given a `step`, it starts at that mark or at that
/// action's beat. Otherwise the scene's first line starts at the playhead.
Result<Edit> addLine(const Snapshot& from, const TypedLine& typed, Uid after, Uid step = 0);
Scene rewriteLine(const Scene& scene, Uid line, const TypedLine& typed);
/// Changes places with the line before it (-1) or after it (1). Each takes the other's `start`.
Scene reorderLine(const Scene& scene, Uid line, int direction);

/// The line then lasts as long as the recording. With no file it has its scratch voice again.
Scene setRecording(const Scene& scene, Uid line, const std::optional<std::string>& file);
/// For all of the speaker's lines. With no voice they have their own again.
Scene setVoice(const Scene& scene, const std::string& speaker, const std::optional<std::string>& voice);

/// Writes out the start of a line that has none, as a tie to the end of `previous`; or plainly, if that is 0.
Scene tieToLine(const Snapshot& from, Uid line, Uid previous);
/// Gives the `start` of each line that is to go to the line that follows it, so that the script closes up.
Scene handOnStarts(const Scene& scene, const UidSet& doomed);

} // namespace hitmark
