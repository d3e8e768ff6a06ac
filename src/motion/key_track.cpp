#include "motion/key_track.h"
#include <functional>

namespace hitmark {

namespace {

struct KeySpan {
    std::size_t key = 0;
    double u = 0; ///< 0 where the key's own value holds.
    double duration = 0;
};

KeySpan spanAt(const std::vector<VectorKey>& keys, double time) {
    const auto next = std::ranges::upper_bound(keys, time, {}, &VectorKey::time);
    if (next == keys.begin()) {
        return {};
    }
    const auto index = static_cast<std::size_t>(next - keys.begin()) - 1;
    if (next == keys.end() || keys[index].ease == Ease::Step) {
        return {index};
    }
    const double duration = next->time - keys[index].time;
    return {index, (time - keys[index].time) / duration, duration};
}

/// The spans on both sides of a key, where the value moves on both.
struct Neighbours {
    double before = 0;
    double after = 0;
    /// How much of the slope at the key comes from the span before it.
    double shareBefore = 0;
};

std::optional<Neighbours> neighboursOf(const std::vector<VectorKey>& keys, std::size_t i) {
    if (i == 0 || i + 1 == keys.size() || keys[i - 1].ease == Ease::Step || keys[i].ease == Ease::Step) {
        return std::nullopt;
    }
    const double before = keys[i].time - keys[i - 1].time;
    const double after = keys[i + 1].time - keys[i].time;
    if (before <= 0 || after <= 0) {
        return std::nullopt;
    }
    // A curve takes up the slope of a straight neighbour; between two curves it is that of a parabola.
    if (keys[i - 1].ease == Ease::Linear || keys[i].ease == Ease::Linear) {
        return Neighbours{before, after, keys[i - 1].ease == Ease::Linear ? 1.0 : 0.0};
    }
    return Neighbours{before, after, after / (before + after)};
}

Vec3 smoothSlope(const std::vector<VectorKey>& keys, std::size_t i) {
    const std::optional<Neighbours> spans = neighboursOf(keys, i);
    if (!spans) {
        return Vec3(0);
    }
    const Vec3 in = (keys[i].value - keys[i - 1].value) / spans->before;
    const Vec3 out = (keys[i + 1].value - keys[i].value) / spans->after;
    // Fritsch and Carlson: a cubic cannot overshoot while its end slopes are within three times its mean slope.
    const Vec3 limit = 3.0 * glm::min(glm::abs(in), glm::abs(out)) * Vec3(glm::greaterThan(in * out, Vec3(0)));
    return glm::clamp(glm::mix(out, in, spans->shareBefore), -limit, limit);
}

bool usesInHandle(const std::vector<VectorKey>& keys, std::size_t i) {
    return keys[i].in && i > 0 && keys[i - 1].ease == Ease::Bezier;
}

bool usesOutHandle(const VectorKey& key) {
    return key.out && key.ease == Ease::Bezier;
}

/// Stable. Keys are nearly always in order but for a few that were moved, and only those that they passed need shift.
template <class Iterator, class TimeOf>
void sortByTime(Iterator first, Iterator last, TimeOf timeOf) {
    if (std::ranges::is_sorted(first, last, {}, timeOf)) {
        return;
    }
    const Iterator middle = first + (last - first) / 2;
    sortByTime(first, middle, timeOf);
    sortByTime(middle, last, timeOf);
    std::ranges::inplace_merge(
        std::ranges::upper_bound(first, middle, std::invoke(timeOf, *middle), {}, timeOf), middle,
        std::ranges::lower_bound(middle, last, std::invoke(timeOf, middle[-1]), {}, timeOf), {}, timeOf);
}

Quat rotationOfKey(const RotationKey& key) {
    if (key.quaternion) {
        return *key.quaternion;
    }
    // Most things only turn about the vertical, which takes a third of the work.
    const bool isYaw = key.value.x == 0 && key.value.z == 0;
    return isYaw ? glm::angleAxis(glm::radians(key.value.y), unitY) : fromEulerDegrees(key.value);
}

std::vector<const RotationKey*> addressesOf(const std::vector<RotationKey>& keys) {
    std::vector<const RotationKey*> addresses(keys.size());
    std::ranges::transform(keys, addresses.begin(), [](const RotationKey& key) { return &key; });
    return addresses;
}

} // namespace

VectorTrack::VectorTrack(std::vector<VectorKey> keys) {
    if (keys.empty()) {
        return;
    }
    sortByTime(keys.begin(), keys.end(), &VectorKey::time);
    std::vector<Slopes> slopes;
    slopes.reserve(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const VectorKey& key = keys[i];
        const Vec3 smooth = smoothSlope(keys, i);
        slopes.push_back({usesInHandle(keys, i) ? key.in.value_or(smooth) : smooth,
                          usesOutHandle(key) ? key.out.value_or(smooth) : smooth});
    }
    m_curve = std::make_shared<const Curve>(Curve{std::move(keys), std::move(slopes)});
}

const std::vector<VectorKey>& VectorTrack::keys() const {
    static const std::vector<VectorKey> none;
    return m_curve ? m_curve->keys : none;
}

Vec3 VectorTrack::at(double time) const {
    const auto& [keys, slopes] = *m_curve;
    const auto [i, u, duration] = spanAt(keys, time);
    if (u == 0) {
        return keys[i].value;
    }
    if (keys[i].ease == Ease::Linear) {
        return glm::mix(keys[i].value, keys[i + 1].value, u);
    }
    return hermite(keys[i].value, slopes[i].out * duration, keys[i + 1].value, slopes[i + 1].in * duration, u);
}

TrackIntegral::TrackIntegral(VectorTrack track) : m_track(std::move(track)) {
    const std::vector<VectorKey>& keys = m_track.keys();
    for (std::size_t i = 1; i < keys.size(); ++i) {
        m_areas.push_back(m_areas.back() + between(keys[i - 1].time, keys[i].time));
    }
}

// Exact, since each span is at most a cubic.
double TrackIntegral::between(double from, double to) const {
    return integrate([this](double time) { return m_track.at(time).x; }, from, to);
}

double TrackIntegral::sinceFirstKey(double time) const {
    const std::size_t key = spanAt(m_track.keys(), time).key;
    return m_areas[key] + between(m_track.keys()[key].time, time);
}

RotationTrack::RotationTrack(const std::vector<RotationKey>& keys) : RotationTrack(through(addressesOf(keys))) {}

RotationTrack RotationTrack::through(std::vector<const RotationKey*> keys) {
    sortByTime(keys.begin(), keys.end(), &RotationKey::time);
    std::vector<VectorKey> angles;
    std::vector<Knot> knots;
    angles.reserve(keys.size());
    knots.reserve(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const RotationKey& key = *keys[i];
        const Vec3 before = i > 0 ? angles.back().value : Vec3(0);
        angles.push_back(static_cast<const VectorKey&>(key));
        knots.push_back({rotationOfKey(key)});
        if (key.quaternion) {
            angles.back().value = toEulerDegrees(*key.quaternion, before);
        } else if (i > 0 && !keys[i - 1]->quaternion) {
            knots[i - 1].spins = glm::any(glm::greaterThanEqual(glm::abs(key.value - before), Vec3(180)));
        }
    }
    RotationTrack track;
    track.m_angles = VectorTrack(std::move(angles));
    track.m_knots = std::make_shared<const std::vector<Knot>>(std::move(knots));
    return track;
}

Vec3 RotationTrack::velocityAt(std::size_t key, bool isLeaving) const {
    const std::vector<VectorKey>& keys = m_angles.keys();
    // A spin is interpolated as angles, so the span beside it must take its velocity from the angles too.
    const bool besideSpin = (*m_knots)[key].spins || (key > 0 && (*m_knots)[key - 1].spins);
    if (!besideSpin && !(isLeaving ? usesOutHandle(keys[key]) : usesInHandle(keys, key))) {
        return smoothVelocity(key);
    }
    const Slopes& rates = m_angles.slopes(key);
    return angularVelocityOf(glm::radians(keys[key].value), glm::radians(isLeaving ? rates.out : rates.in));
}

Vec3 RotationTrack::smoothVelocity(std::size_t key) const {
    const std::vector<Knot>& knots = *m_knots;
    const std::optional<Neighbours> spans = neighboursOf(m_angles.keys(), key);
    if (!spans) {
        return Vec3(0);
    }
    const auto turn = [&](std::size_t i) {
        return toRotationVector(glm::conjugate(knots[i].rotation) * knots[i + 1].rotation);
    };
    const Vec3 in = turn(key - 1) / spans->before;
    const Vec3 out = turn(key) / spans->after;
    const Vec3 mean = glm::mix(out, in, spans->shareBefore);
    // Comes to rest at a hold or a reversal, as the vector tracks do.
    const double agreement = glm::dot(unitOr(in, Vec3(0)), unitOr(out, Vec3(0)));
    const double limit = 3 * std::min(glm::length(in), glm::length(out)) * saturate(1 + agreement);
    return unitOr(mean, Vec3(0)) * std::min(glm::length(mean), limit);
}

Quat RotationTrack::at(double time) const {
    const auto [i, u, duration] = spanAt(m_angles.keys(), time);
    const Knot& from = (*m_knots)[i];
    if (u == 0) {
        return from.rotation;
    }
    if (from.spins) {
        return fromEulerDegrees(m_angles.at(time));
    }
    const Knot& to = (*m_knots)[i + 1];
    if (m_angles.keys()[i].ease == Ease::Linear) {
        return slerp(from.rotation, to.rotation, u);
    }
    // A cubic Bézier in cumulative form (Kim, Kim and Shin, 1995), whose end velocities are exactly those given.
    const Vec3 first = velocityAt(i, true) * (duration / 3);
    const Vec3 last = velocityAt(i + 1, false) * (duration / 3);
    const Quat between =
        fromRotationVector(-first) * glm::conjugate(from.rotation) * to.rotation * fromRotationVector(-last);
    const double v = 1 - u;
    return from.rotation * fromRotationVector(first * (1 - v * v * v)) *
           fromRotationVector(toRotationVector(between) * easeInOut(u)) * fromRotationVector(last * (u * u * u));
}

Transform TransformTracks::at(double time, Transform base) const {
    if (!position.empty()) {
        base.position = position.at(time);
    }
    if (!rotation.empty()) {
        base.rotation = rotation.at(time);
    }
    if (!scale.empty()) {
        base.scale = scale.at(time);
    }
    return base;
}

} // namespace hitmark
