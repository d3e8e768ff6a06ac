#include "sim/crowd/crowd_world.h"

#include "sim/crowd/in_parallel.h"

namespace hitmark {

namespace {

std::uint16_t toShort(double share) {
    return static_cast<std::uint16_t>(std::lrint(saturate(share) * 65535));
}

} // namespace

CrowdWorld::CrowdWorld(const Stage& stage, const std::vector<Obstacle>& obstacles)
    : m_stage(stage), m_states(stage.crowds.size()) {
    followFormations(0, 0);
    for (std::size_t own = 0; own < m_states.size(); ++own) {
        addAgents(own);
    }
    chooseRanges();
    m_responseOf.assign(m_agents.size(), nobody);
    standOnTerrain();
    stepAside(obstacles);
    // A formation that starts on the move is already in its stride.
    followFormations(0, stepSeconds);
    for (const std::uint32_t index : m_standing) {
        march(index);
        m_agents[index].velocity = m_agents[index].travel = m_agents[index].drift;
    }
}

void CrowdWorld::addAgents(std::size_t own) {
    const Crowd& crowd = m_stage.crowds[own];
    CrowdState& state = m_states[own];
    const double walk = crowd.gait ? crowd.gait->paces.front().speed() : 3.5 * crowd.radius;
    state.first = m_agents.size();
    state.chargeSpeed = static_cast<float>(
        std::max(crowd.formation.topSpeed(), crowd.gait ? 0.9 * crowd.gait->paces.back().speed() : 2 * walk));
    state.topSpeed = static_cast<float>(std::max(1.6 * crowd.formation.topSpeed(), 1.2 * walk));
    for (std::size_t place = 0; place < crowd.size(); ++place) {
        const glm::vec2 forward = toPlan(state.ranks[crowd.formation.rankOf(place)].forward);
        m_positions.emplace_back(toPlan(crowd.formation.slotOf(state.ranks, place)));
        m_agents.push_back({.look = forward,
                            .facing = forward,
                            .scale = static_cast<float>(crowd.scaleOf(place)),
                            .phase = static_cast<float>(crowd.phaseOf(place)),
                            .crowd = static_cast<std::uint32_t>(own),
                            .slot = static_cast<std::uint32_t>(place),
                            .standing = crowd.present[place]});
        if (crowd.present[place]) {
            m_standing.push_back(static_cast<std::uint32_t>(m_agents.size() - 1));
        }
    }
}

void CrowdWorld::chooseRanges() {
    m_sight = 0.01F;
    double widest = 0;
    float fastest = 0;
    for (std::size_t i = 0; i < m_states.size(); ++i) {
        widest = std::max(widest, m_stage.crowds[i].radius);
        fastest = std::max({fastest, m_states[i].topSpeed, m_states[i].chargeSpeed});
    }
    for (std::size_t i = 0; i < m_states.size(); ++i) {
        const Crowd& crowd = m_stage.crowds[i];
        SteeringRanges& ranges = m_states[i].ranges;
        ranges.comfort = static_cast<float>(
            std::clamp(0.9 * (crowd.formation.spacing() - 2 * crowd.radius), 0.1 * crowd.radius, crowd.radius));
        ranges.touch = 2 * fastest * crowdStep + marginFor(static_cast<float>(widest));
        ranges.sight =
            static_cast<float>(crowd.radius + widest) + std::max(3.5F * static_cast<float>(crowd.radius), ranges.touch);
        m_sight = std::max(m_sight, ranges.sight);
    }
}

void CrowdWorld::stepAside(const std::vector<Obstacle>& obstacles) {
    const std::vector<Agent> asPlaced = m_agents;
    const std::vector<glm::vec2> slots = m_positions;
    constexpr int mostRounds = 300;
    int rounds = 0;
    while (rounds < mostRounds && move(obstacles)) {
        ++rounds;
    }
    for (std::size_t i = 0; i < m_agents.size(); ++i) {
        const float height = m_agents[i].height;
        m_agents[i] = asPlaced[i];
        m_agents[i].height = rounds > 0 ? height : asPlaced[i].height;
    }
    if (rounds == 0) {
        m_positions = slots;
    }
}

void CrowdWorld::step(std::vector<Obstacle> obstacles) {
    const double time = static_cast<double>(m_steps) * stepSeconds;
    std::erase_if(m_standing, [&](std::uint32_t agent) { return !m_agents[agent].standing; });
    followFormations(time, time + stepSeconds);
    if (m_steps % planningSteps == 0) {
        chooseOpponents();
        if (m_terrain) {
            planWays(time);
        }
    }
    if (m_steps % planningSteps == planningSteps / 2) {
        planLanes(obstacles);
        swapSlots();
    }
    shutCorners(obstacles, m_stage.crowds.empty() ? 0 : m_stage.crowds.front().radius, m_stage.ground);
    move(obstacles);
    rollForKills();
    ++m_steps;
}

void CrowdWorld::knockDown(std::size_t agent) {
    m_agents.at(agent).standing = false;
}

void CrowdWorld::followFormations(double time, double nextTime) {
    Evaluator evaluator(m_stage, time);
    for (std::size_t i = 0; i < m_states.size(); ++i) {
        const Crowd& crowd = m_stage.crowds[i];
        CrowdState& state = m_states[i];
        state.ranks = m_steps > 0 ? std::move(state.nextRanks) : crowd.formation.ranksAt(time);
        state.nextRanks = crowd.formation.ranksAt(nextTime);
        state.floorHeight = evaluator.worldOf(crowd.handle).position.y;
    }
}

void CrowdWorld::decide(std::size_t index) {
    Agent& agent = m_agents[index];
    agent.inReach = false;
    if (agent.opponent == nobody) {
        march(index);
    } else {
        fight(index);
    }
}

std::vector<std::uint32_t> CrowdWorld::agentsNear(const Bounds& bounds) const {
    double reach = -infinity;
    for (std::size_t i = 0; i < m_states.size(); ++i) {
        const double size = 1.2 * m_stage.crowds[i].asset->model->bounds.radius();
        if (m_stage.crowds[i].followsGround || bounds.min.y < m_states[i].floorHeight + 2.2 * size) {
            reach = std::max(reach, size + m_states[i].ranges.touch);
        }
    }
    if (reach < 0) {
        return {};
    }
    return m_grid.within(toPlan(bounds.min) - reach, toPlan(bounds.max) + reach);
}

std::vector<AgentSample> CrowdWorld::samples() const {
    std::vector<AgentSample> samples(m_agents.size());
    inParallel(samples.size(), [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) {
            const Agent& agent = m_agents[i];
            const auto yaw =
                static_cast<std::uint16_t>(std::lrint(std::atan2(agent.facing.x, agent.facing.y) * (32768 / pi)));
            samples[i] = {m_positions[i].x,
                          m_positions[i].y,
                          yaw,
                          toShort(agent.phase),
                          toShort(glm::length(agent.travel) / AgentSample::fastest),
                          toShort(agent.attack)};
        }
    });
    return samples;
}

} // namespace hitmark
