#include "stage/features/pose/pose.h"

#include "builtin/builtin_models.h"
#include "stage/asset.h"
#include "stage/features/feature.h"

namespace hitmark {

constinit const Feature features::pose{.kinds = {kinds::pose, kinds::bend}};

Animation animationOfPose(const Element& pose, Diagnostics& diagnostics) {
    const Skeleton& skeleton = standardFigure().skeleton;
    const auto boneNamed = [&](const std::string& name, const Element& where) {
        return boneOrError(skeleton, name, "the built-in man, on whom poses are written,", where, diagnostics);
    };
    Pose bent = skeleton.restPose();
    for (const Element* bend : pose.all(kinds::bend)) {
        if (const BoneIndex bone = boneNamed(bend->value(prop::mappedBone), *bend); bone != noBone) {
            bent[bone] =
                bent[bone] * Transform{bend->value(prop::bendPosition), fromEulerDegrees(bend->value(prop::bendEuler))};
        }
    }
    Animation animation = Animation::holding(bent);
    animation.name = pose.id();
    animation.defaultMask = pose.value(prop::poseMask);
    std::erase_if(animation.defaultMask, [&](const std::string& name) { return boneNamed(name, pose) == noBone; });
    return animation;
}

} // namespace hitmark
