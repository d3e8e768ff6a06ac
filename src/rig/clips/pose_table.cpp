#include "rig/clips/pose_table.h"

#include <glm/gtc/type_ptr.hpp>

namespace hitmark {

namespace {

/// The times, within a range, at which an animation's curves have a corner or a jump.
struct KeyTimes {
    double from = 0;
    double to = 0;
    std::vector<double> corners{from, to};
    std::vector<double> jumps;
    std::size_t keyCount = 0;
    std::ptrdiff_t sorted = 0; ///< How many of the corners, from the first, are in order.

    void add(const std::vector<double>& times) {
        const auto first = std::ranges::upper_bound(times, from);
        const auto last = std::upper_bound(first, times.end(), to);
        keyCount += static_cast<std::size_t>(last - first);
        for (auto time = first; time != last; ++time) {
            const bool repeats = time != first && *time == *(time - 1);
            if (repeats) {
                jumps.push_back(*time);
            } else if (!std::binary_search(corners.begin(), corners.begin() + sorted, *time)) {
                // Channels mostly share their times, and listing each again would make the sort many times longer.
                corners.push_back(*time);
            }
        }
        if (std::ssize(corners) > 2 * sorted) {
            sortUnique(corners);
            sorted = std::ssize(corners);
        }
    }

    static void sortUnique(std::vector<double>& times) {
        std::ranges::sort(times);
        times.erase(std::unique(times.begin(), times.end()), times.end());
    }
};

std::size_t groupsFor(std::size_t bones) {
    return (bones + SoaRotations::width - 1) / SoaRotations::width;
}

bool changes(const Channel<Vec3>& channel) {
    return std::ranges::adjacent_find(channel.values, std::not_equal_to()) != channel.values.end();
}

} // namespace

void PoseTable::Rows::add(const Pose& pose) {
    const std::size_t groups = groupsFor(pose.size());
    const std::size_t row = leastCosines.size();
    rotations.resize(rotations.size() + groups);
    leastCosines.push_back(1);
    for (BoneIndex bone = 0; bone < pose.size(); ++bone) {
        const std::size_t group = row * groups + bone / SoaRotations::width;
        const std::size_t slot = bone % SoaRotations::width;
        const Quat rotation = glm::normalize(pose[bone].rotation);
        for (std::size_t i = 0; i < 4; ++i) {
            rotations[group].parts[i][slot] = glm::value_ptr(rotation)[i];
        }
        if (row > 0) {
            SoaRotations& before = rotations[group - groups];
            double cosine = 0;
            for (std::size_t i = 0; i < 4; ++i) {
                cosine += rotations[group].parts[i][slot] * before.parts[i][slot];
            }
            before.cosines[slot] = cosine;
            leastCosines[row - 1] = std::min(leastCosines[row - 1], std::abs(cosine));
        }
    }
    for (const auto& [bone, part] : varying) {
        values.push_back(pose[bone].*part);
    }
}

PoseTable::Rows PoseTable::fill() const {
    KeyTimes keys{m_from, m_to};
    for (const BoneTrack& track : m_animation.tracks) {
        keys.add(track.position.times);
        keys.add(track.rotation.times);
        keys.add(track.scale.times);
    }
    KeyTimes::sortUnique(keys.corners);
    KeyTimes::sortUnique(keys.jumps);
    // Where each channel has times of its own, whole poses would take far more memory than the keys do.
    constexpr std::size_t alwaysAfforded = 50'000;
    const std::size_t count = keys.corners.size() + keys.jumps.size();
    if (count * m_skeleton.size() > std::max(alwaysAfforded, 8 * keys.keyCount)) {
        return {};
    }

    Rows rows{.still = m_animation.poseAt(m_skeleton, m_from)};
    rows.rotations.reserve(count * groupsFor(m_skeleton.size()));
    for (const BoneTrack& track : m_animation.tracks) {
        if (changes(track.position)) {
            rows.varying.push_back({track.bone, &Transform::position});
        }
        if (changes(track.scale)) {
            rows.varying.push_back({track.bone, &Transform::scale});
        }
    }
    std::vector<double> times;
    const auto addRow = [&](double time, double sampledAt) {
        times.push_back(time);
        rows.add(m_animation.poseAt(m_skeleton, sampledAt));
    };
    for (const double time : keys.corners) {
        if (std::ranges::binary_search(keys.jumps, time)) {
            addRow(time, std::nextafter(time, -infinity));
        }
        addRow(time, time);
    }
    rows.index = TimeIndex(times);
    return rows;
}

void PoseTable::sample(double time, Pose& pose) const {
    if (!m_filled.load(std::memory_order_acquire)) {
        std::call_once(m_filling, [this] {
            m_rows = fill();
            m_filled.store(true, std::memory_order_release);
        });
    }
    const std::vector<double>& times = m_rows.index.times();
    if (times.empty()) {
        pose = m_animation.poseAt(m_skeleton, time);
        return;
    }
    const std::size_t row = m_rows.index.lastBy(time);
    const std::size_t next = std::min(row + 1, times.size() - 1);
    const double u = times[next] > times[row] ? saturate((time - times[row]) / (times[next] - times[row])) : 0;
    const std::size_t groups = groupsFor(m_rows.still.size());
    const SoaRotations* rotations = m_rows.rotations.data();
    pose.resize(m_rows.still.size());
    slerpSoa(rotations + row * groups, rotations + next * groups, m_rows.leastCosines[row], u, m_rows.still.data(),
             pose);
    const std::size_t count = m_rows.varying.size();
    for (std::size_t i = 0; i < count; ++i) {
        const auto& [bone, part] = m_rows.varying[i];
        const Vec3& before = m_rows.values[row * count + i];
        const Vec3& after = m_rows.values[next * count + i];
        pose[bone].*part = before + (after - before) * u;
    }
}

} // namespace hitmark
