/// The cut as the events of an edit decision list, each with a video of its own.
#pragma once

#include "base/timecode.h"
#include "io/export/frame_range.h"
#include "stage/stage.h"

namespace hitmark {

struct EditEvent {
    std::optional<Shot> shot; ///< None in a scene with no shots.
    std::string reel;
    FilePath video;
    FrameRange used;   ///< In the cut.
    FrameRange filmed; ///< In the video: those and the handles.
};

/// For the list `file`, with `handles` more frames at each end of each video. Throws `FileError` for a cut that CMX
/// 3600 cannot hold.
std::vector<EditEvent> editEventsOf(const Stage& stage, const FilePath& file, const FrameRange& frames, long handles);

/// Source and record alike. The scene starts at one hour, which leaves room for a handle before it.
Timecode editTimecodeOf(long frame, double fps);

} // namespace hitmark
