/// A model's keys as they were authored or imported, bone by bone. `Clip` is what plays them.
#pragma once

#include "rig/skeleton/skeleton.h"

namespace hitmark {

/// Keys in time order, joined by straight lines or slerp. The end keys are held.
template <class T>
struct Channel {
    std::vector<double> times;
    std::vector<T> values;

    bool empty() const { return times.empty(); }
    bool operator==(const Channel&) const = default;

    /// Keys may come in any order. A second key at one time makes a jump.
    void add(double time, const T& value) {
        const auto index = std::ranges::upper_bound(times, time) - times.begin();
        times.insert(times.begin() + index, time);
        values.insert(values.begin() + index, value);
    }

    T at(double time, const T& unkeyed) const {
        if (empty()) {
            return unkeyed;
        }
        const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
        if (next == 0) {
            return values.front();
        }
        if (next == times.size()) {
            return values.back();
        }
        const double u = (time - times[next - 1]) / (times[next] - times[next - 1]);
        if constexpr (std::is_same_v<T, Quat>) {
            return slerp(values[next - 1], values[next], u);
        } else {
            return glm::mix(values[next - 1], values[next], u);
        }
    }
};

/// Replaces the keyed parts of a bone's rest transform.
struct BoneTrack {
    BoneIndex bone = 0;
    Channel<Vec3> position;
    Channel<Quat> rotation;
    Channel<Vec3> scale;
};

/// Replaces the rest weight of one of a model's morph targets.
struct MorphTrack {
    std::size_t target = 0;
    Channel<double> weight;
};

/// One timeline of a model, from 0 to `duration`.
struct Animation {
    std::string name;
    double duration = 0;
    double frameRate = 24;
    std::vector<BoneTrack> tracks;
    /// Where a strip gives no mask, it moves only these bones and those below them; all bones, if this is empty.
    std::vector<std::string> defaultMask;
    std::vector<MorphTrack> morphTracks;
    /// Where that mask leaves out the hips, they still turn by this rotation vector, over feet that stay put.
    Channel<Vec3> hipTurn;
    bool isInPlace = false; ///< It was made over its model's rest pose, so its floor and start need not be found.
    bool isStill = false;   ///< One pose, which is held.
    bool staysDown = false; ///< It ends on the floor, and its last pose is kept.

    /// A still one, in place, of two seconds.
    static Animation holding(const Pose& pose);

    /// Straight from the keys. `skeleton` is the one that the tracks were made for.
    Pose poseAt(const Skeleton& skeleton, double time) const;
    /// The times at which to sample it so that nothing is lost, in order: its ends, its keys, the moment before each
    /// jump, and more where those are far apart.
    std::vector<double> sampleTimes() const;
    /// Adds a key on every bone. Times must not fall from call to call.
    void record(double time, const Pose& pose);
    /// Removes the channels that never leave the rest pose.
    void dropStillChannels(const Skeleton& skeleton);
};

} // namespace hitmark
