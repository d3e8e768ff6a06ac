#include "editor/play_clock.h"

#include <algorithm>
#include <chrono>

namespace hitmark {

double PlayClock::steadySeconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

PlayClock::PlayClock(Source source) : m_source(std::move(source)), m_steeredAt(m_source()) {}

double PlayClock::at(double steady) const {
    const double most = mostSlew * (steady - m_steeredAt);
    return steady + m_offset + std::clamp(m_correction, -most, most);
}

void PlayClock::steerToward(double reading) {
    // Each report mends only a share of the error, so that the reports' own jitter averages out over this long.
    constexpr double settlingSeconds = 1;
    const double steady = m_source();
    const double present = at(steady);
    const double share = std::min(1.0, (steady - m_steeredAt) / settlingSeconds);
    m_offset = present - steady;
    m_correction = share * (reading - present);
    m_steeredAt = steady;
}

} // namespace hitmark
