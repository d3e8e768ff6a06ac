/// How a model of any make forms the shapes of speech: by its morph targets, or else by its jaw.
#pragma once

#include "rig/skeleton/model.h"
#include "stage/features/say/speech.h"

namespace hitmark {

inline constexpr std::size_t visemeCount = static_cast<std::size_t>(Viseme::Count);
/// By `Viseme`.
using VisemeWeights = std::array<double, visemeCount>;

struct MouthRig {
    /// A morph target, and its weight in each viseme.
    struct Driver {
        std::size_t morph = 0;
        VisemeWeights weights{};
    };

    std::vector<Driver> drivers;
    std::vector<std::size_t> brows; ///< Morph targets that raise them.
    std::vector<std::size_t> lids;  ///< Those that shut the eyes of an imported model.
    BoneIndex jaw = noBone;
    Vec3 jawHinge{1, 0, 0}; ///< In the frame of the jaw's parent.

    /// Goes by the names of its morph targets and bones.
    static MouthRig of(const Model& model);

    bool canSpeak() const { return !drivers.empty() || jaw != noBone; }
    /// `share`, from 0 to 1, is how far speech has taken the mouth over from an expression or a clip.
    void shape(const VisemeWeights& visemes, double share, const Skeleton& skeleton, Pose& pose,
               std::vector<double>& morphWeights) const;
};

/// Whether it has morph targets that may well be for a mouth, under other names than those that are known.
bool hintsAtMouth(const Model& model);

} // namespace hitmark
