/// One number's keys in an FBX, with the steps, lines and cubics between them.
#pragma once

#include "io/import/fbx/fbx_records.h"

namespace hitmark {

/// FBX counts time in these.
inline constexpr double fbxTicksPerSecond = 46'186'158'000;

class FbxCurve {
public:
    /// From an `AnimationCurve` record. `isBinary` says how its file packs the tangents' weights.
    FbxCurve(const FbxRecord& record, bool isBinary);

    bool empty() const { return m_keys.empty(); }
    /// The ends are held. It must have a key.
    double at(double time) const;
    /// Its keys' times, in order, in seconds.
    std::vector<double> times() const;
    /// Whether its value jumps at a key's time.
    bool jumpsAt(double time) const;
    /// Whether it is a cubic, and not flat, between the keys on either side of `time`.
    bool bendsAt(double time) const;
    /// Whether the file has it repeat or run on, before or after its keys, at some time in that range.
    bool goesOnWithin(double start, double stop) const;

private:
    /// A cubic's handle. Its weight is the share of the way to the other key at which it ends.
    struct Tangent {
        double slope = 0;
        double weight = 1.0 / 3;
    };
    struct Key {
        double time = 0;
        double value = 0;
        std::uint32_t flags = 0;
        Tangent arriving;
        Tangent leaving;
    };

    std::vector<Key>::const_iterator keyAfter(double time) const;
    void setAutomaticSlopes(std::size_t key);
    void setTcbSlopes(std::size_t key, double tension, double continuity, double bias);
    /// Of the straight line to the next key.
    double chordAfter(std::size_t key) const;

    std::vector<Key> m_keys;
    bool m_goesOnBefore = false;
    bool m_goesOnAfter = false;
};

} // namespace hitmark
