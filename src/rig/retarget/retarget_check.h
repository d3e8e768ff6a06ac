/// Compares a retargeted motion with its source, and says what looks wrong.
#pragma once

#include "rig/body/body.h"

namespace hitmark {

class RetargetCheck {
public:
    /// Each body is as it was recognised, whatever the bone map then made of it.
    RetargetCheck(const Body& source, const Body& target) : m_source(source), m_target(target) {}

    /// `turn` takes directions from the source's space to the target's. `map` says which bones are driven.
    void comparePoses(const Posture& source, const Posture& target, const Quat& turn,
                      const std::vector<BoneIndex>& map);
    /// Of one sole, above the floor, in lengths of the target's leg.
    void compareSoles(double sourceHeight, double height);

    /// Phrases such as "the left arm is 40° from the source's". Empty if all is well.
    std::vector<std::string> doubts() const;

private:
    struct Mean {
        double sum = 0;
        double count = 0;

        void add(double value) {
            sum += value;
            ++count;
        }
        double value() const { return count > 0 ? sum / count : 0; }
    };

    Body m_source;
    Body m_target;
    std::map<std::string, Mean> m_angles;
    Mean m_missedFloor;
};

} // namespace hitmark
