#include "base/contract.h"
#include "base/seeded.h"
#include "sim/crowd/crowd_world.h"
#include "sim/crowd/opponent_tree.h"
#include "stage/extent.h"

namespace hitmark {

namespace {

constexpr int mostAttackers = 2;
/// In the sum of their two radii: where a fighter stops, and from where his blows land.
constexpr float fightingDistance = 1.55F;
constexpr float strikingDistance = 2.1F;

} // namespace

void CrowdWorld::fight(std::size_t index) {
    Agent& agent = m_agents[index];
    const Agent& opponent = m_agents[agent.opponent];
    const glm::vec2 offset = m_positions[agent.opponent] - m_positions[index];
    const float distance = std::max(glm::length(offset), 1e-6F);
    const auto width = static_cast<float>(m_stage.crowds[agent.crowd].radius + m_stage.crowds[opponent.crowd].radius);
    // Some run faster than others, which is what breaks a line up.
    const float keenness = 0.7F + 0.3F * static_cast<float>(seeded(m_stage.crowds[agent.crowd].seed, index, 20));
    const CrowdState& state = m_states[agent.crowd];
    const glm::vec2 toLane = keepToLane(index);
    if (state.charge && state.charge->applyAt(m_positions[index])) {
        agent.look = state.charge->along;
        agent.preferred = agent.drift = agent.look * (keenness * state.chargeSpeed) + toLane;
        agent.goal = m_positions[index] + 2.0F * agent.preferred;
        return;
    }
    agent.look = offset / distance;
    agent.goal = m_positions[agent.opponent];
    agent.drift = glm::vec2(0);
    agent.inReach = opponent.standing && distance < strikingDistance * width;
    agent.preferred = agent.look * std::clamp(2 * (distance - fightingDistance * width), 0.0F,
                                              keenness * m_states[agent.crowd].chargeSpeed);
}

void CrowdWorld::chooseOpponents() {
    if (std::ranges::all_of(m_stage.crowds, [](const Crowd& crowd) { return crowd.enemies.empty(); })) {
        return;
    }
    std::vector<int> attackers(m_agents.size());
    for (const std::uint32_t index : m_standing) {
        Agent& agent = m_agents[index];
        // Those who are at it keep their opponents; the rest choose again.
        if (agent.opponent != nobody && agent.inReach && m_agents[agent.opponent].standing) {
            ++attackers[agent.opponent];
        } else {
            agent.opponent = nobody;
        }
    }
    for (std::size_t own = 0; own < m_states.size(); ++own) {
        chooseOpponents(own, attackers);
    }
}

void CrowdWorld::chooseOpponents(std::size_t own, std::vector<int>& attackers) {
    const Crowd& crowd = m_stage.crowds[own];
    std::vector<OpponentTree::Candidate> enemies;
    std::vector<std::pair<float, std::uint32_t>> seekers;
    for (const std::uint32_t index : m_standing) {
        if (std::ranges::count(crowd.enemies, m_agents[index].crowd) > 0) {
            enemies.push_back({m_positions[index], index, std::max(0, mostAttackers - attackers[index])});
        } else if (m_agents[index].crowd == own && m_agents[index].opponent == nobody) {
            seekers.emplace_back(0, index);
        }
    }
    if (enemies.empty()) {
        return;
    }
    OpponentTree opponents(std::move(enemies));
    bool& engaged = m_states[own].engaged;
    engaged =
        engaged || std::ranges::any_of(seekers, [&](const auto& seeker) {
            return opponents.nearest(m_positions[seeker.second], false, static_cast<float>(crowd.engage)) != nullptr;
        });
    if (!engaged) {
        return;
    }
    for (auto& [distance, index] : seekers) {
        const OpponentTree::Candidate& nearest = required(opponents.nearest(m_positions[index], false));
        m_agents[index].opponent = nearest.agent;
        distance = glm::distance(nearest.position, m_positions[index]);
    }
    // The nearest have first choice. Nobody walks past an enemy at arm's length, or far, for one who is less busy.
    std::ranges::sort(seekers);
    const auto arm = static_cast<float>(2 * crowd.radius) * strikingDistance;
    for (const auto& [distance, index] : seekers) {
        if (const OpponentTree::Candidate* free = opponents.nearest(m_positions[index], true, distance + 20 * arm)) {
            m_agents[index].opponent = free->agent;
            ++attackers[free->agent];
            opponents.takeOpening(*free);
        }
    }
}

void CrowdWorld::planCharge(std::size_t own, std::size_t other, const glm::vec2& ownMiddle,
                            const glm::vec2& otherMiddle, const std::vector<Obstacle>& obstacles) {
    CrowdState& state = m_states[own];
    CrowdState& enemy = m_states[other];
    const auto width = static_cast<float>(m_stage.crowds[own].radius + m_stage.crowds[other].radius);
    const auto isReady = [](const CrowdState& each) { return each.engaged && !each.charge && each.chargeLeft > 0; };
    if (isReady(state) && isReady(enemy) && ownMiddle != otherMiddle) {
        state.charge = {(ownMiddle + otherMiddle) / 2.0F, glm::normalize(otherMiddle - ownMiddle), 6 * width};
        enemy.charge = {state.charge->origin, -state.charge->along, state.charge->period};
        state.charged = other;
        enemy.charged = own;
    }
    if (!state.charge || state.charged != other) {
        return;
    }
    const auto extentOf = [&](std::size_t whose) { return lanesThrough(whose, *state.charge, 0, {}); };
    const Lanes ahead = extentOf(other);
    const bool frontsHaveMet = extentOf(own).high.y > ahead.low.y;
    if (frontsHaveMet) {
        state.chargeLeft -= planningSteps * stepSeconds;
    }
    if (state.chargeLeft <= 0 || glm::dot(otherMiddle - ownMiddle, ahead.along) < 3 * width) {
        state.chargeLeft = 0;
        state.charge.reset();
        return;
    }
    state.lanes.push_back(lanesThrough(other, ahead, 3 * state.chargeSpeed, obstacles));
    // All run straight on who have enemies ahead of them, however far.
    state.charge = ahead;
    state.charge->low.y = std::numeric_limits<float>::lowest();
}

void CrowdWorld::rollForKills() {
    if (std::ranges::all_of(m_stage.crowds, [](const Crowd& crowd) { return crowd.lethality == 0; })) {
        return;
    }
    for (const std::uint32_t index : m_standing) {
        const Agent& agent = m_agents[index];
        const Crowd& crowd = m_stage.crowds[agent.crowd];
        if (agent.inReach && agent.attack == 1 &&
            seeded(crowd.seed, index, 100 + m_steps) < crowd.lethality * stepSeconds) {
            m_kills.push_back({agent.opponent, {agent.look.x, 0, agent.look.y}});
        }
    }
}

} // namespace hitmark
