/// Tells a playhead that a command has moved, to show what it made, from one that the user has put there.
#pragma once

#include "editor/editor.h"

#include <QVariant>

namespace hitmark {

inline constexpr const char* shownMomentFlag = "isOnShownMoment";

inline void showMoment(Editor& editor, double time) {
    Playback& playback = editor.playback();
    playback.seek(playback.nearestFrame(time));
    editor.setProperty(shownMomentFlag, true);
    QObject::connect(
        &playback, &Playback::timeChanged, &editor, [&editor] { editor.setProperty(shownMomentFlag, false); },
        Qt::SingleShotConnection);
}

/// Whether the playhead is still where `showMoment` left it. Nobody should be made to wait for such a time.
inline bool isOnShownMoment(const Editor& editor) {
    return editor.property(shownMomentFlag).toBool();
}

} // namespace hitmark
