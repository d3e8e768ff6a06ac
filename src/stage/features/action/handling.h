/// What `take` and `put` share: where to stand, and how hard to try.
#pragma once

#include "stage/features/action/grips.h"

namespace hitmark {

/// How far to the left of straight ahead the thing is best had.
double asideFor(const Player& player, std::size_t side, bool usesBoth);
/// `extent` is how far the thing reaches toward the actor.
std::vector<SpotCandidate> spotsFor(const ActionSite& site, const Transform& target, double aside, double extent);

/// With the site's effort. `item` is where it is at the beat.
Attempt attemptHandling(const ActionSite& site, const Room& room, const SpotCandidate& spot, const Grasp& grasp,
                        const Item& item, bool isTake);
/// Where it falls a little short, it tries harder. A miss is that of the usual effort.
Staging withLeastEffort(const ActionSite& site, const std::function<Staging(const ActionSite&)>& stage);

} // namespace hitmark
