/// A value sampled at every frame, and the few keys that stand for it.
#pragma once

#include "base/rotation.h"
#include <span>
#include <vector>

namespace hitmark {

/// One property over all keys of a bake. It stores a single value until that value first changes.
class BakedChannel {
public:
    /// Call one of these for each key in turn, from 0, with values of one width.
    template <glm::length_t Width>
    void add(const glm::vec<Width, float>& value, std::size_t key) {
        add(std::span(&value[0], Width), key);
    }
    void add(std::span<const float> value, std::size_t key);
    /// As x y z w, on the same side of the sphere as the last, since players interpolate the four numbers.
    void add(const Quat& rotation, std::size_t key);

    const std::vector<float>& values() const { return m_values; }
    std::size_t width() const { return m_width; }
    std::size_t size() const { return m_width == 0 ? 0 : m_values.size() / m_width; }
    /// The keys between which straight lines, or for rotations arcs, stay within `tolerance` of all the others.
    /// Needs a value.
    std::vector<std::size_t> keysWithin(double tolerance) const;

private:
    double missAt(std::size_t key, std::size_t from, std::size_t to) const;

    std::vector<float> m_values;
    std::size_t m_width = 0;
    bool m_isRotation = false;
};

} // namespace hitmark
