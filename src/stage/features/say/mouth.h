/// The shapes that one speaker's mouth goes through.
#pragma once

#include "stage/features/say/mouth_rig.h"
#include "stage/features/say/spans.h"

namespace hitmark {

/// A line on the scene's clock.
struct TimedSpeech {
    double start = 0;
    SpeechPtr speech;
    bool isQuestion = false;

    double end() const { return start + speech->length; }
};

class MouthTrack {
public:
    MouthTrack() = default;
    /// `lines` are in order. One that starts early cuts off the one before.
    explicit MouthTrack(const std::vector<TimedSpeech>& lines);

    /// They add up to 1 at most.
    VisemeWeights visemesAt(double time) const;
    /// 1 during a line, easing to 0 beyond it.
    double shareAt(double time) const { return m_speaking.weightAt(time); }

private:
    void add(Phone phone);

    std::vector<Phone> m_shapes;
    std::vector<Phone> m_contacts; ///< Where the lips meet each other, or the teeth.
    SoftSpans m_speaking;
};

} // namespace hitmark
