/// What a simulation leaves behind, and how it is played back. It is immutable, so threads may share it.
#pragma once

#include "rig/procedural/bone_force.h"
#include "stage/evaluate.h"

namespace hitmark {

/// An actor, or by its index, one of a crowd or a volley.
struct InstanceId {
    Uid element = 0;
    std::size_t index = 0;

    auto operator<=>(const InstanceId&) const = default;
};

/// A standing agent at one moment. Causes rather than bones, so that it takes 16 bytes.
struct AgentSample {
    float x = 0;
    float z = 0;
    /// In 65536ths: of a turn, of a stride, of `fastest`, and of the attack clip's full weight.
    std::uint16_t yaw = 0;
    std::uint16_t phase = 0;
    std::uint16_t speed = 0;
    std::uint16_t attack = 0;

    static constexpr double fastest = 64;
};

/// A body that physics has taken over. Joints turn but never stretch, since only the first part has a position.
struct BodyTrack {
    /// The last of its own animation.
    struct Start {
        double time = 0;
        ModelPtr model;
        std::shared_ptr<const ModelProxies> proxies; ///< Null if it moves as one piece.
        Transform world;
        Pose pose;
        std::vector<double> morphWeights;
        Vec3 center{0};
        Ground ground; ///< What it falls on.
    };

    struct Key {
        double time = 0;
        Vec3 position{0}; ///< Of its first part's frame.
        Vec3 center{0};   ///< Of mass.
    };

    std::shared_ptr<const Start> start;
    std::vector<Key> keys;            ///< At least one. The ends are held.
    std::vector<glm::quat> rotations; ///< Of each part in the world, for one key after another.

    /// A rag doll's frame follows it over the ground, and does not turn.
    Transform worldAt(double time) const;
    Vec3 centerAt(double time) const;
    ActorFrame frameAt(double time) const;
};

/// What physics has done to one instance: the pushes that it flinched at, and its motion once it was taken over.
struct PhysicsResult {
    std::shared_ptr<const BodyTrack> body;
    std::vector<Push> flinches;

    /// Null until it is taken over.
    const BodyTrack* bodyAt(double time) const { return body && time >= body->start->time ? body.get() : nullptr; }
};

/// What depends on history: crowds, projectiles and rag dolls. See `simulated`.
struct Recording {
    static constexpr std::size_t sampleRate = 15;
    static constexpr double maxSeconds = 3600;
    static constexpr double maxBytes = 2e9;

    /// One second, with both its ends.
    struct Chunk {
        std::map<Uid, std::vector<AgentSample>> crowds; ///< All of a crowd's agents, for one sample after another.
        std::map<Uid, std::vector<float>> heights;      ///< Beside those, for a crowd that follows the ground.
        std::vector<std::pair<InstanceId, PhysicsResult>> results; ///< Sorted.

        /// Null if physics has done nothing to it.
        const PhysicsResult* physicsResultOf(const InstanceId& instance) const;
    };

    std::uint64_t signature = 0;                      ///< Of the stage that it was made from.
    std::vector<std::shared_ptr<const Chunk>> chunks; ///< At least one.

    double end() const { return static_cast<double>(chunks.size()); }
    /// Before the first second and after the last, those.
    std::size_t secondAt(double time) const { return static_cast<std::size_t>(std::clamp(time, 0.0, end() - 1)); }
    const Chunk& chunkAt(double time) const { return *chunks[secondAt(time)]; }

    static double bytesFor(std::size_t agents, double seconds) {
        return static_cast<double>(agents * sizeof(AgentSample) * (sampleRate + 1)) * std::ceil(seconds);
    }
    /// Why so many agents cannot be recorded for so long; empty if they can.
    static std::string problemWith(std::size_t agents, double seconds);
};

} // namespace hitmark
