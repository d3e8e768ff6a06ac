/// The crowds, stepped at 30 Hz. Each step, an agent chooses the velocity that it prefers, from its slot, its lane or
/// its opponent (crowd_marching.cpp, crowd_fighting.cpp). That is bent round obstacles, mixed with its steering, and
/// cut short so that it can overlap nobody (crowd_moving.cpp). Where the set is in the way, it follows a flow field
/// instead (crowd_wayfinding.cpp). All of it is in the plan: a `vec2` holds x and z.
#pragma once

#include "sim/crowd/lanes.h"
#include "sim/crowd/obstacle.h"
#include "sim/crowd/steering.h"
#include "sim/crowd/terrain.h"
#include "stage/recording/recording.h"
#include <utility>

namespace hitmark {

/// The vector, shortened to `length` if it is longer.
inline glm::vec2 atMost(const glm::vec2& vector, float length) {
    const float squared = glm::dot(vector, vector);
    return squared > length * length ? vector * (length / std::sqrt(squared)) : vector;
}

/// Every agent that is on its feet, of all crowds, numbered one crowd after another.
class CrowdWorld {
public:
    static constexpr double stepSeconds = 1.0 / 30;

    /// One agent felled by another.
    struct Kill {
        std::size_t victim = 0;
        Vec3 direction{0};
    };

    /// Keeps a reference to `stage`. Agents that would start in each other or in an obstacle first step aside.
    CrowdWorld(const Stage& stage, const std::vector<Obstacle>& obstacles);

    /// The result does not depend on the number of threads.
    void step(std::vector<Obstacle> obstacles);
    /// Those since the last call. The victims stand until they are knocked down.
    std::vector<Kill> takeKills() { return std::exchange(m_kills, {}); }
    void knockDown(std::size_t agent);

    std::size_t size() const { return m_agents.size(); }
    const Crowd& crowdOf(std::size_t agent) const { return m_stage.crowds[m_agents[agent].crowd]; }
    std::size_t indexInCrowd(std::size_t agent) const { return agent - m_states[m_agents[agent].crowd].first; }
    /// Of its feet.
    double heightOf(std::size_t agent) const {
        return crowdOf(agent).followsGround ? m_agents[agent].height : m_states[m_agents[agent].crowd].floorHeight;
    }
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
    struct StepLimit {
        glm::vec2 toward{0};
        float room = 0;
    };

    using StepLimits = std::array<StepLimit, Steering::mostTouched + 3>;

    struct Agent {
        enum class Way : std::uint8_t {
            Free,     ///< The set is not in its way.
            Straight, ///< It can go straight to its target, but not as its slot or its lane would have it.
            Round,
        };

        glm::vec2 velocity{0};
        glm::vec2 preferred{0}; ///< The velocity that it would have if it were alone.
        glm::vec2 goal{0};
        glm::vec2 drift{0};    ///< Of the goal.
        glm::vec2 laneSide{0}; ///< On which to pass obstacles, while it is in a lane.
        glm::vec2 look{0, 1};  ///< Which way to face when not walking.
        glm::vec2 facing{0, 1};
        glm::vec2 travel{0}; ///< The velocity, smoothed for the gait.
        float scale = 1;
        float phase = 0;
        float attack = 0;
        float height = 0; ///< Of its feet, if it follows the ground.
        float inLane = 0; ///< From 0 to 1: how far it has given up its file for a lane.

        std::uint32_t crowd = 0;
        std::uint32_t opponent = nobody;
        std::uint32_t slot = 0; ///< In its formation. Those who are pushed past each other swap.
        bool standing = true;
        bool inReach = false;
        Way way = Way::Free;
    };

    /// What the nearest obstacles ask of one agent.
    struct ObstacleResponse {
        float distance = 0;
        glm::vec2 preferred{0};
        std::size_t limitCount = 0;
        std::array<StepLimit, 3> limits{};
    };

    /// What the agents of one crowd share.
    struct CrowdState {
        std::size_t first = 0; ///< Its first agent.

        std::vector<Formation::Rank> ranks;
        std::vector<Formation::Rank> nextRanks;
        double floorHeight = 0; ///< Where its path and position put its feet.
        float topSpeed = 0;
        float chargeSpeed = 0;
        SteeringRanges ranges;
        bool engaged = false;
        std::vector<Lanes> lanes;
        /// Before they pick opponents, two armies run into each other, so that more than their front ranks fight.
        std::optional<Lanes> charge;
        std::size_t charged = 0; ///< The crowd that it charges.
        double chargeLeft = 4.5; ///< Seconds, once the fronts have met.

        std::vector<Formation::Rank> laterRanks; ///< A few seconds on.
        FlowField flow;
        bool flowIsToEnemies = false; ///< Rather than along its path.
        int plansUntilFlow = 0;
    };

    void addAgents(std::size_t own);
    void chooseRanges();
    void stepAside(const std::vector<Obstacle>& obstacles);
    void followFormations(double time, double nextTime);
    void planLanes(const std::vector<Obstacle>& obstacles);
    /// Fits them to where the other crowd is, from `notice` metres before it.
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
    void chooseOpponents(std::size_t own, std::vector<int>& attackers);
    void rollForKills();

    Vec3 feetOf(std::size_t agent) const;
    void standOnTerrain();
    void planWays(double time);
    /// Its opponent, or where its slot soon will be.
    Vec2 targetOf(const Agent& agent) const;
    Agent::Way wayOf(std::size_t index);
    void followWays();
    void keepFromWalls();
    void settleOnTerrain(const std::vector<glm::vec2>& before);

    ObstacleResponse& responseFor(std::uint32_t index);
    void respondTo(const Obstacle& obstacle, std::uint32_t index);
    void avoid(const std::vector<Obstacle>& obstacles);
    /// Returns whether anyone still overlaps anything.
    bool move(const std::vector<Obstacle>& obstacles);
    /// The velocity that it steers for, before any limit.
    glm::vec2 steeredVelocity(std::uint32_t sorted, float topSpeed, Steering& steering) const;
    /// `sorted` is its place in the grid's order. Returns whether it overlaps anything.
    bool moveAgent(std::uint32_t sorted, Steering& steering, StepLimits& storage);
    /// Turns it, and moves its gait and its attack on.
    void animate(Agent& agent) const;

    const Stage& m_stage;
    std::vector<CrowdState> m_states; ///< Beside `Stage::crowds`.
    std::vector<Agent> m_agents;
    std::vector<glm::vec2> m_positions;
    std::vector<std::uint32_t> m_standing;
    std::vector<std::uint32_t> m_responseOf; ///< `nobody` for most.
    std::vector<ObstacleResponse> m_responses;
    std::unique_ptr<Terrain> m_terrain; ///< Null unless some crowd follows the ground.
    NeighborGrid m_grid;
    AgentArrays m_arrays;
    std::vector<Kill> m_kills;
    float m_sight = 1;
    std::uint64_t m_steps = 0;
};

} // namespace hitmark
