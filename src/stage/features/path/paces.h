/// The named speeds at which a person passes a mark.
#pragma once

#include <array>

namespace hitmark {

struct SpeedPreset {
    const char* name;
    double speed;
    double accel = 0; ///< With which a person breaks into it; 0 leaves that to the path.
};
inline constexpr std::array<SpeedPreset, 4> speedPresets{
    {{"Stand", 0}, {"Walk", 1.4}, {"Jog", 2.5, 2.5}, {"Run", 3.5, 4}}};

} // namespace hitmark
