/// Finds when actors' colliders first touch.
#pragma once

#include "base/progress.h"
#include "geometry/collision.h"
#include "stage/stage.h"

namespace hitmark {

/// Two authored actors beginning to touch.
struct ActorContact {
    std::size_t first = 0;
    std::size_t second = 0;
    Contact contact;
};

inline constexpr std::size_t mostContacts = 10'000;

/// In time order, each to within 1e-5 s, by the actors' own animation. With `only`, just those of that actor.
/// An actor that has no collider of its own is let stand on things, and touch what it holds or reaches for.
std::vector<ActorContact> findContacts(const Stage& stage, std::optional<std::size_t> only = std::nullopt,
                                       const Progress& progress = ignoreProgress);

} // namespace hitmark
