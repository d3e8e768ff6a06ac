#include "io/import/fbx_conventions.h"

#include "base/rotation.h"

#include <set>
#include <span>
#include <utility>

namespace hitmark {

namespace {

/// The others come after their node, and keep its geometric offset from its children.
bool leadsToItsNode(const aiNode& node) {
    const std::string_view name = node.mName.C_Str();
    return isFbxPivot(node) && node.mNumChildren == 1 &&
           !(name.find("$_Geometric") != std::string_view::npos && name.ends_with("Inverse"));
}

/// Turning about a pivot moves the node along an arc, so sparse keys get one on each frame between them.
std::set<double> withFramesBetween(const std::set<double>& keys, double frameRate) {
    constexpr double mostBetweenKeys = 1000;
    std::set<double> times = keys;
    double before = *keys.begin();
    for (const double time : keys) {
        const int steps = static_cast<int>(std::min(std::round((time - before) * frameRate), mostBetweenKeys));
        for (int step = 1; step < steps; ++step) {
            times.insert(glm::mix(before, time, static_cast<double>(step) / steps));
        }
        before = time;
    }
    return times;
}

void foldKeys(const std::vector<aiNode*>& pivots, const aiNode& node, NodeAnimation& animation) {
    std::vector<std::pair<Transform, BoneTrack>> links;
    std::set<double> keys;
    for (const aiNode* pivot : pivots) {
        auto entry = animation.tracks.extract(pivot->mName.C_Str());
        const BoneTrack& track =
            links.emplace_back(decompose(fromAssimp(pivot->mTransformation)), entry ? entry.mapped() : BoneTrack())
                .second;
        for (const std::vector<double>* times : {&track.position.times, &track.rotation.times, &track.scale.times}) {
            keys.insert(times->begin(), times->end());
        }
    }
    // Keys on the node itself already stand for the whole chain.
    if (keys.empty() || animation.tracks.contains(node.mName.C_Str())) {
        return;
    }
    BoneTrack& folded = animation.tracks[node.mName.C_Str()];
    for (const double time : withFramesBetween(keys, animation.timeline.frameRate)) {
        Mat4 matrix(1);
        for (const auto& [rest, track] : links) {
            matrix *= Transform{track.position.at(time, rest.position), track.rotation.at(time, rest.rotation),
                                track.scale.at(time, rest.scale)}
                          .matrix();
        }
        const Transform local = decompose(matrix * fromAssimp(node.mTransformation));
        folded.position.add(time, local.position);
        folded.rotation.add(time, local.rotation);
        folded.scale.add(time, local.scale);
    }
}

void foldPivotsBelow(aiNode& parent, std::vector<NodeAnimation>& animations) {
    for (aiNode*& child : std::span(parent.mChildren, parent.mNumChildren)) {
        std::vector<aiNode*> pivots;
        aiNode* node = child;
        for (; leadsToItsNode(*node); node = node->mChildren[0]) {
            pivots.push_back(node);
        }
        if (!pivots.empty()) {
            for (NodeAnimation& animation : animations) {
                foldKeys(pivots, *node, animation);
            }
            for (auto pivot = pivots.rbegin(); pivot != pivots.rend(); ++pivot) {
                node->mTransformation = (*pivot)->mTransformation * node->mTransformation;
            }
            // A node deletes its children, so this frees the chain and no more.
            pivots.back()->mChildren[0] = nullptr;
            delete std::exchange(child, node);
            node->mParent = &parent;
        }
        foldPivotsBelow(*node, animations);
    }
}

Vec3 declaredAxis(const aiMetadata& settings, const std::string& name, std::int32_t index) {
    std::int32_t sign = 1;
    settings.Get(name, index);
    settings.Get(name + "Sign", sign);
    Vec3 axis(0);
    axis[std::clamp(index, 0, 2)] = sign < 0 ? -1 : 1;
    return axis;
}

} // namespace

bool isFbxPivot(const aiNode& node) {
    return std::string_view(node.mName.C_Str()).find("_$AssimpFbx$_") != std::string_view::npos;
}

void foldFbxPivots(aiScene& scene, std::vector<NodeAnimation>& animations) {
    // Only some versions of Assimp put the file's axes and unit here.
    scene.mRootNode->mTransformation = {};
    foldPivotsBelow(*scene.mRootNode, animations);
}

void placeFbx(Model& model, const aiScene& scene) {
    const aiMetadata none;
    const aiMetadata& settings = scene.mMetaData ? *scene.mMetaData : none;
    // An FBX counts in centimetres, times its own factor.
    double factor = 1;
    if (float single = 1; !settings.Get("UnitScaleFactor", factor) && settings.Get("UnitScaleFactor", single)) {
        factor = single;
    }
    const Vec3 up = declaredAxis(settings, "UpAxis", 1);
    const Vec3 front = declaredAxis(settings, "FrontAxis", 2);
    model.place(glm::dot(up, front) == 0 ? glm::conjugate(facing(front, up)) : noRotation,
                factor > 0 ? factor / 100 : 0.01);
}

} // namespace hitmark
