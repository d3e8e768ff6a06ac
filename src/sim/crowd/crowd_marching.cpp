#include "sim/crowd/crowd_world.h"

namespace hitmark {

Vec2 CrowdWorld::slotOf(const Agent& agent) const {
    return toPlan(m_stage.crowds[agent.crowd].formation.slotOf(m_states[agent.crowd].ranks, agent.slot));
}

void CrowdWorld::march(std::size_t index) {
    Agent& agent = m_agents[index];
    const CrowdState& state = m_states[agent.crowd];
    const Crowd& crowd = m_stage.crowds[agent.crowd];
    const glm::vec2 position = m_positions[index];
    const Vec2 slot = slotOf(agent);
    agent.drift = (toPlan(crowd.formation.slotOf(state.nextRanks, agent.slot)) - slot) / stepSeconds;
    agent.look = toPlan(state.ranks[crowd.formation.rankOf(agent.slot)].forward);
    agent.goal = glm::vec2(slot) + 4.0F * agent.drift;

    const glm::vec2 toLane = keepToLane(index);
    const glm::vec2 behind = glm::vec2(slot) - position;
    const glm::vec2 lengthwise = agent.look * glm::dot(behind, agent.look);
    const glm::vec2 crosswise = atMost(behind - lengthwise, state.topSpeed * 0.7F) * (1 - 0.9F * agent.inLane);
    agent.goal -= (behind - lengthwise) * agent.inLane;
    // It gets into its lane before it hurries on.
    agent.preferred = atMost(
        atMost(agent.drift + lengthwise, state.topSpeed - glm::length(toLane)) + crosswise + toLane, state.topSpeed);
}

glm::vec2 CrowdWorld::keepToLane(std::size_t index) {
    Agent& agent = m_agents[index];
    const CrowdState& state = m_states[agent.crowd];
    const auto lanes =
        std::ranges::find_if(state.lanes, [&](const Lanes& each) { return each.applyAt(m_positions[index]); });
    const bool isInLane = lanes != state.lanes.end();
    agent.inLane += (static_cast<float>(isInLane) - agent.inLane) * 0.15F;
    agent.laneSide = isInLane ? lanes->across() : glm::vec2(0);
    const float step =
        isInLane ? lanes->stepInto(m_positions[index], 1.5F * static_cast<float>(m_stage.crowds[agent.crowd].radius))
                 : 0;
    return atMost(agent.laneSide * (2 * step), 0.4F * state.topSpeed) * agent.inLane;
}

void CrowdWorld::planLanes(const std::vector<Obstacle>& obstacles) {
    // Of those who stand; `middle` and `preferred` are sums.
    struct Mass {
        Bounds bounds;
        glm::vec2 middle{0};
        glm::vec2 preferred{0};
        float count = 0;
    };
    std::vector<Mass> masses(m_states.size());
    for (const std::uint32_t index : m_standing) {
        Mass& mass = masses[m_agents[index].crowd];
        mass.bounds.add({m_positions[index].x, 0, m_positions[index].y});
        mass.middle += m_positions[index];
        mass.preferred += m_agents[index].preferred;
        mass.count += 1;
    }
    const auto middleRankOf = [&](std::size_t own) { return m_states[own].ranks[m_states[own].ranks.size() / 2]; };
    const auto attacks = [&](std::size_t one, std::size_t other) {
        return std::ranges::count(m_stage.crowds[one].enemies, other) > 0;
    };
    for (std::size_t own = 0; own < m_states.size(); ++own) {
        m_states[own].lanes.clear();
        if (masses[m_states[own].charged].count == 0) {
            m_states[own].charge.reset();
        }
        for (std::size_t other = 0; masses[own].count > 0 && other < m_states.size(); ++other) {
            if (other == own || masses[other].count == 0) {
                continue;
            }
            if (attacks(own, other) && attacks(other, own)) {
                planCharge(own, other, masses[own].middle / masses[own].count,
                           masses[other].middle / masses[other].count, obstacles);
            }
            const glm::vec2 closing =
                masses[own].preferred / masses[own].count - masses[other].preferred / masses[other].count;
            const auto width = static_cast<float>(m_stage.crowds[own].radius + m_stage.crowds[other].radius);
            const float notice = 3 * glm::length(closing) + width;
            if (attacks(own, other) || attacks(other, own) ||
                glm::length(closing) < 0.05F * (m_states[own].topSpeed + m_states[other].topSpeed) ||
                !masses[own].bounds.grownBy(3 * notice).meets(masses[other].bounds)) {
                continue;
            }
            // Their facings are steadier than their agents' preferred velocities, where they will do.
            const glm::vec2 against = toPlan(middleRankOf(own).forward - middleRankOf(other).forward);
            const glm::vec2 along =
                glm::normalize(glm::dot(against, closing) > 0.7F * glm::length(closing) ? against : closing);
            m_states[own].lanes.push_back(lanesThrough(
                other, {toPlan(middleRankOf(own).center + middleRankOf(other).center) / 2.0, along, 7.5F * width},
                notice, obstacles));
        }
    }
}

Lanes CrowdWorld::lanesThrough(std::size_t other, Lanes lanes, float notice,
                               const std::vector<Obstacle>& obstacles) const {
    const glm::vec2 meeting = lanes.origin;
    for (const Obstacle& obstacle : obstacles) {
        const auto half =
            static_cast<float>(glm::dot(glm::abs(obstacle.toLocal(lanes.across())), obstacle.half) + obstacle.rounding);
        const bool isInTheWay = !obstacle.isSoft && obstacle.top > m_states[other].floorHeight + 0.2 &&
                                glm::distance(glm::vec2(obstacle.center), meeting) < 4 * lanes.period;
        if (isInTheWay && half > std::max(lanes.island, lanes.period / 10) && obstacle.velocity == Vec2(0)) {
            lanes.origin = obstacle.center;
            lanes.island = half;
        }
    }
    lanes.low = glm::vec2(std::numeric_limits<float>::max());
    lanes.high = -lanes.low;
    for (std::size_t index = m_states[other].first; index < m_states[other].first + m_stage.crowds[other].size();
         ++index) {
        if (m_agents[index].standing) {
            lanes.low = glm::min(lanes.low, lanes.toLocal(m_positions[index]));
            lanes.high = glm::max(lanes.high, lanes.toLocal(m_positions[index]));
        }
    }
    lanes.low -= glm::vec2(lanes.period / 4, notice + 4 * lanes.island);
    lanes.high += glm::vec2(lanes.period / 4, 0);
    return lanes;
}

// An agent cannot squeeze through a rank to its own place, so neighbours who are the wrong way round swap places.
void CrowdWorld::swapSlots() {
    const std::vector<std::uint32_t>& order = m_grid.order();
    std::vector<glm::vec2> slots(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        slots[i] = slotOf(m_agents[order[i]]);
    }
    for (std::size_t i = 0; i < order.size(); ++i) {
        Agent& agent = m_agents[order[i]];
        const glm::vec2 position = m_positions[order[i]];
        const auto spacing = static_cast<float>(m_stage.crowds[agent.crowd].formation.spacing());
        if (!agent.standing || agent.opponent != nobody || glm::distance(position, slots[i]) < 0.4F * spacing) {
            continue;
        }
        for (const NeighborGrid::Run& run : m_grid.runsAround(position)) {
            for (std::uint32_t j = run.first; j < run.end; ++j) {
                Agent& other = m_agents[order[j]];
                if (glm::dot(slots[i] - slots[j], position - m_positions[order[j]]) < -0.05F * spacing * spacing &&
                    other.crowd == agent.crowd && other.standing) {
                    std::swap(agent.slot, other.slot);
                    std::swap(slots[i], slots[j]);
                }
            }
        }
    }
}

} // namespace hitmark
