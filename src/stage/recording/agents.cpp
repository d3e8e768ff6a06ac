#include "stage/recording/agents.h"

namespace hitmark {

AgentState AgentState::between(const AgentSample& from, const AgentSample& to, double u, double height) {
    constexpr double whole = 65536;
    const auto cyclic = [&](std::uint16_t a, std::uint16_t b) {
        return (a + u * static_cast<std::int16_t>(b - a)) / whole;
    };
    const auto straight = [&](double a, double b) { return glm::mix(a, b, u) / (whole - 1); };
    const Vec3 start(from.x, height, from.z);
    const Vec3 step = Vec3(to.x, height, to.z) - start;
    return {start + step * u,
            step * double{Recording::sampleRate},
            2 * pi * cyclic(from.yaw, to.yaw),
            cyclic(from.phase, to.phase),
            AgentSample::fastest * straight(from.speed, to.speed),
            straight(from.attack, to.attack)};
}

ActorFrame poseAgent(const Crowd& crowd, std::size_t agent, const AgentState& state, double time,
                     const std::vector<Push>& flinches) {
    const Skeleton& skeleton = crowd.asset->model->skeleton;
    const double scale = crowd.scaleOf(agent);
    // Each has its own clock, so that those who stand or fight do not do it in time.
    const double ownTime = time / scale + 10 * crowd.phaseOf(agent);
    Pose pose;
    if (crowd.gait) {
        crowd.gait->sample(crowd.gait->mixAt(state.speed / scale), state.phase, ownTime, pose);
    } else {
        pose = crowd.standing ? crowd.standing->loopedPoseAt(ownTime, RootMotion::Remove) : skeleton.restPose();
    }
    if (crowd.attack && state.attack > 0) {
        blendPoses(pose, crowd.attack->loopedPoseAt(ownTime, RootMotion::Remove), easeInOut(state.attack));
    }
    applyPushes(pose, skeleton, flinches, {}, time);
    return {{state.position, yawRotation(state.yaw), Vec3(scale)},
            Posture(skeleton, std::move(pose)),
            crowd.asset->model->weightsOfShape(0)};
}

Agents::Agents(const Stage& stage, const Crowd& crowd, double time)
    : m_crowd(crowd), m_ground(stage.ground), m_time(time),
      m_height(Evaluator(stage, time).worldOf(crowd.handle).position.y) {
    if (stage.recording) {
        const Recording::Chunk& chunk = stage.recording->chunkAt(time);
        constexpr std::size_t rate = Recording::sampleRate;
        // A stale recording may be of another number of agents.
        if (const auto found = chunk.crowds.find(crowd.element);
            found != chunk.crowds.end() && found->second.size() == crowd.size() * (rate + 1)) {
            const double position = saturate(time - static_cast<double>(stage.recording->secondAt(time))) * rate;
            const std::size_t sample = std::min(static_cast<std::size_t>(position), rate - 1);
            m_chunk = &chunk;
            m_samples = found->second.data() + sample * crowd.size();
            if (const auto heights = chunk.heights.find(crowd.element); heights != chunk.heights.end()) {
                m_heights = heights->second.data() + sample * crowd.size();
            }
            m_share = position - static_cast<double>(sample);
            return;
        }
    }
    m_ranks = crowd.formation.ranksAt(time);
}

AgentState Agents::stateOf(std::size_t agent) const {
    if (m_chunk) {
        const double height =
            m_heights ? glm::mix<double>(m_heights[agent], m_heights[m_crowd.size() + agent], m_share) : m_height;
        return AgentState::between(m_samples[agent], m_samples[m_crowd.size() + agent], m_share, height);
    }
    const Vec3 slot = m_crowd.formation.slotOf(m_ranks, agent);
    return {.position = m_crowd.followsGround ? m_ground.pointReached(m_ranks[m_ranks.size() / 2].center, slot) : slot,
            .yaw = yawOf(m_ranks[m_crowd.formation.rankOf(agent)].forward)};
}

const PhysicsResult* Agents::physicsResultOf(std::size_t agent) const {
    return m_chunk ? m_chunk->physicsResultOf({m_crowd.element, agent}) : nullptr;
}

const BodyTrack* Agents::bodyOf(std::size_t agent) const {
    const PhysicsResult* result = physicsResultOf(agent);
    return result ? result->bodyAt(m_time) : nullptr;
}

Transform Agents::worldOf(std::size_t agent) const {
    if (const BodyTrack* body = bodyOf(agent)) {
        return body->worldAt(m_time);
    }
    const AgentState state = stateOf(agent);
    return {state.position, yawRotation(state.yaw), Vec3(m_crowd.scaleOf(agent))};
}

Vec3 Agents::middleOf(std::size_t agent) const {
    const BodyTrack* body = bodyOf(agent);
    return body ? body->centerAt(m_time) : stateOf(agent).position + unitY * m_crowd.asset->model->bounds.center().y;
}

Vec3 Agents::velocityOf(std::size_t agent) const {
    constexpr double step = 1e-6;
    const BodyTrack* body = bodyOf(agent);
    return body ? (body->centerAt(m_time + step) - body->centerAt(m_time)) / step : stateOf(agent).velocity;
}

ActorFrame Agents::frameOf(std::size_t agent) const {
    const PhysicsResult* result = physicsResultOf(agent);
    // A stale recording may be of another model.
    if (!result || (result->body && result->body->start->model != m_crowd.asset->model)) {
        return poseAgent(m_crowd, agent, stateOf(agent), m_time);
    }
    const BodyTrack* body = result->bodyAt(m_time);
    return body ? body->frameAt(m_time) : poseAgent(m_crowd, agent, stateOf(agent), m_time, result->flinches);
}

Bounds Agents::extent() const {
    Bounds middles;
    for (std::size_t agent = 0; agent < m_crowd.size(); ++agent) {
        if (m_crowd.present[agent]) {
            middles.add(middleOf(agent));
        }
    }
    return middles.grownBy(m_crowd.asset->model->bounds.size().y / 2);
}

} // namespace hitmark
