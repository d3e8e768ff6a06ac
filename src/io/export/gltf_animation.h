#pragma once

#include "io/export/gltf_builder.h"
#include "io/export/take.h"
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

    /// Keeps references to both.
    GltfAnimation(GltfBuilder& builder, const Take& take) : m_builder(builder), m_take(take) {}

    bool empty() const { return m_animation.channels.empty(); }
    /// Leaves out a channel that never differs from `rest`. `tolerance` is in the channel's own units.
    /// `jumps` are keys, in order, that are not to be blended with the key before.
    void add(const Target& target, const BakedChannel& channel, const std::vector<double>& rest, double tolerance = 0,
             const std::vector<std::size_t>& jumps = {});
    void finish();

private:
    int timesFor(const std::vector<float>& times);

    GltfBuilder& m_builder;
    const Take& m_take;
    tinygltf::Animation m_animation;
    std::map<std::vector<float>, int> m_times;
};

/// Gives the camera actors' nodes their lenses, and adds the sun and a camera that follows the cut.
/// `nodes` runs beside the cast.
void addFilm(GltfBuilder& builder, GltfAnimation& animation, Take& take, const std::vector<int>& nodes);

} // namespace hitmark
