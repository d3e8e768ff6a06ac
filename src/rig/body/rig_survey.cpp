#include "rig/body/rig_survey.h"

#include "rig/body/body.h"

namespace hitmark {

RigSurvey::RigSurvey(const Model& model)
    : skeleton(model.skeleton), children(skeleton.size()), flesh(skeleton.size()), isStructural(skeleton.size()),
      postures(sampleMotion(model, 24)) {
    const bool isFleshed = hasFlesh(model);
    if (isFleshed || postures.empty()) {
        postures.insert(postures.begin(), Posture(skeleton, skeleton.restPose()));
    }
    for (const Mesh& mesh : model.meshes) {
        for (std::size_t vertex = 0; isFleshed && vertex < mesh.vertices.size(); ++vertex) {
            const Influences& skin = mesh.vertices[vertex].skin;
            for (std::size_t i = 0; i < skin.bones.size(); ++i) {
                flesh[skin.bones[i]] += skin.weights[i];
            }
        }
    }
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        hints.push_back(NameHint::of(skeleton[bone].name));
        if (skeleton[bone].parent != noBone) {
            children[skeleton[bone].parent].push_back(bone);
        }
    }
    for (BoneIndex bone = skeleton.size(); bone-- > 0;) {
        isStructural[bone] = (isFleshed ? flesh[bone] > 0 : !hints[bone].isHelper) || !structuralChildren(bone).empty();
    }
}

std::vector<BoneIndex> RigSurvey::structuralChildren(BoneIndex bone) const {
    std::vector<BoneIndex> found;
    std::ranges::copy_if(children[bone], std::back_inserter(found),
                         [&](BoneIndex child) { return isStructural[child]; });
    return found;
}

} // namespace hitmark
