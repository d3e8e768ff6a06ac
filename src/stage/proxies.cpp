#include "stage/proxies.h"

#include "geometry/shapes.h"

#include <utility>

namespace hitmark {

namespace {

/// The model's materials, with an empty mesh for each.
Model blankOf(const Model& model) {
    Model blank{.materials = model.materials, .bounds = model.bounds};
    for (Material& material : blank.materials) {
        if (std::exchange(material.emissionTexture, {}).image) {
            material.emission = Vec3(0);
        }
        if (const ImagePtr image = std::exchange(material.texture, {}).image) {
            Vec3 sum(0);
            const std::size_t stride = image->rgba.size() / 4 / 256 + 1;
            double count = 0;
            for (std::size_t i = 0; i < image->rgba.size(); i += 4 * stride, ++count) {
                sum += Vec3(image->rgba[i], image->rgba[i + 1], image->rgba[i + 2]) / 255.0;
            }
            material.color *= sum / std::max(count, 1.0);
        }
        blank.meshes.push_back({.material = blank.meshes.size()});
    }
    std::vector<Vec4> painted(model.materials.size(), Vec4(0));
    for (const Mesh& mesh : model.meshes) {
        for (const glm::vec4& color : mesh.colors) {
            painted[mesh.material] += Vec4(Vec3(color), 1);
        }
    }
    for (std::size_t i = 0; i < painted.size(); ++i) {
        if (painted[i].w > 0) {
            blank.materials[i].color *= linearToSrgb(Vec3(painted[i]) / painted[i].w);
        }
    }
    return blank;
}

void addBlock(Model& model, std::size_t material, const Volume& box, const Mat4& placement, const Influences& skin) {
    Mesh block;
    appendBox(block, Vec3(0), 2.0 * box.half, skin);
    transformMesh(block, placement * Transform{box.center, box.rotation}.matrix());
    model.meshes[material].append(block);
}

ModelPtr finished(Model model) {
    std::erase_if(model.meshes, [](const Mesh& mesh) { return mesh.indices.empty(); });
    return std::make_shared<const Model>(std::move(model));
}

std::optional<HeadShape> headOf(const Model& model, const Physique& physique) {
    const Skeleton& skeleton = model.skeleton;
    const BoneIndex top = skeleton.isHumanoid ? skeleton.part("head") : noBone;
    if (top == noBone) {
        return std::nullopt;
    }
    const Posture rest(skeleton, skeleton.restPose());
    const Transform head = frameOfBone(rest, top);
    const double stature = model.bounds.size().y;

    // A rig with no flesh on its head bone gets the usual proportions.
    Bounds skull{head.position - Vec3(0.045, 0, 0.05) * stature, head.position + Vec3(0.045, 0.12, 0.06) * stature};
    Bounds flesh;
    for (BoneIndex bone = top; bone < skeleton.size(); ++bone) {
        if (const std::optional<VolumeFit>& fit = physique.bones[bone]; fit && skeleton.isBelow(bone, top)) {
            flesh.add(fit->box.placedBy(frameOfBone(rest, bone)).bounds());
        }
    }
    skull = flesh.empty() ? skull : flesh;
    const double crown = std::max(std::min(skull.max.y, model.bounds.max.y), head.position.y + 0.05 * stature);
    Vec3 eyes(head.position.x, glm::mix(head.position.y, crown, 0.42), glm::mix(skull.center().z, skull.max.z, 0.75));
    if (const BoneIndex left = skeleton.part("eye_l"), right = skeleton.part("eye_r");
        left != noBone && right != noBone) {
        eyes = (rest.position(left) + rest.position(right)) / 2.0;
    }
    // The eyes are half way down a head.
    const double height = std::max(2 * (crown - eyes.y), 0.1 * stature);
    return HeadShape{top, head.unapply(eyes), glm::conjugate(head.rotation) * unitZ, height};
}

} // namespace

ModelProxies ModelProxies::of(const Model& model) {
    ModelProxies proxies{Physique::of(model)};
    proxies.head = headOf(model, proxies.physique);
    if (model.materials.empty()) {
        return proxies;
    }
    const Posture rest(model.skeleton, model.skeleton.restPose());
    Model coarse = blankOf(model);
    Model distant = coarse;
    coarse.skeleton = model.skeleton;
    coarse.skeleton.bindAtRest();
    std::vector<double> shares(model.materials.size());
    for (const Physique::Part& part : proxies.physique.parts) {
        Influences skin;
        if (part.bone != noBone) {
            skin.add(part.bone, 1);
        }
        Volume box = part.volume;
        // A box round a limb is mostly air at its corners.
        box.half = glm::mix(box.half * 0.75, box.half, glm::abs(glm::conjugate(box.rotation) * part.along));
        addBlock(coarse, part.material, box, frameOfBone(rest, part.bone).matrix(), skin);
        shares[part.material] += part.massShare;
    }
    const Volume& whole = proxies.physique.whole.box;
    const Vec3 trunk = glm::min(whole.half * Vec3(0.7, 0.95, 0.7),
                                Vec3(infinity, infinity, whole.half.y > whole.half.z ? 0.55 * whole.half.x : infinity));
    addBlock(distant, static_cast<std::size_t>(std::ranges::max_element(shares) - shares.begin()),
             Volume::box(unitY * whole.center.y, 2.0 * trunk), Mat4(1), {});
    proxies.coarse = finished(std::move(coarse));
    proxies.distant = finished(std::move(distant));
    return proxies;
}

} // namespace hitmark
