#include "sim/crowd/crowd_world.h"
#include "sim/crowd/in_parallel.h"

namespace hitmark {

namespace {

/// How many seconds ahead an agent minds where its slot is going.
constexpr double foresight = 2.5;

} // namespace

Vec3 CrowdWorld::feetOf(std::size_t agent) const {
    return {m_positions[agent].x, heightOf(agent), m_positions[agent].y};
}

void CrowdWorld::standOnTerrain() {
    double tallest = 0;
    for (const Crowd& crowd : m_stage.crowds) {
        tallest =
            std::max(tallest, crowd.followsGround ? std::clamp(crowd.asset->model->bounds.max.y, 0.25, 1000.0) : 0);
    }
    if (tallest == 0) {
        return;
    }
    Terrain& terrain = *(m_terrain = std::make_unique<Terrain>(m_stage.ground.still(), tallest));
    for (std::size_t index = 0; index < m_agents.size(); ++index) {
        if (!crowdOf(index).followsGround) {
            continue;
        }
        const std::vector<Formation::Rank>& ranks = m_states[m_agents[index].crowd].ranks;
        const Vec3 middle = ranks[ranks.size() / 2].center;
        const Vec3 slot = feetOf(index);
        Vec3 feet = terrain.ground().pointReached(middle, slot);
        // One whose slot is in a wall starts at the nearest place that has room.
        for (int tried = 1; tried < 200 && terrain.roomAt(feet).distance < terrain.shoulder(); ++tried) {
            const double goldenAngle = pi * (3 - std::sqrt(5.0));
            feet = terrain.ground().pointReached(middle, slot + yawRotation(tried * goldenAngle) * unitZ *
                                                                    (terrain.shoulder() * std::sqrt(tried)));
        }
        m_positions[index] = toPlan(feet);
        m_agents[index].height = static_cast<float>(feet.y);
    }
}

void CrowdWorld::planWays(double time) {
    constexpr int plansForOneField = 4;
    for (std::size_t own = 0; own < m_states.size(); ++own) {
        const Crowd& crowd = m_stage.crowds[own];
        CrowdState& state = m_states[own];
        if (!crowd.followsGround) {
            continue;
        }
        state.laterRanks = crowd.formation.ranksAt(time + foresight);
        std::vector<Vec3> seekers;
        std::vector<Vec3> enemies;
        bool fights = false;
        for (const std::uint32_t index : m_standing) {
            Agent& agent = m_agents[index];
            if (agent.crowd == own) {
                agent.way = wayOf(index);
                fights = fights || agent.opponent != nobody;
                if (agent.way == Agent::Way::Round) {
                    seekers.push_back(feetOf(index));
                }
            } else if (std::ranges::count(crowd.enemies, agent.crowd) > 0) {
                enemies.push_back(feetOf(index));
            }
        }
        state.plansUntilFlow = fights == state.flowIsToEnemies ? std::max(0, state.plansUntilFlow - 1) : 0;
        if (!seekers.empty() && state.plansUntilFlow == 0) {
            state.flow = FlowField(
                *m_terrain, fights ? enemies : std::vector{crowd.formation.pointAhead(time + foresight)}, seekers);
            state.flowIsToEnemies = fights;
            state.plansUntilFlow = plansForOneField;
        }
    }
}

Vec2 CrowdWorld::targetOf(const Agent& agent) const {
    return agent.opponent != nobody
               ? Vec2(m_positions[agent.opponent])
               : toPlan(m_stage.crowds[agent.crowd].formation.slotOf(m_states[agent.crowd].laterRanks, agent.slot));
}

CrowdWorld::Agent::Way CrowdWorld::wayOf(std::size_t index) {
    const Agent& agent = m_agents[index];
    const Vec3 feet = feetOf(index);
    const bool fights = agent.opponent != nobody;
    const Vec2 target = targetOf(agent);
    // A slot that has come to rest in a wall is not worth going round for.
    const double nearEnough = !fights && glm::distance(target, slotOf(agent)) < 0.1 ? 2 * m_terrain->shoulder() : 0;
    if (m_terrain->barredShortOf(feet, target) > nearEnough) {
        return Agent::Way::Round;
    }
    return m_terrain->barredShortOf(feet, fights ? Vec2(agent.goal) : slotOf(agent)) > nearEnough ? Agent::Way::Straight
                                                                                                  : Agent::Way::Free;
}

void CrowdWorld::followWays() {
    for (const std::uint32_t index : m_standing) {
        Agent& agent = m_agents[index];
        if (agent.way == Agent::Way::Free || (agent.inReach && agent.way == Agent::Way::Straight)) {
            continue;
        }
        const CrowdState& state = m_states[agent.crowd];
        const Vec2 position = m_positions[index];
        const Vec2 offset = targetOf(agent) - position;
        FlowField::Lead lead{offset / std::max(glm::length(offset), 1e-6), glm::length(offset)};
        double speed = agent.opponent != nobody ? glm::length(agent.preferred)
                                                : std::min<double>(lead.distance / foresight, state.topSpeed);
        if (agent.way == Agent::Way::Round) {
            const std::optional<FlowField::Lead> found = state.flow.leadAt(*m_terrain, feetOf(index));
            lead = found.value_or(lead);
            // With no way at all, it comes up to what is between and waits there.
            const double room =
                found ? lead.distance : m_terrain->roomAt(feetOf(index)).distance - 3 * m_terrain->shoulder();
            speed =
                std::clamp(2 * room, 0.0, agent.opponent != nobody ? 0.8 * state.chargeSpeed : 0.9 * state.topSpeed);
            agent.inReach = false;
        }
        agent.preferred = lead.direction * speed;
        agent.goal = position + lead.direction * std::min(lead.distance, 3.0);
        agent.drift = glm::vec2(0);
    }
}

void CrowdWorld::keepFromWalls() {
    for (const std::uint32_t index : m_standing) {
        if (!crowdOf(index).followsGround) {
            continue;
        }
        const auto [distance, outward] = m_terrain->roomAt(feetOf(index));
        const double room = distance - m_terrain->shoulder();
        if (room < m_states[m_agents[index].crowd].ranges.touch && outward != Vec2(0)) {
            ObstacleResponse& response = responseFor(index);
            response.limits[response.limitCount++] = {-outward, static_cast<float>(std::max(room, -0.01))};
        }
    }
}

void CrowdWorld::settleOnTerrain(const std::vector<glm::vec2>& before) {
    for (const std::uint32_t index : m_standing) {
        const Vec3 was(before[index].x, heightOf(index), before[index].y);
        // However it is pressed, it does not leave a place where it can stand for one where it cannot.
        if (crowdOf(index).followsGround && !m_terrain->canStandAt(feetOf(index)) && m_terrain->canStandAt(was)) {
            m_positions[index] = before[index];
        }
    }
    inParallel(m_standing.size(), [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) {
            m_agents[m_standing[i]].height =
                static_cast<float>(m_terrain->ground().pointToStandOn(feetOf(m_standing[i])).y);
        }
    });
}

} // namespace hitmark
