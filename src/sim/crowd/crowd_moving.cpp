#include "base/seeded.h"
#include "sim/crowd/crowd_world.h"
#include "sim/crowd/in_parallel.h"
#include <atomic>
#include <span>

namespace hitmark {

void CrowdWorld::avoid(const std::vector<Obstacle>& obstacles) {
    m_hindrances.clear();
    std::ranges::fill(m_hindranceOf, nobody);
    for (const Obstacle& obstacle : obstacles) {
        const Vec2 reach = obstacle.reach() +
                           (obstacle.isSoft ? 0.6 * m_sight : m_sight + std::max(obstacle.half.x, obstacle.rounding));
        for (const std::uint32_t index : m_grid.within(obstacle.center - reach, obstacle.center + reach)) {
            const Agent& agent = m_agents[index];
            const Crowd& crowd = m_stage.crowds[agent.troop];
            const Vec2 position = m_positions[index];
            const double height = crowd.asset->model->bounds.size().y;
            const double ground = m_troops[agent.troop].ground;
            if (glm::any(glm::greaterThan(glm::abs(position - obstacle.center), reach)) ||
                obstacle.top < ground + 0.06 * height || obstacle.bottom > ground + height) {
                continue;
            }
            if (m_hindranceOf[index] == nobody) {
                m_hindranceOf[index] = static_cast<std::uint32_t>(m_hindrances.size());
                m_hindrances.push_back({std::numeric_limits<float>::infinity(), agent.wish});
            }
            Hindrance& hindrance = m_hindrances[m_hindranceOf[index]];
            // A throng that all aimed at the very corner would jam there, so each gives it a berth of its own.
            const double berth =
                crowd.radius * (obstacle.isSoft ? 0.4 : 1 + 4 * agent.inLane * seeded(crowd.seed, index, 21));
            const std::optional<Obstacle::Detour> detour =
                obstacle.isSoft && agent.inReach ? std::nullopt
                                                 : obstacle.detour(position, agent.goal, agent.drift, berth,
                                                                   obstacle.isSoft ? Vec2(0) : Vec2(agent.laneSide));
            if (const float distance =
                    detour ? static_cast<float>(detour->distance) + (obstacle.isSoft ? m_sight : 0) : 0;
                detour && distance < hindrance.distance) {
                const float speed = detour->escapes ? m_troops[agent.troop].chargeSpeed : glm::length(agent.wish);
                hindrance.distance = distance;
                hindrance.wish = glm::vec2(detour->direction) * speed;
            }
            const auto [gap, outward] = obstacle.clearanceOf(position);
            const double room = gap - crowd.radius - marginFor(static_cast<float>(crowd.radius)) -
                                glm::dot(obstacle.velocity, outward) * stepSeconds;
            if (!obstacle.isSoft && room < m_troops[agent.troop].temperament.touch &&
                hindrance.limitCount < hindrance.limits.size()) {
                hindrance.limits[hindrance.limitCount++] = {-outward, static_cast<float>(room)};
            }
        }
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
    for (std::vector<float>* numbers : {&m_throng.x, &m_throng.z, &m_throng.wishX, &m_throng.wishZ, &m_throng.radius}) {
        numbers->resize(order.size() + Throng::padding);
    }
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Agent& agent = m_agents[order[i]];
        const glm::vec2 wish =
            m_hindranceOf[order[i]] == nobody ? agent.wish : m_hindrances[m_hindranceOf[order[i]]].wish;
        m_throng.x[i] = m_positions[order[i]].x;
        m_throng.z[i] = m_positions[order[i]].y;
        m_throng.wishX[i] = wish.x;
        m_throng.wishZ[i] = wish.y;
        m_throng.radius[i] = static_cast<float>(m_stage.crowds[agent.troop].radius);
    }
    std::atomic<bool> overlaps = false;
    inParallel(order.size(), [&](std::size_t first, std::size_t end) {
        Senses senses;
        Limits storage;
        for (std::size_t i = first; i < end; ++i) {
            if (moveAgent(static_cast<std::uint32_t>(i), senses, storage)) {
                overlaps.store(true, std::memory_order_relaxed);
            }
        }
    });
    return overlaps;
}

// No agent crosses the middle of the gap to a neighbour in one step, so two that are apart can never overlap.
bool CrowdWorld::moveAgent(std::uint32_t sorted, Senses& senses, Limits& storage) {
    const std::uint32_t index = m_grid.order()[sorted];
    Agent& agent = m_agents[index];
    const Troop& troop = m_troops[agent.troop];
    const glm::vec2 position(m_throng.x[sorted], m_throng.z[sorted]);
    const float radius = m_throng.radius[sorted];
    const bool fights = agent.opponent != nobody;
    Temperament temperament = troop.temperament;
    temperament.comfort = fights ? (agent.inReach ? 2.5F : 1.2F) * radius : temperament.comfort;
    sense(m_throng, sorted, m_grid.runsAround(position), temperament, senses);

    // Those behind wait their turn rather than press on, which would pack a fight or a lane solid.
    const float eagerness = std::max(0.1F, 1 - (fights ? 0.5F : 0.3F * agent.inLane) * senses.blocked);
    const glm::vec2 wish(m_throng.wishX[sorted], m_throng.wishZ[sorted]);
    const float topSpeed = fights ? troop.chargeSpeed : troop.topSpeed;
    const glm::vec2 wanted = atMost(wish * eagerness + (fights ? senses.dodge + senses.push * (0.4F * topSpeed)
                                                               : 1.4F * (senses.dodge + senses.push * topSpeed)),
                                    topSpeed);
    glm::vec2 stride = glm::mix(agent.velocity, wanted, 0.2F) * crowdStep;

    std::size_t count = 0;
    bool overlaps = false;
    for (; count < senses.touchedCount; ++count) {
        const auto other = static_cast<std::size_t>(senses.touched[count]);
        const glm::vec2 offset = glm::vec2(m_throng.x[other], m_throng.z[other]) - position;
        const float distance = glm::length(offset);
        const float gap = distance - radius - m_throng.radius[other];
        overlaps = overlaps || gap < -1e-4F;
        storage[count] = {offset / std::max(distance, 1e-9F), std::max(0.0F, gap - marginFor(radius)) / 2};
    }
    const Hindrance* hindrance = m_hindranceOf[index] == nobody ? nullptr : &m_hindrances[m_hindranceOf[index]];
    const std::span<const Limit> walls =
        hindrance ? std::span(hindrance->limits).first(hindrance->limitCount) : std::span<const Limit>();
    for (const Limit& wall : walls) {
        storage[count++] = {wall.toward, std::max(wall.room, 0.0F)};
    }
    const std::span<const Limit> limits(storage.data(), count);
    // Slide along the limits, and then, since sliding along one may cross another, stop short.
    for (int pass = 0; pass < 2; ++pass) {
        for (const Limit& limit : limits) {
            stride -= limit.toward * std::max(0.0F, glm::dot(stride, limit.toward) - limit.room);
        }
    }
    for (const Limit& limit : limits) {
        const float allowed = limit.room + 1e-6F;
        if (const float asked = glm::dot(stride, limit.toward); asked > allowed) {
            stride *= allowed / asked;
        }
    }
    // An obstacle that moves, or that it is inside, shoves it.
    for (const Limit& wall : walls) {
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
    const float walking = agent.inReach ? 0 : std::clamp(6 * speed / m_troops[agent.troop].topSpeed - 0.8F, 0.0F, 1.0F);
    const glm::vec2 wanted = glm::mix(agent.look, agent.travel / std::max(speed, 1e-6F), walking);
    const glm::vec2 side(-agent.facing.y, agent.facing.x);
    const float offCourse = glm::dot(wanted, agent.facing) < 0
                                ? std::copysign(glm::length(wanted), glm::dot(wanted, side))
                                : glm::dot(wanted, side);
    agent.facing = glm::normalize(agent.facing + side * (0.15F * offCourse));
    agent.attack = std::clamp(agent.attack + (agent.inReach ? 3.0F : -3.0F) * crowdStep, 0.0F, 1.0F);
    if (const Gait* gait = m_stage.crowds[agent.troop].gait.get()) {
        const GaitMix mix = gait->mixAt(speed / agent.scale);
        const double stride = gait->between(mix.level, [](const Pace& pace) { return pace.stride; }) *
                              std::max(mix.weight, 0.05) * agent.scale;
        agent.phase += static_cast<float>(speed * stepSeconds / stride);
        agent.phase -= static_cast<float>(static_cast<int>(agent.phase));
    }
}

} // namespace hitmark
