#include "io/bake.h"

#include "base/result.h"
#include "io/gltf_builder.h"
#include "stage/evaluate.h"

#include <fmt/format.h>

#include <set>

namespace hitmark {

namespace {

/// One property of one node over all frames. It stores a single value until that value first changes.
class BakedChannel {
public:
    template <glm::length_t Width>
    void add(const glm::vec<Width, float>& value, std::size_t frame) {
        add(std::span(&value[0], Width), frame);
    }

    void add(std::span<const float> value, std::size_t frame) {
        const std::size_t width = value.size();
        if (frame > 0 && m_values.size() == width) {
            if (std::equal(m_values.begin(), m_values.end(), value.begin(),
                           [](float a, float b) { return std::abs(a - b) < 1e-7F; })) {
                return;
            }
            m_values.resize(frame * width);
            for (std::size_t i = width; i < m_values.size(); ++i) {
                m_values[i] = m_values[i - width];
            }
        }
        m_values.insert(m_values.end(), value.begin(), value.end());
    }

    const std::vector<float>& values() const { return m_values; }

private:
    std::vector<float> m_values;
};

struct BakedNode {
    int node = 0;
    Transform rest;
    BakedChannel translation;
    BakedChannel rotation;
    BakedChannel scale;
    Quat previous{1, 0, 0, 0};
    /// Of an actor: its morph weights, and the node that has its mesh.
    BakedChannel weights;
    std::size_t morphCount = 0;
    int meshNode = 0;

    void add(const Transform& transform, std::size_t frame) {
        // Players interpolate the four numbers, so successive keys must be on the same side of the sphere.
        const Quat unit = glm::normalize(transform.rotation);
        previous = glm::dot(unit, frame == 0 ? rest.rotation : previous) < 0 ? -unit : unit;
        translation.add(glm::vec3(transform.position), frame);
        rotation.add(glm::vec4(previous.x, previous.y, previous.z, previous.w), frame);
        scale.add(glm::vec3(transform.scale), frame);
    }
};

class Baker {
public:
    Baker(const Stage& stage, const FrameRange& frames) : m_stage(stage), m_frames(frames) {
        const Frame first = evaluate(stage, timeOf(0));
        for (const StageActor& actor : stage.actors) {
            m_actorIds.insert(actor.id);
        }
        for (std::size_t i = 0; i < stage.actors.size(); ++i) {
            addActor(stage.actors[i], first.actors[i].world);
        }
    }

    void record(const Progress& progress) {
        for (std::size_t frame = 0; frame < m_frames.count(); ++frame) {
            progress(static_cast<double>(frame) / static_cast<double>(m_frames.count()));
            auto node = m_nodes.begin();
            for (const ActorFrame& actor : evaluate(m_stage, timeOf(frame)).actors) {
                if (!actor.morphWeights.empty()) {
                    node->weights.add(std::vector<float>(actor.morphWeights.begin(), actor.morphWeights.end()), frame);
                }
                (node++)->add(actor.world, frame);
                for (const Transform& local : actor.posture.pose()) {
                    (node++)->add(local, frame);
                }
            }
        }
    }

    std::string finish(bool binary) {
        m_animation.name = "Scene";
        for (const BakedNode& node : m_nodes) {
            const auto& [position, rotation, scale] = node.rest;
            addChannel(node.node, "translation", node.translation, {position.x, position.y, position.z});
            addChannel(node.node, "rotation", node.rotation, {rotation.x, rotation.y, rotation.z, rotation.w});
            addChannel(node.node, "scale", node.scale, {scale.x, scale.y, scale.z});
            addChannel(node.meshNode, "weights", node.weights, std::vector<double>(node.morphCount));
        }
        if (m_animation.channels.empty() && !m_nodes.empty()) {
            // Even a still scene has its one animation, of the right length.
            addChannel(m_nodes.front().node, "translation", m_nodes.front().translation,
                       {infinity, infinity, infinity});
        }
        if (!m_animation.channels.empty()) {
            m_builder.gltf().animations.push_back(std::move(m_animation));
        }
        return m_builder.serialize(binary);
    }

private:
    double timeOf(std::size_t frame) const { return m_frames.timeOf(frame, m_stage.fps); }

    int addAnimatedNode(const std::string& name, const Transform& rest, int parent) {
        return m_nodes.emplace_back(BakedNode{m_builder.addNode(name, rest, parent), rest}).node;
    }

    void addActor(const StageActor& actor, const Transform& world) {
        const int root = addAnimatedNode(actor.id, world, -1);
        if (!actor.model) {
            return;
        }
        const Model& model = *actor.model;
        const std::size_t actorNode = m_nodes.size() - 1;
        m_nodes[actorNode].morphCount = model.morphNames.size();
        m_nodes[actorNode].meshNode = root;
        const int mesh =
            model.meshes.empty() ? -1 : m_builder.meshFor(model, actor.asset ? actor.asset->id : actor.id, actor.color);
        if (!model.isSkinned()) {
            m_builder.gltf().nodes.back().mesh = mesh;
            return;
        }
        tinygltf::Skin skin;
        skin.name = actor.id;
        skin.joints = {m_builder.addNode(actor.id + ".root", {}, root)};
        for (const Bone& bone : model.skeleton.bones) {
            const std::string name = m_actorIds.contains(bone.name) ? actor.id + "." + bone.name : bone.name;
            skin.joints.push_back(
                addAnimatedNode(name, bone.rest, skin.joints[bone.parent == noBone ? 0 : bone.parent + 1]));
        }
        if (mesh >= 0) {
            skin.skeleton = skin.joints.front();
            skin.inverseBindMatrices = m_builder.inverseBindsFor(model);
            m_nodes[actorNode].meshNode = m_builder.addNode(actor.id + ".mesh", {}, root);
            tinygltf::Model& gltf = m_builder.gltf();
            gltf.nodes.back().mesh = mesh;
            gltf.nodes.back().skin = static_cast<int>(gltf.skins.size());
            gltf.skins.push_back(std::move(skin));
        }
    }

    int timesFor(std::size_t keys) {
        const auto [entry, isNew] = m_times.emplace(keys, 0);
        if (isNew) {
            std::vector<float> times(keys);
            for (std::size_t i = 1; i < keys; ++i) {
                times[i] =
                    static_cast<float>(static_cast<double>(i + 1 == keys ? m_frames.count() - 1 : i) / m_stage.fps);
            }
            entry->second = m_builder.addFloats(times, TINYGLTF_TYPE_SCALAR, true);
        }
        return entry->second;
    }

    void addChannel(int node, const char* property, const BakedChannel& baked, const std::vector<double>& rest) {
        std::vector<float> values = baked.values();
        if (values.size() == rest.size()) {
            if (std::ranges::equal(values, rest,
                                   [](double a, double b) { return std::abs(a - b) <= 1e-7 * (1 + std::abs(a)); })) {
                return;
            }
            if (m_frames.count() > 1) {
                values.insert(values.end(), baked.values().begin(), baked.values().end());
            }
        }
        tinygltf::AnimationChannel& channel = m_animation.channels.emplace_back();
        channel.sampler = static_cast<int>(m_animation.samplers.size());
        channel.target_node = node;
        channel.target_path = property;
        tinygltf::AnimationSampler& sampler = m_animation.samplers.emplace_back();
        sampler.input = timesFor(values.size() / rest.size());
        const int vectorType = rest.size() == 4 ? TINYGLTF_TYPE_VEC4 : TINYGLTF_TYPE_VEC3;
        sampler.output =
            m_builder.addFloats(values, channel.target_path == "weights" ? TINYGLTF_TYPE_SCALAR : vectorType);
    }

    const Stage& m_stage;
    FrameRange m_frames;
    GltfBuilder m_builder;
    std::set<std::string> m_actorIds;
    std::vector<BakedNode> m_nodes; ///< Each actor, then its bones.
    std::map<std::size_t, int> m_times;
    tinygltf::Animation m_animation;
};

void checkSize(const Stage& stage, const FrameRange& frames) {
    // Past this, single-precision key times run together.
    constexpr std::size_t mostFrames = 2'000'000;
    if (frames.count() > mostFrames) {
        throw FileError(
            fmt::format("{} frames are more than the limit of {}; bake a shorter range", frames.count(), mostFrames));
    }
    double bytes = 0;
    for (const StageActor& actor : stage.actors) {
        bytes += (28 + 16 * static_cast<double>(actor.skeleton().size())) * static_cast<double>(frames.count());
    }
    if (bytes > 4e9) {
        throw FileError(fmt::format("the animation would take about {:.1f} GB, and glTF holds 4; bake a shorter range",
                                    bytes / 1e9));
    }
}

} // namespace

bool isBakeFormat(const FilePath& file) {
    return extensionOf(file) == ".glb" || extensionOf(file) == ".gltf";
}

void bake(const Stage& stage, const FilePath& file, const FrameRange& frames, const Progress& progress) {
    if (!isBakeFormat(file)) {
        throw FileError("its name must end in .glb or .gltf");
    }
    checkSize(stage, frames);
    Baker baker(stage, frames);
    baker.record(progress);
    const std::string bytes = baker.finish(extensionOf(file) == ".glb");
    progress(1);
    writeFileAtomically(file, bytes);
}

} // namespace hitmark
