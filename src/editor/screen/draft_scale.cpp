#include "editor/screen/draft_scale.h"

#include <algorithm>
#include <cmath>

namespace hitmark {

namespace {

constexpr double scaleStep = 0.8;

} // namespace

double DraftScale::share() const {
    return std::pow(scaleStep, m_steps);
}

void DraftScale::note(double seconds, double allowed, double least) {
    m_recent.push_back(seconds);
    // It comes down sooner than it goes up.
    const bool isLate = m_recent.size() >= 3 &&
                        std::all_of(m_recent.end() - 3, m_recent.end(), [&](double each) { return each > allowed; });
    if (!isLate && m_recent.size() < 12) {
        return;
    }
    if (isLate) {
        m_recent.erase(m_recent.begin(), m_recent.end() - 3);
    }
    std::ranges::sort(m_recent);
    m_seconds = m_recent[m_recent.size() / 2];
    m_recent.clear();
    // As if all the time went on pixels, which errs toward small changes.
    constexpr double area = scaleStep * scaleStep;
    if (m_seconds / area < 0.85 * allowed) {
        m_steps = std::max(m_steps - 1, 0);
    }
    for (; m_seconds > allowed && share() * scaleStep >= least; m_seconds *= area) {
        ++m_steps;
    }
}

} // namespace hitmark
