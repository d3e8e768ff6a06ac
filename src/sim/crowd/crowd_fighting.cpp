#include "base/seeded.h"
#include "sim/crowd/crowd_world.h"
#include "sim/crowd/opponents.h"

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
    const auto width = static_cast<float>(m_stage.crowds[agent.troop].radius + m_stage.crowds[opponent.troop].radius);
    // Some run faster than others, which is what breaks a line up.
    const float keenness = 0.7F + 0.3F * static_cast<float>(seeded(m_stage.crowds[agent.troop].seed, index, 20));
    const Troop& troop = m_troops[agent.troop];
    const glm::vec2 toLane = keepToLane(index);
    if (troop.charge && troop.charge->applyAt(m_positions[index])) {
        agent.look = troop.charge->along;
        agent.wish = agent.drift = agent.look * (keenness * troop.chargeSpeed) + toLane;
        agent.goal = m_positions[index] + 2.0F * agent.wish;
        return;
    }
    agent.look = offset / distance;
    agent.goal = m_positions[agent.opponent];
    agent.drift = glm::vec2(0);
    agent.inReach = opponent.standing && distance < strikingDistance * width;
    agent.wish = agent.look * std::clamp(2 * (distance - fightingDistance * width), 0.0F,
                                         keenness * m_troops[agent.troop].chargeSpeed);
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
    for (std::size_t troop = 0; troop < m_troops.size(); ++troop) {
        chooseOpponents(troop, attackers);
    }
}

void CrowdWorld::chooseOpponents(std::size_t troop, std::vector<int>& attackers) {
    const Crowd& crowd = m_stage.crowds[troop];
    std::vector<Opponents::Candidate> enemies;
    std::vector<std::pair<float, std::uint32_t>> seekers;
    for (const std::uint32_t index : m_standing) {
        if (std::ranges::count(crowd.enemies, m_agents[index].troop) > 0) {
            enemies.push_back({m_positions[index], index, std::max(0, mostAttackers - attackers[index])});
        } else if (m_agents[index].troop == troop && m_agents[index].opponent == nobody) {
            seekers.emplace_back(0, index);
        }
    }
    if (enemies.empty()) {
        return;
    }
    Opponents opponents(std::move(enemies));
    bool& engaged = m_troops[troop].engaged;
    engaged =
        engaged || std::ranges::any_of(seekers, [&](const auto& seeker) {
            return opponents.nearest(m_positions[seeker.second], false, static_cast<float>(crowd.engage)) != nullptr;
        });
    if (!engaged) {
        return;
    }
    for (auto& [distance, index] : seekers) {
        const Opponents::Candidate& nearest = *opponents.nearest(m_positions[index], false);
        m_agents[index].opponent = nearest.agent;
        distance = glm::distance(nearest.position, m_positions[index]);
    }
    // The nearest have first choice. Nobody walks past an enemy at arm's length, or far, for one who is less busy.
    std::ranges::sort(seekers);
    const auto arm = static_cast<float>(2 * crowd.radius) * strikingDistance;
    for (const auto& [distance, index] : seekers) {
        if (const Opponents::Candidate* free = opponents.nearest(m_positions[index], true, distance + 20 * arm)) {
            m_agents[index].opponent = free->agent;
            ++attackers[free->agent];
            opponents.takePlace(*free);
        }
    }
}

void CrowdWorld::planCharge(std::size_t own, std::size_t other, const glm::vec2& ownMiddle,
                            const glm::vec2& otherMiddle, const std::vector<Obstacle>& obstacles) {
    Troop& troop = m_troops[own];
    Troop& enemy = m_troops[other];
    const auto width = static_cast<float>(m_stage.crowds[own].radius + m_stage.crowds[other].radius);
    const auto isReady = [](const Troop& each) { return each.engaged && !each.charge && each.chargeLeft > 0; };
    if (isReady(troop) && isReady(enemy) && ownMiddle != otherMiddle) {
        troop.charge = {(ownMiddle + otherMiddle) / 2.0F, glm::normalize(otherMiddle - ownMiddle), 6 * width};
        enemy.charge = {troop.charge->origin, -troop.charge->along, troop.charge->period};
        troop.charged = other;
        enemy.charged = own;
    }
    if (!troop.charge || troop.charged != other) {
        return;
    }
    const auto extentOf = [&](std::size_t whose) { return lanesThrough(whose, *troop.charge, 0, {}); };
    const Lanes ahead = extentOf(other);
    troop.chargeLeft -= extentOf(own).high.y > ahead.low.y ? planningSteps * stepSeconds : 0;
    if (troop.chargeLeft <= 0 || glm::dot(otherMiddle - ownMiddle, ahead.along) < 3 * width) {
        troop.chargeLeft = 0;
        troop.charge.reset();
        return;
    }
    troop.lanes.push_back(lanesThrough(other, ahead, 3 * troop.chargeSpeed, obstacles));
    // All run straight on who have enemies ahead of them, however far.
    troop.charge = ahead;
    troop.charge->low.y = std::numeric_limits<float>::lowest();
}

void CrowdWorld::tradeBlows() {
    if (std::ranges::all_of(m_stage.crowds, [](const Crowd& crowd) { return crowd.lethality == 0; })) {
        return;
    }
    for (const std::uint32_t index : m_standing) {
        const Agent& agent = m_agents[index];
        const Crowd& crowd = m_stage.crowds[agent.troop];
        if (agent.inReach && agent.attack == 1 &&
            seeded(crowd.seed, index, 100 + m_steps) < crowd.lethality * stepSeconds) {
            m_blows.push_back({agent.opponent, {agent.look.x, 0, agent.look.y}});
        }
    }
}

} // namespace hitmark
