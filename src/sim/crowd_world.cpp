#include "sim/crowd_world.h"

#include <atomic>
#include <span>
#include <tbb/parallel_for.h>

namespace hitmark {

namespace {

constexpr auto crowdStep = static_cast<float>(CrowdWorld::stepSeconds);

/// Kept between agents, so that they are still apart between two samples of the recording.
float marginFor(float radius) {
    return 0.03F * radius;
}

glm::vec2 atMost(const glm::vec2& vector, float length) {
    const float squared = glm::dot(vector, vector);
    return squared > length * length ? vector * (length / std::sqrt(squared)) : vector;
}

template <class Work>
void inParallel(std::size_t count, const Work& work) {
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, 1024),
                      [&](const tbb::blocked_range<std::size_t>& range) { work(range.begin(), range.end()); });
}

std::uint16_t toShort(double share) {
    return static_cast<std::uint16_t>(saturate(share) * 65535 + 0.5);
}

} // namespace

CrowdWorld::CrowdWorld(const Stage& stage, const std::vector<Obstacle>& obstacles)
    : m_stage(stage), m_troops(stage.crowds.size()) {
    followFormations(0, 0);
    m_sight = 0.01F;
    for (std::size_t i = 0; i < m_troops.size(); ++i) {
        const Crowd& crowd = stage.crowds[i];
        Troop& troop = m_troops[i];
        const double walk = crowd.gait ? crowd.gait->paces.front().speed() : 3.5 * crowd.radius;
        troop.first = m_agents.size();
        troop.chargeSpeed = static_cast<float>(
            std::max(crowd.formation.topSpeed(), crowd.gait ? 0.9 * crowd.gait->paces.back().speed() : 2 * walk));
        troop.topSpeed = static_cast<float>(std::max(1.6 * crowd.formation.topSpeed(), 1.2 * walk));
        for (std::size_t place = 0; place < crowd.size(); ++place) {
            const glm::vec2 forward = onGround(troop.ranks[crowd.formation.rankOf(place)].forward);
            m_positions.emplace_back(onGround(crowd.formation.slotOf(troop.ranks, place)));
            m_agents.push_back({.look = forward,
                                .facing = forward,
                                .scale = static_cast<float>(crowd.scaleOf(place)),
                                .phase = static_cast<float>(crowd.phaseOf(place)),
                                .troop = static_cast<std::uint32_t>(i),
                                .standing = crowd.present[place]});
            if (crowd.present[place]) {
                m_standing.push_back(static_cast<std::uint32_t>(m_agents.size() - 1));
            }
        }
    }
    double widest = 0;
    float fastest = 0;
    for (std::size_t i = 0; i < m_troops.size(); ++i) {
        widest = std::max(widest, stage.crowds[i].radius);
        fastest = std::max({fastest, m_troops[i].topSpeed, m_troops[i].chargeSpeed});
    }
    for (std::size_t i = 0; i < m_troops.size(); ++i) {
        const Crowd& crowd = stage.crowds[i];
        Temperament& temperament = m_troops[i].temperament;
        temperament.comfort = static_cast<float>(
            std::clamp(0.9 * (crowd.formation.spacing() - 2 * crowd.radius), 0.1 * crowd.radius, crowd.radius));
        temperament.touch = 2 * fastest * crowdStep + marginFor(static_cast<float>(widest));
        temperament.sight = static_cast<float>(crowd.radius + widest) +
                            std::max(3.5F * static_cast<float>(crowd.radius), temperament.touch);
        m_sight = std::max(m_sight, temperament.sight);
    }
    m_hindranceOf.assign(m_agents.size(), nobody);

    const std::vector<Agent> asPlaced = m_agents;
    const std::vector<glm::vec2> slots = m_positions;
    constexpr int mostRounds = 300;
    int rounds = 0;
    while (rounds < mostRounds && move(obstacles)) {
        ++rounds;
    }
    m_agents = asPlaced;
    m_positions = rounds == 0 ? slots : m_positions;
    // A formation that starts on the move is already in its stride.
    followFormations(0, stepSeconds);
    for (const std::uint32_t index : m_standing) {
        march(index);
        m_agents[index].velocity = m_agents[index].travel = m_agents[index].drift;
    }
}

void CrowdWorld::step(std::vector<Obstacle> obstacles) {
    const double time = static_cast<double>(m_steps) * stepSeconds;
    std::erase_if(m_standing, [&](std::uint32_t agent) { return !m_agents[agent].standing; });
    followFormations(time, time + stepSeconds);
    if (m_steps % 8 == 0) {
        chooseOpponents();
    }
    shutCorners(obstacles, m_stage.crowds.empty() ? 0 : m_stage.crowds.front().radius);
    move(obstacles);
    tradeBlows();
    ++m_steps;
}

void CrowdWorld::fell(std::size_t agent) {
    m_agents[agent].standing = false;
}

void CrowdWorld::followFormations(double time, double nextTime) {
    Evaluator evaluator(m_stage, time);
    for (std::size_t i = 0; i < m_troops.size(); ++i) {
        const Crowd& crowd = m_stage.crowds[i];
        Troop& troop = m_troops[i];
        troop.ranks = m_steps > 0 ? std::move(troop.nextRanks) : crowd.formation.ranksAt(time);
        troop.nextRanks = crowd.formation.ranksAt(nextTime);
        troop.ground = evaluator.worldOf(crowd.handle).position.y;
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

void CrowdWorld::march(std::size_t index) {
    Agent& agent = m_agents[index];
    const Troop& troop = m_troops[agent.troop];
    const Formation& formation = m_stage.crowds[agent.troop].formation;
    const std::size_t place = index - troop.first;
    const Vec2 slot = onGround(formation.slotOf(troop.ranks, place));
    agent.drift = (onGround(formation.slotOf(troop.nextRanks, place)) - slot) / stepSeconds;
    agent.look = onGround(troop.ranks[formation.rankOf(place)].forward);
    agent.goal = glm::vec2(slot) + 4.0F * agent.drift;
    // In a press it keeps going the formation's way, and minds its own file again afterwards.
    const glm::vec2 behind = glm::vec2(slot) - m_positions[index];
    const glm::vec2 lengthwise = agent.look * glm::dot(behind, agent.look);
    const glm::vec2 crosswise = atMost(behind - lengthwise, troop.topSpeed * 0.7F) * (1 - 0.9F * agent.jostled);
    agent.wish = atMost(agent.drift + atMost(lengthwise, troop.topSpeed) + crosswise, troop.topSpeed);
}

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
            const std::optional<Obstacle::Detour> detour =
                obstacle.isSoft && agent.inReach
                    ? std::nullopt
                    : obstacle.detour(position, agent.goal, agent.drift, crowd.radius * (obstacle.isSoft ? 0.4 : 1));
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
    temperament.comfort = fights ? 1.6F * radius : temperament.comfort;
    sense(m_throng, sorted, m_grid.runsAround(position), temperament, senses);

    // Those behind a fight wait their turn rather than press on.
    const float eagerness = fights ? std::max(0.0F, 1 - 1.5F * senses.blocked) : 1;
    const glm::vec2 wish(m_throng.wishX[sorted], m_throng.wishZ[sorted]);
    const float topSpeed = fights ? troop.chargeSpeed : troop.topSpeed;
    const glm::vec2 wanted =
        atMost(wish * eagerness + senses.dodge * (fights ? eagerness : 1) + senses.push * (0.7F * topSpeed), topSpeed);
    glm::vec2 stride = glm::mix(agent.velocity, wanted, 0.2F) * crowdStep;
    agent.jostled += (std::min(1.0F, 4 * (glm::length(senses.dodge) + senses.blocked)) - agent.jostled) * 0.05F;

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
    agent.attack = std::clamp(agent.attack + (agent.inReach ? 3 : -3) * crowdStep, 0.0F, 1.0F);
    if (const Gait* gait = m_stage.crowds[agent.troop].gait.get()) {
        const GaitMix mix = gait->mixAt(speed / agent.scale);
        const double stride = gait->between(mix.level, [](const Pace& pace) { return pace.stride; }) *
                              std::max(mix.weight, 0.05) * agent.scale;
        agent.phase += static_cast<float>(speed * stepSeconds / stride);
        agent.phase -= static_cast<float>(static_cast<int>(agent.phase));
    }
}

std::vector<std::uint32_t> CrowdWorld::agentsNear(const Bounds& bounds) const {
    double reach = -infinity;
    for (std::size_t i = 0; i < m_troops.size(); ++i) {
        const double size = 1.2 * m_stage.crowds[i].asset->model->bounds.radius();
        if (bounds.min.y < m_troops[i].ground + 2.2 * size) {
            reach = std::max(reach, size + m_troops[i].temperament.touch);
        }
    }
    return reach < 0 ? std::vector<std::uint32_t>()
                     : m_grid.within(onGround(bounds.min) - reach, onGround(bounds.max) + reach);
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
