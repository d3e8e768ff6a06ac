/// What there is to bump into where an action is done.
#pragma once

#include "set/ground.h"
#include "set/walk_map.h"
#include "stage/features/action/player.h"

namespace hitmark {

class Room {
public:
    Room(Ground ground, std::vector<WalkMap::Pillar> people)
        : m_ground(std::move(ground)), m_people(std::move(people)) {}

    const Ground& ground() const { return m_ground; }
    Room withGround(Ground ground) const { return {std::move(ground), m_people}; }
    Room without(Uid thing) const;

    /// The point of the floor that is under `point`, or up to `reach` above it.
    Vec3 floorUnder(const Vec3& point, double reach = Ground::highestStep) const;
    /// Whether the floor is level there, and the player can stand on it with `margin` to spare.
    bool fits(const Player& player, const Stance& stance, double margin = 0.03) const;
    /// How many of a posed body's balls are further into the set than `slack`. `frame` is the posture's.
    int intrusionsOf(const Player& player, const Posture& posture, const Transform& frame, double slack,
                     bool countsArms) const;
    /// The same, at one moment of a choreography.
    int intrusionsAt(const Player& player, const Choreography& moves, const Stance& stance, double time,
                     bool countsArms) const;

private:
    Ground m_ground;
    std::vector<WalkMap::Pillar> m_people;
};

} // namespace hitmark
