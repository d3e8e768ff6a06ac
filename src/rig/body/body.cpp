#include "rig/body/body.h"

#include <fmt/format.h>

namespace hitmark {

std::string fingerPart(std::size_t finger, std::size_t joint, std::size_t side) {
    return fmt::format("{}{}{}", fingerNames[finger], joint + 1, sideSuffixes[side]);
}

Body::Body(const BodyParts& parts) {
    const auto find = [&](const std::string& name) {
        const auto found = parts.find(name);
        return found == parts.end() ? noBone : found->second;
    };
    hips = find("hips");
    pelvis = find("pelvis");
    spine = find("spine");
    chest = find("chest");
    neck = find("neck");
    head = find("head");
    for (std::size_t side = 0; side < sides.size(); ++side) {
        const auto own = [&](const std::string& name) { return find(name + sideSuffixes[side]); };
        sides[side] = {own("shoulder"), own("upper_arm"), own("forearm"), own("hand"),
                       own("thigh"),    own("shin"),      own("foot"),    own("toe")};
        for (std::size_t finger = 0; finger < fingerNames.size(); ++finger) {
            for (std::size_t joint = 0; joint < jointsInFinger; ++joint) {
                sides[side].fingers[finger][joint] = find(fingerPart(finger, joint, side));
            }
        }
    }
}

BoneIndex Body::trunkTop() const {
    for (const BoneIndex bone : {neck, head, chest, spine}) {
        if (bone != noBone) {
            return bone;
        }
    }
    return hips;
}

Vec3 Body::center(const Posture& posture) const {
    return (posture.position(sides[0].thigh) + posture.position(sides[1].thigh)) / 2.0;
}

Vec3 Body::betweenFeet(const Posture& posture) const {
    return (posture.position(sides[0].foot) + posture.position(sides[1].foot)) / 2.0;
}

Vec3 Body::trunk(const Posture& posture) const {
    if (trunkTop() == hips) {
        return center(posture) - betweenFeet(posture);
    }
    return posture.position(trunkTop()) - center(posture);
}

Vec3 Body::hipLine(const Posture& posture) const {
    return lineBetween(posture, sides[1].thigh, sides[0].thigh);
}

Vec3 Body::shoulderLine(const Posture& posture) const {
    return hasArms() ? lineBetween(posture, sides[1].upperArm, sides[0].upperArm) : hipLine(posture);
}

double Body::legLength(const Posture& posture) const {
    double sum = 0;
    for (const Side& side : sides) {
        sum += glm::length(lineBetween(posture, side.thigh, side.shin)) +
               glm::length(lineBetween(posture, side.shin, side.foot));
    }
    return sum / 2;
}

bool Body::isStretched(const Posture& posture, double tolerance) const {
    return std::ranges::all_of(sides, [&](const Side& side) {
        return angleBetween(lineBetween(posture, side.foot, side.thigh), trunk(posture)) < tolerance;
    });
}

std::vector<Posture> sampleMotion(const Skeleton& skeleton, const Animation& animation, std::size_t count,
                                  double from) {
    const double length = std::max(animation.duration - from, 0.0);
    const double frames = std::max(std::round(length * animation.frameRate), 1.0);
    const auto taken = static_cast<std::size_t>(std::min(static_cast<double>(count), frames));
    std::vector<Posture> postures;
    postures.reserve(taken);
    for (std::size_t i = 0; i < taken; ++i) {
        const double frame =
            1 + (frames - 1) * static_cast<double>(i) / static_cast<double>(std::max<std::size_t>(taken - 1, 1));
        postures.emplace_back(skeleton, animation.poseAt(skeleton, from + length * frame / frames));
    }
    return postures;
}

std::vector<Posture> sampleMotion(const Model& model, std::size_t count) {
    std::vector<Posture> postures;
    const std::size_t step = model.animations.size() / count + 1;
    for (std::size_t i = 0; i < model.animations.size(); i += step) {
        std::ranges::move(sampleMotion(model.skeleton, model.animations[i], count / model.animations.size() + 1),
                          std::back_inserter(postures));
    }
    return postures;
}

bool hasFlesh(const Model& model) {
    // A file of clips may show no more than a prop or a marker.
    constexpr std::size_t fewestBones = 6;
    std::vector<bool> moves(model.skeleton.size());
    for (const Mesh& mesh : model.meshes) {
        for (const Vertex& vertex : mesh.vertices) {
            if (!vertex.skin.empty()) {
                moves[vertex.skin.bones[0]] = true;
            }
        }
    }
    return !model.isStickFigure && static_cast<std::size_t>(std::ranges::count(moves, true)) >= fewestBones;
}

} // namespace hitmark
