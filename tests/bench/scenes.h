#pragma once

#include "stage/stage.h"

#include <string>

/// The work that is timed. All of it is seeded, so every run does the same.
namespace hitmark::bench {

/// A binary tree of limbs, with a 2 s clip that has 30 rotation keys a second on every joint, and moves the root.
Clip clipOfJoints(std::size_t joints);

std::vector<double> randomTimes(std::size_t count, double duration);

/// Mannequins in ranks of ten, each on a winding path of `marks` marks. Six marks take a little over 10 s.
/// A camera takes in nearly all of a hundred.
std::string walkersScene(std::size_t actors, std::size_t marks = 6, double duration = 10, bool loops = false);

/// Boxes with `keys` keys each, ten to the second, of position and rotation.
std::string keysScene(std::size_t actors, std::size_t keys);

/// Two blocks of mannequins, 1.5 m apart, that march through each other at 1.4 m/s. `angle` is between their ways;
/// at 0 one follows the other.
std::string armiesScene(std::size_t agents, double duration, double angle = pi);

/// Parsed and compiled from nothing.
Stage stageOf(const std::string& text);

} // namespace hitmark::bench
