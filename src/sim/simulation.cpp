#include "sim/simulation.h"

#include "base/contract.h"
#include "sim/physics/physics_world.h"
#include <fmt/format.h>
#include <mutex>

namespace hitmark {

namespace {

/// Held whenever Bullet is in use, as the editor may simulate while it exports.
std::mutex bulletMutex;

double bytesOf(const Recording::Chunk& chunk) {
    std::size_t bytes = 0;
    for (const auto& [crowd, samples] : chunk.crowds) {
        bytes += std::span(samples).size_bytes();
    }
    for (const auto& [crowd, heights] : chunk.heights) {
        bytes += std::span(heights).size_bytes();
    }
    for (const auto& [instance, result] : chunk.results) {
        bytes += sizeof(instance) + sizeof(result);
        if (result.body && result.body->keys.size() > 1) {
            bytes += std::span(result.body->keys).size_bytes() + std::span(result.body->rotations).size_bytes();
        }
    }
    return static_cast<double>(bytes);
}

} // namespace

struct Simulation::Worlds {
    PhysicsWorld physics;
    CrowdWorld crowds;
    std::vector<AgentSample> samples;

    explicit Worlds(const Stage& stage)
        : physics(stage), crowds(stage, physics.obstacles()), samples(crowds.samples()) {}
};

Simulation::Simulation(Stage stage) : m_stage(std::move(stage)), m_recording{m_stage.signature} {
    HITMARK_ASSERT(m_stage.signature != 0);
    m_stage.recording.reset();
    const std::scoped_lock lock(bulletMutex);
    m_worlds = std::make_unique<Worlds>(m_stage);
}

Simulation::~Simulation() {
    const std::scoped_lock lock(bulletMutex);
    m_worlds.reset();
}

void Simulation::advance(const std::function<void()>& poll) {
    // Bullet keeps about this much for each rag doll.
    constexpr double bytesEach = 25e3;
    const double inPlay = end() > 0 ? static_cast<double>(m_recording.chunks.back()->results.size()) * bytesEach : 0;
    if (m_bytes + inPlay > Recording::maxBytes || end() > Recording::maxSeconds) {
        throw FileError(
            fmt::format("the simulation stops at {:g} s, where its recording reaches the limit of {:g} GB or {:g} s",
                        end(), Recording::maxBytes / 1e9, Recording::maxSeconds));
    }
    auto& [physics, crowds, samples] = *m_worlds;
    Recording::Chunk chunk;
    for (std::size_t sample = 0; sample <= Recording::sampleRate; ++sample) {
        if (sample > 0) {
            poll();
            // The crowds go first, so that a hit finds each agent just where playback will show it.
            std::vector<Obstacle> obstacles = m_stage.crowds.empty() ? std::vector<Obstacle>() : physics.obstacles();
            crowds.step(obstacles);
            for (Obstacle& obstacle : obstacles) {
                obstacle.center += obstacle.velocity * CrowdWorld::stepSeconds;
            }
            crowds.step(std::move(obstacles));
            const std::vector<AgentSample> before = std::exchange(samples, crowds.samples());
            const std::scoped_lock lock(bulletMutex);
            physics.advance(crowds, before, samples);
        }
        auto next = samples.begin();
        for (const Crowd& crowd : m_stage.crowds) {
            std::vector<AgentSample>& recorded = chunk.crowds[crowd.element];
            recorded.reserve(crowd.size() * (Recording::sampleRate + 1));
            const auto first = std::exchange(next, next + static_cast<std::ptrdiff_t>(crowd.size()));
            recorded.insert(recorded.end(), first, next);
            for (auto agent = first; crowd.followsGround && agent != next; ++agent) {
                chunk.heights[crowd.element].push_back(
                    static_cast<float>(crowds.heightOf(static_cast<std::size_t>(agent - samples.begin()))));
            }
        }
    }
    chunk.results = physics.takeResults();
    m_bytes += bytesOf(chunk);
    m_recording.chunks.push_back(std::make_shared<const Recording::Chunk>(std::move(chunk)));
}

Stage simulated(Stage stage, double until, const Progress& progress) {
    // A moment more, for velocities, and since a whole second belongs to the chunk that it starts.
    const double end = std::floor(std::max(until, 0.0) + 1e-3) + 1;
    if (stage.signature == 0) {
        stage.recording.reset();
        return stage;
    }
    if (stage.recording && stage.recording->signature == stage.signature && stage.recording->end() >= end) {
        return stage;
    }
    if (const std::string problem = Recording::problemWith(stage.agentCount(), until); !problem.empty()) {
        throw FileError(problem);
    }
    Simulation simulation(stage);
    while (simulation.end() < end) {
        simulation.advance([&] { progress(simulation.end() / end); });
    }
    stage.recording = simulation.recording();
    return stage;
}

} // namespace hitmark
