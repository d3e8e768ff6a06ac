/// The moves of a hand that closes on a thing, carries it level, and lets it go.
#pragma once

#include "stage/features/action/grips.h"

namespace hitmark {

struct HandOff {
    const Player& player;
    const Stance& root;
    const Seated* seat = nullptr;
    const Held& held;
    std::span<const WristGoal> goals; ///< That of the carrying hand is first.
    double seconds = 0;               ///< That the body takes to bend to it.
    double stay = 0;                  ///< For which the hand stays there after the beat.
    bool isOnSurface = true;          ///< So the hand comes in from above, and keeps above that.
    double early = 0;                 ///< By which a hand that holds it is there before the beat.
};

/// By how many metres the thing would be in the set, if it were carried as usual where the actor stands.
double overlapOfLoad(const Ground& ground, const HandOff& handOff);

/// Down and out to the side, for a hand in which the model has one.
std::optional<HandPose> loweredWeapon(const ActingRig& rig, std::size_t side);

/// Each also changes `hands` to what they hold afterwards.
void addGrasp(Choreography& moves, const HandOff& handOff, Hands& hands);
void addRelease(Choreography& moves, const HandOff& handOff, Hands& hands);

/// The part of each that lasts, without the hand's way there and back.
void startCarrying(Choreography& moves, const HandOff& handOff, Hands& hands);
void stopCarrying(Choreography& moves, const HandOff& handOff, Hands& hands);

/// For what has just been taken by that grasp, if it is long, is held by its end and can be held across. It changes
/// `hands`, and takes `regripSeconds` from `start`.
std::optional<Regrip> addRegrip(Choreography& moves, const HandOff& handOff, const Item& item, double start,
                                Hands& hands);
inline constexpr double regripSeconds = 0.8;

/// Raises what is carried clear of a table that the actor sits down at, or with no `seat`, lowers it again.
void addCarryingAt(Choreography& moves, double start, double end, const Player& player, const Hands& hands,
                   const Seated* seat);

} // namespace hitmark
