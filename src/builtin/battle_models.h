/// The built-in soldiers, siege engine and missiles.
#pragma once

#include "geometry/volume.h"
#include "rig/skeleton/model.h"

namespace hitmark {

enum class SoldierStyle { Boxy, Round };

/// On the mannequin's skeleton and with its clips, and an `attack` with the sword in its right hand.
Model makeSoldier(SoldierStyle style, const Model& mannequin);
/// Throws toward +Z from its bone `cup`, a quarter of a second into its clip `fire`.
Model makeCatapult();
/// About 1 m across, centred.
Model makeBoulder();
/// Points along +Z, with the middle of its head at the origin.
Model makeTrident();
/// The boxes of the trident's head and shaft.
std::vector<Volume> tridentVolumes();

} // namespace hitmark
