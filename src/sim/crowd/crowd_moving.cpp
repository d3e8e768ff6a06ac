#include "base/seeded.h"
#include "sim/crowd/crowd_world.h"
#include "sim/crowd/in_parallel.h"
#include <atomic>
#include <span>

namespace hitmark {

void CrowdWorld::avoid(const std::vector<Obstacle>& obstacles) {
    m_responses.clear();
    std::ranges::fill(m_responseOf, nobody);
    if (m_terrain) {
        followWays();
        keepFromWalls();
    }
    for (const Obstacle& obstacle : obstacles) {
        const double notice = obstacle.isSoft ? 0.6 * m_sight : m_sight + std::max(obstacle.half.x, obstacle.rounding);
        const Vec2 reach = obstacle.reach() + notice;
        for (const std::uint32_t index : m_grid.within(obstacle.center - reach, obstacle.center + reach)) {
            const double height = crowdOf(index).asset->model->bounds.size().y;
            const double feet = heightOf(index);
            const bool isFar = glm::any(glm::greaterThan(glm::abs(Vec2(m_positions[index]) - obstacle.center), reach));
            const bool isUnderOrOver = obstacle.top < feet + 0.06 * height || obstacle.bottom > feet + height;
            if (!isFar && !isUnderOrOver) {
                respondTo(obstacle, index);
            }
        }
    }
}

CrowdWorld::ObstacleResponse& CrowdWorld::responseFor(std::uint32_t index) {
    if (m_responseOf[index] == nobody) {
        m_responseOf[index] = static_cast<std::uint32_t>(m_responses.size());
        m_responses.push_back({std::numeric_limits<float>::infinity(), m_agents[index].preferred});
    }
    return m_responses[m_responseOf[index]];
}

void CrowdWorld::respondTo(const Obstacle& obstacle, std::uint32_t index) {
    const Agent& agent = m_agents[index];
    const Crowd& crowd = crowdOf(index);
    const CrowdState& state = m_states[agent.crowd];
    const Vec2 position = m_positions[index];
    ObstacleResponse& response = responseFor(index);

    std::optional<Obstacle::Detour> detour;
    if (!obstacle.isSoft) {
        // A throng that all aimed at the very corner would jam there, so each gives it a berth of its own.
        const double berth = crowd.radius * (1 + 4 * agent.inLane * seeded(crowd.seed, index, 21));
        detour = obstacle.detour(position, agent.goal, agent.drift, berth, agent.laneSide);
    } else if (!agent.inReach) {
        detour = obstacle.detour(position, agent.goal, agent.drift, crowd.radius * 0.4, Vec2(0));
    }
    if (detour) {
        // It goes round the nearest, and counts a soft one as farther than any hard one in sight.
        const float distance = static_cast<float>(detour->distance) + (obstacle.isSoft ? m_sight : 0);
        if (distance < response.distance) {
            const float speed = detour->escapes ? state.chargeSpeed : glm::length(agent.preferred);
            response.distance = distance;
            response.preferred = glm::vec2(detour->direction) * speed;
        }
    }
    if (obstacle.isSoft || response.limitCount == response.limits.size()) {
        return;
    }
    const auto [gap, outward] = obstacle.clearanceOf(position);
    const double room = gap - crowd.radius - marginFor(static_cast<float>(crowd.radius)) -
                        glm::dot(obstacle.velocity, outward) * stepSeconds;
    if (room < state.ranges.touch) {
        response.limits[response.limitCount++] = {-outward, static_cast<float>(room)};
    }
}

bool CrowdWorld::move(const std::vector<Obstacle>& obstacles) {
    inParallel(m_standing.size(), [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) {
            decide(m_standing[i]);
        }
    });
    m_grid.build(m_positions, m_standing, m_sight);
    avoid(obstacles);
    const std::vector<std::uint32_t>& order = m_grid.order();
    for (std::vector<float>* numbers :
         {&m_arrays.x, &m_arrays.z, &m_arrays.preferredX, &m_arrays.preferredZ, &m_arrays.radius}) {
        numbers->resize(order.size() + AgentArrays::padding);
    }
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Agent& agent = m_agents[order[i]];
        const glm::vec2 preferred =
            m_responseOf[order[i]] == nobody ? agent.preferred : m_responses[m_responseOf[order[i]]].preferred;
        m_arrays.x[i] = m_positions[order[i]].x;
        m_arrays.z[i] = m_positions[order[i]].y;
        m_arrays.preferredX[i] = preferred.x;
        m_arrays.preferredZ[i] = preferred.y;
        m_arrays.radius[i] = static_cast<float>(m_stage.crowds[agent.crowd].radius);
    }
    const std::vector<glm::vec2> before = m_terrain ? m_positions : std::vector<glm::vec2>();
    std::atomic<bool> overlaps = false;
    inParallel(order.size(), [&](std::size_t first, std::size_t end) {
        Steering steering;
        StepLimits storage;
        for (std::size_t i = first; i < end; ++i) {
            if (moveAgent(static_cast<std::uint32_t>(i), steering, storage)) {
                overlaps.store(true, std::memory_order_relaxed);
            }
        }
    });
    if (m_terrain) {
        settleOnTerrain(before);
    }
    return overlaps;
}

glm::vec2 CrowdWorld::steeredVelocity(std::uint32_t sorted, float topSpeed, Steering& steering) const {
    const Agent& agent = m_agents[m_grid.order()[sorted]];
    const bool fights = agent.opponent != nobody;
    SteeringRanges ranges = m_states[agent.crowd].ranges;
    if (fights) {
        ranges.comfort = (agent.inReach ? 2.5F : 1.2F) * m_arrays.radius[sorted];
    }
    steer(m_arrays, sorted, m_grid.runsAround({m_arrays.x[sorted], m_arrays.z[sorted]}), ranges, steering);

    // Those behind wait their turn rather than press on, which would pack a fight or a lane solid.
    const float patience = fights || agent.way == Agent::Way::Round ? 0.5F : 0.3F * agent.inLane;
    const float eagerness = std::max(0.1F, 1 - patience * steering.blocked);
    const glm::vec2 preferred(m_arrays.preferredX[sorted], m_arrays.preferredZ[sorted]);
    const glm::vec2 aside = fights ? steering.avoidance + steering.separation * (0.4F * topSpeed)
                                   : 1.4F * (steering.avoidance + steering.separation * topSpeed);
    const glm::vec2 wanted = atMost(preferred * eagerness + aside, topSpeed);
    // A fighter either steps or stands its ground. Anything between would slide on still feet.
    const float speed = glm::length(wanted);
    const float slowestStep = 0.35F * agent.scale;
    const bool strikes = agent.inReach && agent.attack > 0;
    if (!fights || (!strikes && speed >= slowestStep)) {
        return wanted;
    }
    return agent.inReach || speed < 0.2F * slowestStep ? -agent.velocity : wanted * (slowestStep / speed);
}

// No agent crosses the middle of the gap to a neighbour in one step, so two that are apart can never overlap.
bool CrowdWorld::moveAgent(std::uint32_t sorted, Steering& steering, StepLimits& storage) {
    const std::uint32_t index = m_grid.order()[sorted];
    Agent& agent = m_agents[index];
    const CrowdState& state = m_states[agent.crowd];
    const glm::vec2 position(m_arrays.x[sorted], m_arrays.z[sorted]);
    const float radius = m_arrays.radius[sorted];
    const float topSpeed = agent.opponent != nobody ? state.chargeSpeed : state.topSpeed;
    const glm::vec2 wanted = steeredVelocity(sorted, topSpeed, steering);
    glm::vec2 stride = glm::mix(agent.velocity, wanted, 0.2F) * crowdStep;

    std::size_t count = 0;
    bool overlaps = false;
    for (; count < steering.touchedCount; ++count) {
        const auto other = static_cast<std::size_t>(steering.touched[count]);
        const glm::vec2 offset = glm::vec2(m_arrays.x[other], m_arrays.z[other]) - position;
        const float distance = glm::length(offset);
        const float gap = distance - radius - m_arrays.radius[other];
        overlaps = overlaps || gap < -1e-4F;
        storage[count] = {offset / std::max(distance, 1e-9F), std::max(0.0F, gap - marginFor(radius)) / 2};
    }
    const ObstacleResponse* response = m_responseOf[index] == nobody ? nullptr : &m_responses[m_responseOf[index]];
    const std::span<const StepLimit> walls =
        response ? std::span(response->limits).first(response->limitCount) : std::span<const StepLimit>();
    for (const StepLimit& wall : walls) {
        storage[count++] = {wall.toward, std::max(wall.room, 0.0F)};
    }
    const std::span<const StepLimit> limits(storage.data(), count);
    // Slide along the limits, and then, since sliding along one may cross another, stop short.
    for (int pass = 0; pass < 2; ++pass) {
        for (const StepLimit& limit : limits) {
            stride -= limit.toward * std::max(0.0F, glm::dot(stride, limit.toward) - limit.room);
        }
    }
    for (const StepLimit& limit : limits) {
        const float allowed = limit.room + 1e-6F;
        if (const float asked = glm::dot(stride, limit.toward); asked > allowed) {
            stride *= allowed / asked;
        }
    }
    // An obstacle that moves, or that it is inside, shoves it.
    for (const StepLimit& wall : walls) {
        overlaps = overlaps || wall.room < -marginFor(radius);
        stride -= wall.toward * std::clamp(glm::dot(stride, wall.toward) - wall.room, 0.0F, radius / 2);
    }
    m_positions[index] = position + stride;
    agent.velocity = atMost(stride / crowdStep, topSpeed);
    animate(agent);
    return overlaps;
}

void CrowdWorld::animate(Agent& agent) const {
    agent.travel += (agent.velocity - agent.travel) * 0.2F;

    const float speed = glm::length(agent.travel);
    // It faces where it goes, unless that is only a shuffle, or it is at swords' length.
    const float walking = agent.inReach ? 0 : std::clamp(6 * speed / m_states[agent.crowd].topSpeed - 0.8F, 0.0F, 1.0F);
    const glm::vec2 wanted = glm::mix(agent.look, agent.travel / std::max(speed, 1e-6F), walking);
    const glm::vec2 side(-agent.facing.y, agent.facing.x);
    float offCourse = glm::dot(wanted, side);
    if (glm::dot(wanted, agent.facing) < 0) {
        // It turns at its full rate towards what is behind it.
        offCourse = std::copysign(glm::length(wanted), offCourse);
    }
    agent.facing = glm::normalize(agent.facing + side * (0.15F * offCourse));
    // It closes in and stops before it strikes.
    const bool strikes = agent.inReach && (agent.attack > 0 || glm::length(agent.velocity) < 0.3F * agent.scale);
    agent.attack = std::clamp(agent.attack + (strikes ? 3.0F : -3.0F) * crowdStep, 0.0F, 1.0F);
    if (const Gait* gait = m_stage.crowds[agent.crowd].gait.get()) {
        const GaitMix mix = gait->mixAt(speed / agent.scale);
        const double stride = gait->between(mix.level, [](const Pace& pace) { return pace.stride; }) *
                              std::max(mix.weight, 0.05) * agent.scale;
        agent.phase += static_cast<float>(speed * stepSeconds / stride);
        agent.phase -= static_cast<float>(static_cast<int>(agent.phase));
    }
}

} // namespace hitmark
