/// A jump on the spot for what is too high to reach on tiptoe. Its top is at the beat.
#pragma once

#include "stage/features/action/grips.h"

namespace hitmark {

class Jump {
public:
    /// In metres, of the feet.
    static double highestFor(const Player& player) { return std::min(0.75 * player.leg(), 0.42); }

    /// The lowest that brings the wrists there. Nothing if none does.
    static std::optional<Jump> toReach(const Player& player, const Stance& root, std::span<const WristGoal> goals);

    /// From leaving the floor to the beat, and from there to the landing.
    double riseSeconds() const;
    /// From the beat to the bottom of the crouch, before it or after.
    double crouchSeconds() const { return riseSeconds() + pushSeconds(); }

    void addBody(Choreography& moves) const;
    /// For a take, or else for a put.
    void addHands(Choreography& moves, const Grasp& grasp, bool isTake) const;

private:
    Jump(const Player& player, const Stance& root, const TrunkPose& top) : m_player(player), m_root(root), m_top(top) {}

    /// In the model's units.
    double height() const;
    TrunkPose crouched() const;
    double pushSeconds() const;
    HandPose aloft(const WristGoal& goal, const Held& held, double curl) const;

    const Player& m_player;
    Stance m_root;
    TrunkPose m_top;
};

} // namespace hitmark
