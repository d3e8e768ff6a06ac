/// Baked channels as the samplers and channels of a glTF.
#pragma once

#include "io/export/gltf_builder.h"
#include "motion/baked_channel.h"

namespace hitmark {

/// The one animation of a baked glTF.
class GltfAnimation {
public:
    /// A property of a node; or with no node, whatever the JSON pointer `property` names, by KHR_animation_pointer.
    struct Target {
        int node = -1;
        std::string property;
    };

    /// Of `keys` keys, `rate` to the second. Keeps a reference to `builder`.
    GltfAnimation(GltfBuilder& builder, double rate, std::size_t keys)
        : m_builder(builder), m_rate(rate), m_keys(keys) {}

    bool empty() const { return m_builder.bulk().channels.count == 0; }
    /// Leaves out a channel that never differs from `rest`. `tolerance` is in the channel's own units.
    /// `jumps` are keys, in order, that are not to be blended with the key before.
    void add(const Target& target, const BakedChannel& channel, const std::vector<double>& rest, double tolerance = 0,
             const std::vector<std::size_t>& jumps = {});
    void finish();

private:
    std::vector<std::size_t> keysToWrite(const BakedChannel& channel, double tolerance) const;
    int timesFor(const std::vector<float>& times);

    GltfBuilder& m_builder;
    double m_rate;
    std::size_t m_keys;
    bool m_hasPointers = false;
    std::map<std::vector<float>, int> m_times;
};

} // namespace hitmark
