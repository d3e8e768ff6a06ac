/// The body's part in getting a hand to a place, and the hand's way there and back.
#pragma once

#include "stage/features/action/site.h"

namespace hitmark {

/// A wrist in the scene, with its anatomical frame.
struct WristGoal {
    std::size_t side = 0;
    Transform wrist;
};

struct Reaching {
    TrunkPose trunk;
    double shortfall = 0; ///< In metres.
    double seconds = 0;   ///< That the body takes to get there.
    double heel = 0;      ///< The angle by which both are raised, on tiptoe.
    double step = 0;      ///< Forward, of one foot, in the model's units.
};

/// The least lean and crouch, on top of `flourish`, that bring the wrists within easy reach. `seat` may be null.
Reaching reachFrom(const Player& player, const Stance& root, const Seated* seat, std::span<const WristGoal> goals,
                   const TrunkPose& flourish = {});

/// `reachFrom` goes on to this for what is above the shoulder. It also gets a chest over the edge of a table.
Reaching reachOnTiptoe(const Player& player, const Stance& root, std::span<const WristGoal> goals,
                       const TrunkPose& flourish = {});
/// With a step toward it, where that saves a deep bow and there is room. Otherwise it is as `reachFrom` has it.
Reaching reachWithStep(const Room& room, const Player& player, const Stance& root, const Seated* seat,
                       std::span<const WristGoal> goals);
/// The angle of the heels, on tiptoe.
inline constexpr double tiptoeHeel = 0.9;
/// Of the hips.
Vec3 tiptoeShiftOf(const ActingRig& rig);

/// Whether the moves take the actor no further into the set at the beat than any `seat` has it already.
bool isClearAtBeat(const Room& room, const Player& player, const Choreography& moves, const Stance& stance,
                   const Seated* seat);

/// Bends to `reaching` by the beat, and straightens after `stay` seconds. A free hand braces on the thigh.
void addBend(Choreography& moves, const Reaching& reaching, double stay, const Hands& busy,
             std::span<const WristGoal> goals);
/// Looks at the point from `from`, until `until`.
void addGlance(Choreography& moves, const Vec3& point, double from, double until);

HandPose handAt(const Transform& wrist, double curl);
/// With the forearm out in front, as for a mug.
HandPose handInFront(std::size_t side, const Quat& rotation, double curl);

/// Up by the beat, if the reach needs it, and down after `stay`.
void addTiptoe(Choreography& moves, const Reaching& reaching, double stay);

} // namespace hitmark
