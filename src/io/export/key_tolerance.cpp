#include "io/export/key_tolerance.h"

namespace hitmark {

namespace {

/// The most channels that change along any one chain of nodes, whose errors could add up.
double longestChainOf(const BakedActor& actor) {
    const auto changes = [](const BakedChannel& channel) { return channel.size() > 1 ? 1 : 0; };
    std::vector<int> counts;
    counts.reserve(actor.nodes.size());
    for (const BakedNode& node : actor.nodes) {
        const int above = node.parent ? counts[*node.parent] : 0;
        counts.push_back(above + changes(node.translation) + changes(node.rotation) + changes(node.scale));
    }
    return std::max(1, std::ranges::max(counts) + changes(actor.morphWeights));
}

/// For the actor's own node and then each bone's: how far from it anything is that it moves, in any pose.
std::vector<double> leverArmsOf(const Model* model) {
    if (!model) {
        // What a camera or a handle turns is taken to be ten metres off.
        return {10.0};
    }
    const Skeleton& skeleton = model->skeleton;
    std::vector<double> arms(skeleton.size() + 1, 1e-9);
    const Posture rest(skeleton, skeleton.restPose());
    const std::vector<Vec3> posed = model->posedVertices(rest.matrices());
    auto position = posed.begin();
    for (const Mesh& mesh : model->meshes) {
        for (const Vertex& vertex : mesh.vertices) {
            arms.front() = std::max(arms.front(), glm::length(*position));
            for (std::size_t i = 0; i < vertex.skin.bones.size() && vertex.skin.weights[i] > 0; ++i) {
                double& arm = arms[vertex.skin.bones[i] + 1];
                arm = std::max(arm, glm::distance(*position, rest.position(vertex.skin.bones[i])));
            }
            ++position;
        }
    }
    // Children come after their parents, so going backwards each arm is complete before it is passed up.
    for (BoneIndex bone = skeleton.size(); bone-- > 0;) {
        const BoneIndex parent = skeleton[bone].parent;
        const Vec3 pivot = parent == noBone ? Vec3(0) : rest.position(parent);
        double& above = arms[parent == noBone ? 0 : parent + 1];
        above = std::max(above, arms[bone + 1] + glm::distance(rest.position(bone), pivot));
    }
    return arms;
}

double greatestScaleOf(const BakedNode& node) {
    float greatest = 1e-9F;
    for (const float scale : node.scale.values()) {
        greatest = std::max(greatest, std::abs(scale));
    }
    return greatest;
}

} // namespace

ActorTolerance ToleranceBudget::shareOut(const BakedActor& actor) {
    ActorTolerance tolerance;
    tolerance.nodes.resize(actor.nodes.size());
    if (m_metres == 0) {
        return tolerance;
    }
    const Model* model = actor.performer.model.get();
    std::vector<double>& arms = m_leverArms[model];
    if (arms.empty()) {
        arms = leverArmsOf(model);
    }
    const double share = m_metres / longestChainOf(actor);
    const double actorScale = greatestScaleOf(actor.nodes.front());
    for (std::size_t i = 0; i < actor.nodes.size(); ++i) {
        const double parentScale = actor.nodes[i].parent ? actorScale : 1;
        tolerance.nodes[i] = {share / parentScale, share / arms[i] / actorScale, share / arms[i] / parentScale};
    }
    // A morph target moves a vertex by at most the model's width.
    const auto morphs = static_cast<double>(actor.morphWeights.width());
    tolerance.morphWeights = share / arms.front() / 2 / actorScale / (morphs + 1);
    return tolerance;
}

} // namespace hitmark
