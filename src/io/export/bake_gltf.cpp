#include "io/export/gltf_animation.h"
#include <set>
#include <tbb/parallel_for.h>

namespace hitmark {

namespace {

struct BakedNode {
    int node = 0;
    Transform rest;
    BakedChannel translation;
    BakedChannel rotation;
    BakedChannel scale;

    void add(const Transform& transform, std::size_t key) {
        translation.add(glm::vec3(transform.position), key);
        rotation.add(transform.rotation, key);
        scale.add(glm::vec3(transform.scale), key);
    }
};

struct BakedPerformer {
    std::vector<BakedNode> nodes; ///< Its own, then its bones'.
    BakedChannel weights;
    int meshNode = 0;
};

class GltfBaker {
public:
    explicit GltfBaker(Take& take) : m_take(take), m_animation(m_builder, take) {
        for (const Performer& performer : take.cast) {
            m_ids.insert(performer.id);
        }
        Performance first(take.stage, take.timeOf(0));
        for (const Performer& performer : take.cast) {
            addPerformer(performer, first.frameOf(performer).world);
        }
    }

    void record() {
        constexpr std::size_t batch = 32;
        for (std::size_t start = 0; start < m_take.keys; start += batch) {
            m_take.report(start);
            tbb::parallel_for(tbb::blocked_range<std::size_t>(0, m_baked.size(), 8),
                              [&](const tbb::blocked_range<std::size_t>& range) {
                                  for (std::size_t key = start; key < std::min(start + batch, m_take.keys); ++key) {
                                      Performance performance(m_take.stage, m_take.timeOf(key));
                                      for (std::size_t i = range.begin(); i < range.end(); ++i) {
                                          add(m_baked[i], performance.frameOf(m_take.cast[i]), key);
                                      }
                                  }
                              });
        }
    }

    std::string finish(bool binary) {
        std::vector<int> roots;
        roots.reserve(m_baked.size());
        for (std::size_t i = 0; i < m_baked.size(); ++i) {
            m_take.report(m_take.keys);
            roots.push_back(m_baked[i].nodes.front().node);
            addChannels(m_take.cast[i], m_baked[i]);
            if (i > 0) {
                m_baked[i] = {};
            }
        }
        addFilm(m_builder, m_animation, m_take, roots);
        // Even a still scene has its one animation, of the right length.
        if (m_animation.empty() && !m_baked.empty()) {
            m_animation.add({roots.front(), "translation"}, m_baked.front().nodes.front().translation, {});
        }
        m_animation.finish();
        return m_builder.serialize(binary);
    }

private:
    static void add(BakedPerformer& baked, const ActorFrame& frame, std::size_t key) {
        if (!frame.morphWeights.empty()) {
            baked.weights.add(std::vector<float>(frame.morphWeights.begin(), frame.morphWeights.end()), key);
        }
        baked.nodes.front().add(frame.world, key);
        for (std::size_t bone = 0; bone + 1 < baked.nodes.size(); ++bone) {
            baked.nodes[bone + 1].add(frame.posture.pose()[bone], key);
        }
    }

    void addPerformer(const Performer& performer, const Transform& world) {
        BakedPerformer& baked = m_baked.emplace_back();
        const auto addAnimated = [&](const std::string& name, const Transform& rest, int parent) {
            return baked.nodes.emplace_back(BakedNode{m_builder.addNode(name, rest, parent), rest}).node;
        };
        const int root = baked.meshNode = addAnimated(performer.id, world, -1);
        if (!performer.model) {
            return;
        }
        const Model& model = *performer.model;
        const int mesh = model.meshes.empty() ? -1 : m_builder.meshFor(model, performer.modelName, performer.color);
        if (!model.isSkinned()) {
            m_builder.gltf().nodes.back().mesh = mesh;
            return;
        }
        tinygltf::Skin skin;
        skin.name = performer.id;
        skin.joints = {m_builder.addNode(performer.id + ".root", {}, root)};
        for (const Bone& bone : model.skeleton.bones) {
            const std::string name = m_ids.contains(bone.name) ? performer.id + "." + bone.name : bone.name;
            skin.joints.push_back(
                addAnimated(name, bone.rest, skin.joints[bone.parent == noBone ? 0 : bone.parent + 1]));
        }
        if (mesh >= 0) {
            skin.skeleton = skin.joints.front();
            skin.inverseBindMatrices = m_builder.inverseBindsFor(model);
            baked.meshNode = m_builder.addNode(performer.id + ".mesh", {}, root);
            tinygltf::Model& gltf = m_builder.gltf();
            gltf.nodes.back().mesh = mesh;
            gltf.nodes.back().skin = static_cast<int>(gltf.skins.size());
            gltf.skins.push_back(std::move(skin));
        }
    }

    /// The most channels that change along any one chain of bones, whose errors could add up.
    static double longestChain(const Skeleton& skeleton, const BakedPerformer& baked) {
        std::vector<int> counts;
        for (const BakedNode& node : baked.nodes) {
            const std::size_t parent = counts.empty() || skeleton[counts.size() - 1].parent == noBone
                                           ? 0
                                           : skeleton[counts.size() - 1].parent + 1;
            const auto own = std::ranges::count_if(std::array{&node.translation, &node.rotation, &node.scale},
                                                   [](const BakedChannel* channel) { return channel->size() > 1; });
            counts.push_back((counts.empty() ? 0 : counts[parent]) + static_cast<int>(own));
        }
        return std::max(1, std::ranges::max(counts) + (baked.weights.size() > 1 ? 1 : 0));
    }

    /// For its own node and then each bone's: how far from it anything is that it moves, in any pose.
    const std::vector<double>& reachesOf(const Performer& performer) {
        const auto [entry, isNew] = m_reaches.try_emplace(performer.model.get(), performer.skeleton().size() + 1, 1e-9);
        std::vector<double>& reaches = entry->second;
        // What a camera or a handle turns is taken to be ten metres off.
        if (!performer.model || !isNew || m_take.options.tolerance == 0) {
            reaches.front() = performer.model ? reaches.front() : 10;
            return reaches;
        }
        const Skeleton& skeleton = performer.skeleton();
        const Posture rest(skeleton, skeleton.restPose());
        const std::vector<Vec3> posed = performer.model->posedVertices(rest.matrices());
        auto position = posed.begin();
        for (const Mesh& mesh : performer.model->meshes) {
            for (const Vertex& vertex : mesh.vertices) {
                reaches.front() = std::max(reaches.front(), glm::length(*position));
                for (std::size_t i = 0; i < vertex.skin.bones.size() && vertex.skin.weights[i] > 0; ++i) {
                    double& reach = reaches[vertex.skin.bones[i] + 1];
                    reach = std::max(reach, glm::distance(*position, rest.position(vertex.skin.bones[i])));
                }
                ++position;
            }
        }
        for (BoneIndex bone = skeleton.size(); bone-- > 0;) {
            const BoneIndex parent = skeleton[bone].parent;
            double& above = reaches[parent == noBone ? 0 : parent + 1];
            above =
                std::max(above, reaches[bone + 1] + glm::distance(rest.position(bone),
                                                                  parent == noBone ? Vec3(0) : rest.position(parent)));
        }
        return reaches;
    }

    void addChannels(const Performer& performer, const BakedPerformer& baked) {
        const double share = m_take.options.tolerance / longestChain(performer.skeleton(), baked);
        const std::vector<double>& reaches = reachesOf(performer);
        const double grown = std::max(1e-9F, std::abs(std::ranges::max(baked.nodes.front().scale.values(), {},
                                                                       [](float value) { return std::abs(value); })));
        for (const BakedNode& node : baked.nodes) {
            const auto& [position, rotation, scale] = node.rest;
            const double reach = reaches[static_cast<std::size_t>(&node - baked.nodes.data())];
            const double above = &node == &baked.nodes.front() ? 1 : grown;
            const std::vector<float>& turns = node.rotation.values();
            const double side = glm::dot(rotation, Quat(turns[3], turns[0], turns[1], turns[2])) < 0 ? -1 : 1;
            m_animation.add({node.node, "translation"}, node.translation, {position.x, position.y, position.z},
                            share / above);
            m_animation.add({node.node, "rotation"}, node.rotation,
                            {side * rotation.x, side * rotation.y, side * rotation.z, side * rotation.w},
                            share / reach / grown);
            m_animation.add({node.node, "scale"}, node.scale, {scale.x, scale.y, scale.z}, share / reach / above);
        }
        const std::size_t morphs = baked.weights.width();
        m_animation.add({baked.meshNode, "weights"}, baked.weights, std::vector<double>(morphs),
                        share / reaches.front() / 2 / grown / static_cast<double>(morphs + 1));
    }

    Take& m_take;
    GltfBuilder m_builder;
    GltfAnimation m_animation;
    std::set<std::string> m_ids;
    std::map<const Model*, std::vector<double>> m_reaches;
    std::vector<BakedPerformer> m_baked; ///< Beside the cast.
};

} // namespace

void bakeGltf(Take& take) {
    GltfBaker baker(take);
    baker.record();
    const std::string bytes = baker.finish(extensionOf(take.file) == ".glb");
    if (extensionOf(take.file) == ".glb" && bytes.size() > std::numeric_limits<std::uint32_t>::max()) {
        throw FileError("it passes the 4 GB that a .glb holds; bake a shorter range or fewer actors");
    }
    take.report(take.keys);
    writeFileAtomically(take.file, bytes);
}

} // namespace hitmark
