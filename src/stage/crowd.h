#pragma once

#include "rig/locomotion/gait.h"
#include "rig/skeleton/physique.h"
#include "stage/asset.h"
#include "stage/formation.h"

namespace hitmark {

inline constexpr std::size_t maxAgents = 100'000;

/// What is slow to work out about a model, and is therefore kept from one compile to the next.
struct Build {
    Physique physique;
    /// For drawing from afar: a box on each of its parts, and one box with no bones.
    ModelPtr coarse;
    ModelPtr distant;

    static Build of(const Model& model);
};

struct Crowd {
    Uid element = 0;
    std::string id;
    std::size_t handle = 0; ///< The actor, with no model, that has its path.
    AssetPtr asset;
    std::shared_ptr<const Build> build;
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

    std::size_t size() const { return present.size(); }
    std::string idOf(std::size_t agent) const { return id + "[" + std::to_string(agent) + "]"; }
    double scaleOf(std::size_t agent) const;
    /// One of a few shades, so that an export needs few materials.
    std::optional<Vec3> colorOf(std::size_t agent) const;
    /// From 0 to 1: how far it is out of step.
    double phaseOf(std::size_t agent) const;
};

} // namespace hitmark
