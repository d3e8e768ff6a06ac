/// Playing a crowd back: where each agent is at one time, and its pose.
#pragma once

#include "stage/recording/recording.h"

namespace hitmark {

/// A standing agent.
struct AgentState {
    Vec3 position{0};
    Vec3 velocity{0};
    double yaw = 0;
    double phase = 0;  ///< Of its gait, in cycles.
    double speed = 0;  ///< That its gait shows.
    double attack = 0; ///< The weight of its attack clip.

    /// `u` runs from 0 to 1 between two successive samples.
    static AgentState between(const AgentSample& from, const AgentSample& to, double u, double height);
};

/// `agent` is its index in the crowd, here and below.
ActorFrame poseAgent(const Crowd& crowd, std::size_t agent, const AgentState& state, double time,
                     const std::vector<Push>& flinches = {});

/// One crowd at one time, as the stage's recording has it; with none, in its formation. It poses only who is asked for.
class Agents {
public:
    /// Keeps references to the first two arguments.
    Agents(const Stage& stage, const Crowd& crowd, double time);

    const Crowd& crowd() const { return m_crowd; }
    /// Null while it is on its feet.
    const BodyTrack* bodyOf(std::size_t agent) const;
    /// As it last stood.
    AgentState stateOf(std::size_t agent) const;
    Transform worldOf(std::size_t agent) const;
    Vec3 middleOf(std::size_t agent) const;
    Vec3 velocityOf(std::size_t agent) const;
    ActorFrame frameOf(std::size_t agent) const;
    Bounds extent() const;

private:
    const PhysicsResult* physicsResultOf(std::size_t agent) const;

    const Crowd& m_crowd;
    const Ground& m_ground;
    double m_time;
    double m_height;
    const Recording::Chunk* m_chunk = nullptr;
    const AgentSample* m_samples = nullptr; ///< The last before the time; the next follow them.
    const float* m_heights = nullptr;       ///< Beside those, if it follows the ground.
    double m_share = 0;
    std::vector<Formation::Rank> m_ranks;
};

} // namespace hitmark
