/// The one clock that playing takes its time from.
#pragma once

#include <functional>

namespace hitmark {

/// It runs with the computer's steady clock, and keeps to a sound device's for as long as one reports to it.
/// A device reports in coarse steps, so the clock is never set to a report: it runs a little fast or slow to meet it.
class PlayClock {
public:
    /// Seconds since some fixed moment. They never go back.
    using Source = std::function<double()>;

    /// The most by which it runs fast or slow, as a share of its speed.
    static constexpr double mostSlew = 0.05;

    static double steadySeconds();

    explicit PlayClock(Source source = steadySeconds);

    /// In seconds. It never jumps, and never goes back.
    double now() const { return at(m_source()); }
    /// `reading` is what `now` would be at this moment by the sound device.
    void steerToward(double reading);

private:
    double at(double steady) const;

    Source m_source;
    double m_steeredAt; ///< By the source.
    double m_offset = 0;
    double m_correction = 0; ///< Joins the offset gradually, from `m_steeredAt` on.
};

} // namespace hitmark
