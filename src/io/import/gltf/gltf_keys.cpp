#include "io/import/gltf/gltf_keys.h"

#include "base/limits.h"
#include "io/import/gltf/gltf_accessors.h"

namespace hitmark {

namespace {

class SamplerTracer {
public:
    SamplerTracer(const GltfDocument& document, const tinygltf::AnimationSampler& sampler, std::size_t& keyCount)
        : m_times(readAccessor(document, sampler.input).numbers), m_values(readAccessor(document, sampler.output)),
          m_steps(sampler.interpolation == "STEP"), m_curves(sampler.interpolation == "CUBICSPLINE"),
          m_keyCount(keyCount) {
        if (m_times.empty() || valuesPerKey() == 0) {
            throw FileError(fmt::format("an animation has {} times, but {} values", m_times.size(), m_values.size()));
        }
        if (!std::ranges::all_of(m_times, [](double time) { return std::isfinite(time); })) {
            throw FileError("an animation has a key whose time is not a number");
        }
    }

    const std::vector<double>& times() const { return m_times; }
    /// More than 1 for morph weights.
    std::size_t valuesPerKey() const { return m_values.size() / m_times.size() / (m_curves ? 3 : 1); }

    /// Of each key's values, the one numbered `which`. `convert` makes a `T` of its components.
    template <class T, class Convert>
    Channel<T> trace(const Convert& convert, std::size_t which = 0, std::size_t perKey = 1) const {
        // A spline's key has three rows: the slope on arrival, the value itself, and the slope on leaving.
        const auto row = [&](std::size_t index) { return m_values.at(index * perKey + which); };
        const auto valueOf = [&](std::size_t key) { return row(m_curves ? 3 * key + 1 : key); };
        Channel<T> traced;
        for (std::size_t key = 0; key < m_times.size(); ++key) {
            // A float's time may fall just after the frame that it stands for, which would then show the old value.
            const double time = m_steps ? m_times[key] * (1 - 2e-7) : m_times[key];
            if (m_steps && key > 0 && valueOf(key - 1) != valueOf(key)) {
                traced.add(time, convert(valueOf(key - 1)));
            }
            traced.add(time, convert(valueOf(key)));
            const double span = key + 1 < m_times.size() ? m_times[key + 1] - time : 0;
            for (int piece = 1; m_curves && piece < piecesToTrace(span); ++piece) {
                const double u = static_cast<double>(piece) / piecesToTrace(span);
                traced.add(time + u * span, convert(hermite(valueOf(key), span * row(3 * key + 2), valueOf(key + 1),
                                                            span * row(3 * key + 3), u)));
            }
            limits::require(m_keyCount + traced.times.size(), limits::modelKeys, "keys");
        }
        m_keyCount += traced.times.size();
        return traced;
    }

private:
    std::vector<double> m_times;
    AccessorData m_values;
    bool m_steps;
    bool m_curves;
    std::size_t& m_keyCount;
};

} // namespace

GltfKeys readGltfKeys(const GltfDocument& document, const std::vector<std::optional<std::size_t>>& placeOf) {
    const auto toVector = [](const Vec4& value) { return Vec3(value); };
    // Not `glm::normalize`, which would hide that a key of all zeros is no rotation.
    const auto toRotation = [](const Vec4& value) {
        return Quat(value.w, value.x, value.y, value.z) / glm::length(value);
    };
    GltfKeys keys;
    std::size_t keyCount = 0;
    for (const tinygltf::Animation& source : document.gltf.animations) {
        NodeAnimation animation{{.name = source.name}};
        double shortestGap = 1;
        for (const tinygltf::AnimationChannel& channel : source.channels) {
            const std::optional<std::size_t> node = gltfEntry(placeOf, channel.target_node, "node");
            if (!node) {
                continue;
            }
            const SamplerTracer tracer(document, gltfEntry(source.samplers, channel.sampler, "sampler"), keyCount);
            animation.timeline.duration = std::max(animation.timeline.duration, std::ranges::max(tracer.times()));
            if (channel.target_path == "translation") {
                animation.tracks[*node].position = tracer.trace<Vec3>(toVector);
            } else if (channel.target_path == "rotation") {
                animation.tracks[*node].rotation = tracer.trace<Quat>(toRotation);
                shortestGap = std::min(shortestGap, shortestGapIn(tracer.times()));
            } else if (channel.target_path == "scale") {
                animation.tracks[*node].scale = tracer.trace<Vec3>(toVector);
            } else if (channel.target_path == "weights") {
                std::vector<Channel<double>>& weights = keys.weights[*node][keys.animations.size()];
                for (std::size_t target = 0; target < tracer.valuesPerKey(); ++target) {
                    weights.push_back(
                        tracer.trace<double>([](const Vec4& value) { return value.x; }, target, tracer.valuesPerKey()));
                }
            }
        }
        animation.timeline.frameRate = frameRateOfKeysApart(shortestGap);
        keys.animations.push_back(std::move(animation));
    }
    return keys;
}

} // namespace hitmark
