#include "io/import/fbx/fbx_curve.h"

#include "base/math.h"

#include <bit>

namespace hitmark {

namespace {

/// A key's flags, which speak of the way to the next key.
namespace key_flag {
constexpr std::uint32_t constant = 0x2;
constexpr std::uint32_t cubic = 0x8;
constexpr std::uint32_t takesNextValue = 0x100; ///< With `constant`.
constexpr std::uint32_t tcb = 0x200;
constexpr std::uint32_t userTangents = 0x400;
constexpr std::uint32_t flatBesideEqualKey = 0x1000;
constexpr std::uint32_t timeIndependent = 0x2000;
constexpr std::uint32_t neverOvershoots = 0x4000;
constexpr std::uint32_t weightedLeaving = 0x1000000;
constexpr std::uint32_t weightedArriving = 0x2000000;
} // namespace key_flag

std::uint32_t bitsOfWhole(double number) {
    return std::abs(number) < 0x1p32 ? static_cast<std::uint32_t>(static_cast<std::int64_t>(number)) : 0;
}

double bezier(double p1, double p2, double p3, double u) {
    return u * (3 * (1 - u) * ((1 - u) * p1 + u * p2) + u * u * p3);
}

/// Its type is a letter, which is C if the end is held.
bool goesOn(const FbxRecord& extrapolation) {
    const FbxRecord::Value& type = extrapolation.child("Type").value(0);
    return !extrapolation.empty() && type.whole != 'C' && type.text != "C";
}

} // namespace

FbxCurve::FbxCurve(const FbxRecord& record, bool isBinary)
    : m_goesOnBefore(goesOn(record.child("Pre-Extrapolation"))),
      m_goesOnAfter(goesOn(record.child("Post-Extrapolation"))) {
    const std::vector<double>& times = record.child("KeyTime").array;
    const std::vector<double>& values = record.child("KeyValueFloat").array;
    for (std::size_t i = 0; i < std::min(times.size(), values.size()); ++i) {
        const double time = times[i] / fbxTicksPerSecond;
        m_keys.push_back({m_keys.empty() ? time : std::max(m_keys.back().time, time), values[i]});
    }
    // Runs of keys share their flags and four numbers, whose bits an ASCII file writes as integers.
    const std::vector<double>& flags = record.child("KeyAttrFlags").array;
    const std::vector<double>& data = record.child("KeyAttrDataFloat").array;
    const std::vector<double>& runs = record.child("KeyAttrRefCount").array;
    const auto bitsAt = [&](std::size_t i) {
        const bool isFloat = isBinary || data[i] != std::floor(data[i]);
        return isFloat ? std::bit_cast<std::uint32_t>(static_cast<float>(data[i])) : bitsOfWhole(data[i]);
    };
    const auto numberAt = [&](std::size_t i) -> double {
        // No slope is as small as the float that a small integer's bits would make.
        return !isBinary && std::abs(data[i]) < 0x1p23 ? data[i] : std::bit_cast<float>(bitsAt(i));
    };
    std::size_t key = 0;
    for (std::size_t run = 0; run < std::min({flags.size(), runs.size(), data.size() / 4}); ++run) {
        for (const std::size_t end = std::min(key + bitsOfWhole(runs[run]), m_keys.size()); key < end; ++key) {
            const std::uint32_t own = m_keys[key].flags = bitsOfWhole(flags[run]);
            if ((own & key_flag::cubic) == 0) {
                continue;
            }
            if ((own & key_flag::tcb) != 0) {
                setTcbSlopes(key, numberAt(4 * run), numberAt(4 * run + 1), numberAt(4 * run + 2));
                continue;
            }
            const auto weightOf = [&](std::uint32_t flag, unsigned shift) {
                return (own & flag) != 0 ? saturate(((bitsAt(4 * run + 2) >> shift) & 0xFFFFU) / 1e4) : 1.0 / 3;
            };
            m_keys[key].leaving = {numberAt(4 * run), weightOf(key_flag::weightedLeaving, 0)};
            if (key + 1 < m_keys.size()) {
                m_keys[key + 1].arriving = {numberAt(4 * run + 1), weightOf(key_flag::weightedArriving, 16)};
            }
            if ((own & key_flag::userTangents) == 0) {
                setAutomaticSlopes(key);
            }
        }
    }
}

double FbxCurve::chordAfter(std::size_t key) const {
    const double span = m_keys[key + 1].time - m_keys[key].time;
    return span > 0 ? (m_keys[key + 1].value - m_keys[key].value) / span : 0;
}

void FbxCurve::setAutomaticSlopes(std::size_t key) {
    if (m_keys.size() == 1) {
        return;
    }
    Key& own = m_keys[key];
    const bool isEnd = key == 0 || key + 1 == m_keys.size();
    const double before = chordAfter(key == 0 ? 0 : key - 1);
    const double after = isEnd ? before : chordAfter(key);
    double slope = before;
    if (!isEnd && m_keys[key + 1].time > m_keys[key - 1].time) {
        const double share = (own.time - m_keys[key - 1].time) / (m_keys[key + 1].time - m_keys[key - 1].time);
        slope = (own.flags & key_flag::timeIndependent) != 0 ? glm::mix(after, before, share) : (before + after) / 2;
    }
    if ((own.flags & key_flag::flatBesideEqualKey) != 0 && (before == 0 || after == 0)) {
        slope = 0;
    }
    if ((own.flags & key_flag::neverOvershoots) != 0) {
        const double steepest = std::min(std::abs(before) / std::max(own.arriving.weight, 1e-9),
                                         std::abs(after) / std::max(own.leaving.weight, 1e-9));
        slope = isEnd || !(before * after > 0) ? 0 : std::clamp(slope, -steepest, steepest);
    }
    own.arriving.slope = own.leaving.slope = slope;
}

/// Kochanek and Bartels's.
void FbxCurve::setTcbSlopes(std::size_t key, double tension, double continuity, double bias) {
    const bool hasNext = key + 1 < m_keys.size();
    const double share = (1 - tension) / (key > 0 && hasNext ? 2 : 1);
    const double before = key > 0 ? share * (1 + bias) * chordAfter(key - 1) : 0;
    const double after = hasNext ? share * (1 - bias) * chordAfter(key) : 0;
    m_keys[key].arriving.slope = (1 - continuity) * before + (1 + continuity) * after;
    m_keys[key].leaving.slope = (1 + continuity) * before + (1 - continuity) * after;
}

std::vector<FbxCurve::Key>::const_iterator FbxCurve::keyAfter(double time) const {
    return std::ranges::upper_bound(m_keys, time, {}, &Key::time);
}

double FbxCurve::at(double time) const {
    const auto to = keyAfter(time);
    if (to == m_keys.begin() || to == m_keys.end()) {
        return to == m_keys.begin() ? to->value : m_keys.back().value;
    }
    const Key& from = *(to - 1);
    const double span = to->time - from.time;
    const double share = (time - from.time) / span;
    if ((from.flags & key_flag::constant) != 0) {
        return (from.flags & key_flag::takesNextValue) != 0 && share > 0 ? to->value : from.value;
    }
    if ((from.flags & key_flag::cubic) == 0 || share == 0) {
        return glm::mix(from.value, to->value, share);
    }
    // With weights, the cubic's own parameter runs unevenly in time.
    double u = share;
    if ((from.flags & (key_flag::weightedLeaving | key_flag::weightedArriving)) != 0) {
        u = 0.5;
        for (int halving = 2; halving < 32; ++halving) {
            const bool isEarly = bezier(from.leaving.weight, 1 - to->arriving.weight, 1, u) < share;
            u += std::ldexp(isEarly ? 1 : -1, -halving);
        }
    }
    const double rise = to->value - from.value;
    return from.value + bezier(from.leaving.slope * from.leaving.weight * span,
                               rise - to->arriving.slope * to->arriving.weight * span, rise, u);
}

std::vector<double> FbxCurve::times() const {
    std::vector<double> all(m_keys.size());
    std::ranges::transform(m_keys, all.begin(), &Key::time);
    return all;
}

bool FbxCurve::jumpsAt(double time) const {
    const auto key = std::ranges::lower_bound(m_keys, time, {}, &Key::time);
    const auto stepsFrom = [&](std::vector<Key>::const_iterator from) {
        return (from->flags & key_flag::constant) != 0 && from->value != (from + 1)->value;
    };
    return key != m_keys.end() && key->time == time &&
           ((key != m_keys.begin() && stepsFrom(key - 1)) || (key + 1 != m_keys.end() && stepsFrom(key)));
}

bool FbxCurve::goesOnWithin(double start, double stop) const {
    constexpr double instant = 1e-3;
    return (m_goesOnBefore && start < m_keys.front().time - instant) ||
           (m_goesOnAfter && stop > m_keys.back().time + instant);
}

bool FbxCurve::bendsAt(double time) const {
    const auto to = keyAfter(time);
    if (to == m_keys.begin() || to == m_keys.end()) {
        return false;
    }
    const Key& from = *(to - 1);
    return (from.flags & key_flag::cubic) != 0 &&
           (from.value != to->value || from.leaving.slope != 0 || to->arriving.slope != 0);
}

} // namespace hitmark
