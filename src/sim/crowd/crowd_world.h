#pragma once

#include "sim/crowd/lanes.h"
#include "sim/crowd/obstacle.h"
#include "sim/crowd/senses.h"
#include "stage/recording/recording.h"
#include <utility>

namespace hitmark {

inline glm::vec2 atMost(const glm::vec2& vector, float length) {
    const float squared = glm::dot(vector, vector);
    return squared > length * length ? vector * (length / std::sqrt(squared)) : vector;
}

/// Every agent that is on its feet, of all crowds, numbered one crowd after another.
class CrowdWorld {
public:
    static constexpr double stepSeconds = 1.0 / 30;

    /// One agent felled by another.
    struct Blow {
        std::size_t victim = 0;
        Vec3 direction{0};
    };

    /// Keeps a reference to `stage`. Agents that would start in each other or in an obstacle first step aside.
    CrowdWorld(const Stage& stage, const std::vector<Obstacle>& obstacles);

    /// The result does not depend on the number of threads.
    void step(std::vector<Obstacle> obstacles);
    std::vector<Blow> takeBlows() { return std::exchange(m_blows, {}); }
    void fell(std::size_t agent);

    std::size_t size() const { return m_agents.size(); }
    const Crowd& crowdOf(std::size_t agent) const { return m_stage.crowds[m_agents[agent].troop]; }
    std::size_t placeOf(std::size_t agent) const { return agent - m_troops[m_agents[agent].troop].first; }
    double groundOf(std::size_t agent) const { return m_troops[m_agents[agent].troop].ground; }
    bool isStanding(std::size_t agent) const { return m_agents[agent].standing; }
    /// Those whose bodies may reach into `bounds`, and others too.
    std::vector<std::uint32_t> agentsNear(const Bounds& bounds) const;
    std::vector<AgentSample> samples() const;

private:
    static constexpr std::uint32_t nobody = ~0U;
    /// How often opponents, lanes and slots are chosen again.
    static constexpr int planningSteps = 8;
    static constexpr auto crowdStep = static_cast<float>(stepSeconds);

    /// Kept between agents, so that they are still apart between two samples of the recording.
    static float marginFor(float radius) { return 0.03F * radius; }

    /// A limit on a step: it may go `room` metres in the direction `toward`.
    struct Limit {
        glm::vec2 toward{0};
        float room = 0;
    };

    using Limits = std::array<Limit, Senses::mostTouched + 3>;

    struct Agent {
        glm::vec2 velocity{0};
        glm::vec2 wish{0};
        glm::vec2 goal{0};
        glm::vec2 drift{0};    ///< Of the goal.
        glm::vec2 laneSide{0}; ///< On which to pass obstacles, while it is in a lane.
        glm::vec2 look{0, 1};  ///< Which way to face when not walking.
        glm::vec2 facing{0, 1};
        glm::vec2 travel{0}; ///< The velocity, smoothed for the gait.
        float scale = 1;
        float phase = 0;
        float attack = 0;
        float inLane = 0; ///< From 0 to 1: how far it has given up its file for a lane.

        std::uint32_t troop = 0;
        std::uint32_t opponent = nobody;
        std::uint32_t slot = 0; ///< In its formation. Those who are pushed past each other swap.
        bool standing = true;
        bool inReach = false;
    };

    /// What the nearest obstacles ask of one agent.
    struct Hindrance {
        float distance = 0;
        glm::vec2 wish{0};
        std::size_t limitCount = 0;
        std::array<Limit, 3> limits{};
    };

    struct Troop {
        std::size_t first = 0;
        std::vector<Formation::Rank> ranks;
        std::vector<Formation::Rank> nextRanks;
        double ground = 0;
        float topSpeed = 0;
        float chargeSpeed = 0;
        Temperament temperament;
        bool engaged = false;
        std::vector<Lanes> lanes;
        /// Before they pick opponents, two armies run into each other, so that more than their front ranks fight.
        std::optional<Lanes> charge;
        std::size_t charged = 0; ///< The troop.
        double chargeLeft = 4.5; ///< Seconds, once the fronts have met.
    };

    void followFormations(double time, double nextTime);
    void planLanes(const std::vector<Obstacle>& obstacles);
    /// Fits them to where the other troop is, from `notice` metres before it.
    Lanes lanesThrough(std::size_t other, Lanes lanes, float notice, const std::vector<Obstacle>& obstacles) const;
    void planCharge(std::size_t own, std::size_t other, const glm::vec2& ownMiddle, const glm::vec2& otherMiddle,
                    const std::vector<Obstacle>& obstacles);
    /// The sideways velocity that keeps it in lane.
    glm::vec2 keepToLane(std::size_t index);
    void swapSlots();
    void decide(std::size_t index);
    Vec2 slotOf(const Agent& agent) const;
    void march(std::size_t index);
    void fight(std::size_t index);
    void chooseOpponents();
    void chooseOpponents(std::size_t troop, std::vector<int>& attackers);
    void tradeBlows();
    void avoid(const std::vector<Obstacle>& obstacles);
    /// Returns whether anyone still overlaps anything.
    bool move(const std::vector<Obstacle>& obstacles);
    bool moveAgent(std::uint32_t sorted, Senses& senses, Limits& storage);
    void animate(Agent& agent) const;

    const Stage& m_stage;
    std::vector<Troop> m_troops;
    std::vector<Agent> m_agents;
    std::vector<glm::vec2> m_positions;
    std::vector<std::uint32_t> m_standing;
    std::vector<std::uint32_t> m_hindranceOf; ///< `nobody` for most.
    std::vector<Hindrance> m_hindrances;
    NeighborGrid m_grid;
    Throng m_throng;
    std::vector<Blow> m_blows;
    float m_sight = 1;
    std::uint64_t m_steps = 0;
};

} // namespace hitmark
