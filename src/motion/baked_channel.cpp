#include "motion/baked_channel.h"

#include "base/contract.h"

#include <numeric>

namespace hitmark {

void BakedChannel::add(std::span<const float> value, std::size_t key) {
    m_width = value.size();
    if (key > 0 && m_values.size() == m_width) {
        if (std::equal(m_values.begin(), m_values.end(), value.begin(),
                       [](float a, float b) { return std::abs(a - b) < 1e-7F; })) {
            return;
        }
        m_values.resize(key * m_width);
        for (std::size_t i = m_width; i < m_values.size(); ++i) {
            m_values[i] = m_values[i - m_width];
        }
    }
    m_values.insert(m_values.end(), value.begin(), value.end());
}

void BakedChannel::add(const Quat& rotation, std::size_t key) {
    m_isRotation = true;
    const glm::vec4 unit = glm::normalize(Vec4(rotation.x, rotation.y, rotation.z, rotation.w));
    const bool isOppositeToLast = key > 0 && std::inner_product(m_values.end() - 4, m_values.end(), &unit[0], 0.0F) < 0;
    add(isOppositeToLast ? -unit : unit, key);
}

double BakedChannel::missAt(std::size_t key, std::size_t from, std::size_t to) const {
    const double u = static_cast<double>(key - from) / static_cast<double>(to - from);
    if (m_isRotation) {
        const auto at = [&](std::size_t i) {
            return Quat(m_values[4 * i + 3], m_values[4 * i], m_values[4 * i + 1], m_values[4 * i + 2]);
        };
        // Some players take the arc and some the chord, and none agree past half a turn.
        if (glm::dot(at(from), at(to)) < 0.5) {
            // More than any tolerance, and most at the middle, so that the span is halved.
            return 10 - std::abs(u - 0.5);
        }
        const Quat chord = glm::normalize(at(from) * (1 - u) + at(to) * u);
        return std::max(angleBetween(slerp(at(from), at(to), u), at(key)), angleBetween(chord, at(key)));
    }
    double squared = 0;
    for (std::size_t i = 0; i < m_width; ++i) {
        squared += std::pow(glm::mix<double>(m_values[from * m_width + i], m_values[to * m_width + i], u) -
                                m_values[key * m_width + i],
                            2);
    }
    return std::sqrt(squared);
}

// Douglas and Peucker's method.
std::vector<std::size_t> BakedChannel::keysWithin(double tolerance) const {
    HITMARK_ASSERT(size() > 0);
    std::vector<std::size_t> kept{0};
    std::vector<std::size_t> ends{size() - 1};
    while (!ends.empty()) {
        std::pair<double, std::size_t> worst{0, 0};
        for (std::size_t key = kept.back() + 1; key < ends.back(); ++key) {
            worst = std::max(worst, {missAt(key, kept.back(), ends.back()), key});
        }
        if (worst.first > tolerance) {
            ends.push_back(worst.second);
        } else {
            kept.push_back(ends.back());
            ends.pop_back();
        }
    }
    return kept;
}

} // namespace hitmark
