/// Keeps a sound device and the playhead together.
#pragma once

#include "editor/playback.h"

namespace hitmark {

/// Mixes what one device is to play, from its start until it stops, and steers the playhead's clock by what it has
/// played. Counts are of samples on each side, at `mixRate`.
class SoundFeed {
public:
    /// Keeps the reference.
    explicit SoundFeed(Playback& playback) : m_playback(playback) {}

    /// The next `room` samples, left and right in turn, for a device that has `queued` still to play. They are those of
    /// where the playhead will be when they are heard. It must be playing forwards at normal speed.
    std::vector<std::int16_t> next(const std::vector<Sound>& sounds, long queued, long room);
    /// The device did not take the last `count` of them.
    void putBack(long count) { m_written -= count; }

private:
    void followDevice(long queued);

    Playback& m_playback;
    double m_startedAt = -infinity; ///< When the first sample was heard, by the playhead's clock.
    long m_written = 0;
    long m_played = 0;
};

} // namespace hitmark
