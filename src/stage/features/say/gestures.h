/// What goes with speech: beats of the head and the brows on its stresses, and now and then a hand.
#pragma once

#include "rig/acting/choreography.h"
#include "stage/features/say/demands.h"
#include "stage/features/say/mouth.h"

#include <set>

namespace hitmark {

class StageView;

class Accents {
public:
    struct Shape {
        Vec3 turn{0}; ///< Of the head, as a rotation vector in the face's frame.
        double brows = 0;
    };

    Accents() = default;
    Accents(const std::vector<TimedSpeech>& spoken, const std::vector<TimeSpan>& heard, std::uint64_t seed);

    Shape at(double time) const;

private:
    struct Accent {
        double peak = 0;
        double rise = 0;
        double fall = 0;
        Shape shape;
    };

    std::vector<Accent> m_accents; ///< By peak.
};

/// Moves only hands that are free, and only where they touch nothing. `company` are the actors that it looks at.
Choreography planHandGestures(StageView& view, const ActingRig& rig, const std::vector<TimedSpeech>& spoken,
                              const Demands& demands, const std::set<std::size_t>& company, std::uint64_t seed);
/// Changes nothing but the arms.
void playHandGestures(const ActingRig& rig, const Choreography& gestures, double time, Pose& pose);

} // namespace hitmark
