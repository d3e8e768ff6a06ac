#include "io/export/gltf_animation.h"

#include <numeric>

namespace hitmark {

void GltfAnimation::add(const Target& target, const BakedChannel& channel, const std::vector<double>& rest,
                        double tolerance, const std::vector<std::size_t>& jumps) {
    const auto isNear = [](double a, double b) { return std::abs(a - b) <= 1e-7 * (1 + std::abs(a)); };
    if (channel.size() <= 1 && std::ranges::equal(channel.values(), rest, isNear)) {
        return;
    }
    std::vector<std::size_t> keys(channel.size());
    std::iota(keys.begin(), keys.end(), 0);
    if (channel.size() == 1 && m_take.keys > 1) {
        keys.push_back(m_take.keys - 1);
    } else if (channel.size() > 2 && tolerance > 0 && jumps.empty()) {

        // Times of its own cost bytes too, which a few dropped keys would not repay.
        constexpr std::size_t floatsForOwnTimes = 45;
        std::vector<std::size_t> kept = channel.keysWithin(tolerance);
        if (kept.size() * (channel.width() + 1) + floatsForOwnTimes < channel.values().size()) {
            keys = std::move(kept);
        }
    }
    std::vector<float> times;
    std::vector<float> values;
    const auto addKey = [&](float time, std::size_t key) {
        const auto first =
            channel.values().begin() + static_cast<std::ptrdiff_t>(std::min(key, channel.size() - 1) * channel.width());
        times.push_back(time);
        values.insert(values.end(), first, first + static_cast<std::ptrdiff_t>(channel.width()));
    };
    for (const std::size_t key : keys) {
        const auto time = static_cast<float>(m_take.secondsOf(key));
        // The old value is held until just before, so that a player at another rate shows no frame of the way between.
        if (const auto held = static_cast<float>(m_take.secondsOf(key) - 0.05 / m_take.rate);
            key > 0 && std::ranges::binary_search(jumps, key) && held > times.back() && held < time) {
            addKey(held, key - 1);
        }
        addKey(time, key);
    }
    tinygltf::AnimationChannel& added = m_animation.channels.emplace_back();
    added.sampler = static_cast<int>(m_animation.samplers.size());
    added.target_node = target.node;
    added.target_path = target.node < 0 ? "pointer" : target.property;
    if (target.node < 0) {
        added.target_extensions["KHR_animation_pointer"] =
            tinygltf::Value(tinygltf::Value::Object{{"pointer", tinygltf::Value(target.property)}});
    }
    tinygltf::AnimationSampler& sampler = m_animation.samplers.emplace_back();
    sampler.input = timesFor(times);
    const int vectorType = channel.width() == 4 ? TINYGLTF_TYPE_VEC4 : TINYGLTF_TYPE_VEC3;
    sampler.output = m_builder.addFloats(values, target.node < 0 || target.property == "weights" ? TINYGLTF_TYPE_SCALAR
                                                                                                 : vectorType);
}

void GltfAnimation::finish() {
    if (std::ranges::count(m_animation.channels, "pointer", &tinygltf::AnimationChannel::target_path) > 0) {
        m_builder.gltf().extensionsUsed.emplace_back("KHR_animation_pointer");
    }
    m_animation.name = "Scene";
    if (!empty()) {
        m_builder.gltf().animations.push_back(std::move(m_animation));
    }
}

int GltfAnimation::timesFor(const std::vector<float>& times) {
    const auto [entry, isNew] = m_times.try_emplace(times, 0);
    if (isNew) {
        entry->second = m_builder.addFloats(times, TINYGLTF_TYPE_SCALAR, true);
    }
    return entry->second;
}

} // namespace hitmark
