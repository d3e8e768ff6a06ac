/// The named speeds at which a mark is passed.
#pragma once

#include <array>

namespace hitmark {

struct SpeedPreset {
    const char* name;
    double speed;
    double accel = 0; ///< With which a person breaks into it; 0 leaves that to the path.
};
using Paces = std::array<SpeedPreset, 4>;
inline constexpr Paces speedPresets{{{"Stand", 0}, {"Walk", 1.4}, {"Jog", 2.5, 2.5}, {"Run", 3.5, 4}}};
inline constexpr Paces drivingPaces{{{"Stop", 0}, {"Crawl", 2}, {"Drive", 6}, {"Race", 12}}};

} // namespace hitmark
