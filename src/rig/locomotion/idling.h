/// What keeps a standing person alive: shifts of weight and glances, which are a pure function of a seed and the time.
#pragma once

#include "rig/ik/trunk.h"

namespace hitmark {

class Idling {
public:
    explicit Idling(std::uint64_t seed);

    /// At which to play the standing clip, so that no two breathe in step.
    double clipTimeAt(double time) const { return m_head + m_rate * time; }
    /// `weight` is from 0 to 1. The caller puts the feet back.
    void shiftWeight(const Trunk& trunk, double time, double weight, Pose& pose) const;
    void glance(const Trunk& trunk, double time, double weight, Pose& pose) const;

private:
    std::uint64_t m_seed;
    double m_head; ///< The seconds by which it has a head start.
    double m_rate;
};

} // namespace hitmark
