#include "io/export/gltf_animation.h"

#include "base/contract.h"

#include <fmt/format.h>

#include <numeric>

namespace hitmark {

namespace {

int accessorTypeOf(const GltfAnimation::Target& target, const BakedChannel& channel) {
    // Morph weights are a run of scalars, however many there are.
    if (target.property == "weights" || channel.width() == 1) {
        return TINYGLTF_TYPE_SCALAR;
    }
    HITMARK_ASSERT(channel.width() == 3 || channel.width() == 4);
    return channel.width() == 4 ? TINYGLTF_TYPE_VEC4 : TINYGLTF_TYPE_VEC3;
}

} // namespace

void GltfAnimation::add(const Target& target, const BakedChannel& channel, const std::vector<double>& rest,
                        double tolerance, const std::vector<std::size_t>& jumps) {
    const auto isNear = [](double a, double b) { return std::abs(a - b) <= 1e-7 * (1 + std::abs(a)); };
    if (channel.size() <= 1 && std::ranges::equal(channel.values(), rest, isNear)) {
        return;
    }
    const std::vector<std::size_t> keys = keysToWrite(channel, jumps.empty() ? tolerance : 0);
    std::vector<float> times;
    std::vector<float> values;
    const auto addKey = [&](float time, std::size_t key) {
        const auto first =
            channel.values().begin() + static_cast<std::ptrdiff_t>(std::min(key, channel.size() - 1) * channel.width());
        times.push_back(time);
        values.insert(values.end(), first, first + static_cast<std::ptrdiff_t>(channel.width()));
    };
    for (const std::size_t key : keys) {
        const double seconds = static_cast<double>(key) / m_rate;
        const auto time = static_cast<float>(seconds);
        // The old value is held until just before, so that a player at another rate shows no frame of the way between.
        if (const auto held = static_cast<float>(seconds - 0.05 / m_rate);
            key > 0 && std::ranges::binary_search(jumps, key) && held > times.back() && held < time) {
            addKey(held, key - 1);
        }
        addKey(time, key);
    }
    const int input = timesFor(times);
    const int output = m_builder.addFloats(values, accessorTypeOf(target, channel));
    const int sampler = m_builder.bulk().samplers.add(
        fmt::format(R"({{"input":{},"interpolation":"LINEAR","output":{}}})", input, output));
    const std::string fields =
        target.node < 0 ? fmt::format(R"("path":"pointer","extensions":{{"KHR_animation_pointer":{{"pointer":"{}"}}}})",
                                      target.property)
                        : fmt::format(R"("node":{},"path":"{}")", target.node, target.property);
    m_builder.bulk().channels.add(fmt::format(R"({{"sampler":{},"target":{{{}}}}})", sampler, fields));
    m_hasPointers = m_hasPointers || target.node < 0;
}

void GltfAnimation::finish() {
    if (m_hasPointers) {
        m_builder.gltf().extensionsUsed.emplace_back("KHR_animation_pointer");
    }
}

std::vector<std::size_t> GltfAnimation::keysToWrite(const BakedChannel& channel, double tolerance) const {
    if (channel.size() == 1 && m_keys > 1) {
        return {0, m_keys - 1};
    }
    if (channel.size() > 2 && tolerance > 0) {
        // Times of its own cost bytes too, which a few dropped keys would not repay.
        constexpr std::size_t floatsForOwnTimes = 45;
        std::vector<std::size_t> kept = channel.keysWithin(tolerance);
        if (kept.size() * (channel.width() + 1) + floatsForOwnTimes < channel.values().size()) {
            return kept;
        }
    }
    std::vector<std::size_t> all(channel.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

int GltfAnimation::timesFor(const std::vector<float>& times) {
    const auto [entry, isNew] = m_times.try_emplace(times, 0);
    if (isNew) {
        entry->second = m_builder.addFloats(times, TINYGLTF_TYPE_SCALAR, true);
    }
    return entry->second;
}

} // namespace hitmark
