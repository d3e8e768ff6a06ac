/// A crowd as it is compiled: who is in it, how they differ, and how they fight. `sim` moves them.
#pragma once

#include "rig/locomotion/gait.h"

#include "stage/asset.h"
#include "stage/features/crowd/formation.h"
#include "stage/proxies.h"

namespace hitmark {

inline constexpr std::size_t maxAgents = 100'000;

struct Crowd {
    Uid element = 0;
    std::string id;
    std::size_t handle = 0; ///< The actor, with no model, that has its path.
    AssetPtr asset;
    std::shared_ptr<const ModelProxies> proxies;
    std::shared_ptr<const Gait> gait; ///< Null if its model has none.
    ClipPtr standing;
    ClipPtr attack;
    std::vector<bool> present; ///< For each place in the formation.
    Formation formation;
    std::optional<Vec3> color;
    double radius = 0.4;
    std::uint64_t seed = 0;
    double variety = 1;
    std::vector<std::size_t> enemies; ///< Crowds.
    double engage = 0;
    double lethality = 0;
    double toughness = 0;
    bool followsGround = false; ///< Its agents stand on the set, and find their way through it.

    std::size_t size() const { return present.size(); }
    std::string idOf(std::size_t agent) const { return id + "[" + std::to_string(agent) + "]"; }
    double scaleOf(std::size_t agent) const;
    /// One of a few shades, so that an export needs few materials.
    std::optional<Vec3> colorOf(std::size_t agent) const;
    /// From 0 to 1: how far it is out of step.
    double phaseOf(std::size_t agent) const;
};

} // namespace hitmark
