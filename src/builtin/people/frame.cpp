#include "builtin/people/frame.h"

#include "base/contract.h"

#include <numeric>
#include <utility>

namespace hitmark {

namespace {

// The heights of the mannequin's hip joints and chin.
constexpr double modelHip = 0.92;
constexpr double modelChin = 1.52;

std::string suffixOf(double side) {
    return side < 0 ? "_r" : "_l";
}

} // namespace

Vec3 FingerShape::jointAt(std::size_t joint) const {
    return knuckle + glm::normalize(direction) * std::accumulate(lengths.begin(), lengths.begin() + joint, 0.0);
}

std::span<const FingerShape> fingerShapes() {
    static const std::array<FingerShape, 5> fingers{{
        {"thumb", {-0.004, -0.018, 0.016}, {-0.25, -0.78, 0.58}, {0.042, 0.03, 0.027}, 0.0125},
        {"index", {0, -0.088, 0.03}, {0, -1, 0.04}, {0.036, 0.023, 0.021}, 0.0104},
        {"middle", {0.001, -0.091, 0.01}, {0, -1, 0}, {0.039, 0.025, 0.022}, 0.0106},
        {"ring", {0, -0.089, -0.01}, {0, -1, -0.03}, {0.036, 0.023, 0.021}, 0.0102},
        {"little", {-0.001, -0.083, -0.029}, {0, -1, -0.08}, {0.029, 0.019, 0.019}, 0.0092},
    }};
    return fingers;
}

PersonFrame::PersonFrame(const Person& who) : person(who) {
    const bool isChild = who.kind == PersonKind::Child;
    youth = saturate((1.65 - who.height) / 0.65 + (isChild ? 0.2 : 0));
    feminine = isChild ? 0.5 : static_cast<double>(who.kind == PersonKind::Woman);
    // A head grows far more slowly than its body, and the legs grow last.
    headSize = std::min(0.262 * std::pow(who.height / 1.78, isChild ? 0.28 : 0.4), 0.3 * who.height);
    const double size = (who.height - headSize) / modelChin;
    legScale = size * (1 - 0.06 * youth + 0.015 * feminine);
    armScale = size * (1 - 0.04 * youth - 0.02 * feminine);
    girth = size * std::min(std::pow(size, -0.17), 1.2);

    addBone("hips", "", 1, fitted({0, 0.96, 0}));
    addBone("spine", "hips", 1, fitted({0, 1.06, 0}));
    addBone("chest", "spine", 1, fitted({0, 1.23, 0}));
    addBone("neck", "chest", 1, fitted({0, 1.47, -0.015}));
    addBone("head", "neck", 1, head().apply({0, 0.2, -0.06}));
    for (const double side : {1, -1}) {
        addArm(side);
        const double apart = girth * (0.082 + 0.016 * who.build);
        std::string parent = "hips";
        for (const auto& [name, height, ahead] :
             {std::tuple("thigh", modelHip, 0.0), {"shin", 0.5, 0.012}, {"foot", 0.08, -0.01}, {"toe", 0.025, 0.13}}) {
            addBone(name + suffixOf(side), std::exchange(parent, name), side,
                    {apart, height * legScale, ahead * legScale});
        }
    }
    if (!who.isSimple) {
        addBone("jaw", "head", 1, head().apply({0, 0.23, -0.03}));
        for (const double side : {1, -1}) {
            addBone("eye" + suffixOf(side), "head", side, head().apply(eyeCenter));
            addFingers(side);
        }
    }
    skeleton.bones[skeleton.find("head")].tip = unitY * 0.8 * headSize;

    Pose bound = skeleton.restPose();
    for (const double side : {1, -1}) {
        skeleton.bones[boneOn(side, "hand")].tip = unitY * -0.13 * handScale();
        skeleton.bones[boneOn(side, "toe")].tip = unitZ * 0.07 * legScale;
        bound[boneOn(side, "upper_arm")].rotation = glm::angleAxis(side * bindSpread, unitZ);
    }
    const std::vector<Mat4> matrices = skeleton.modelMatrices(bound);
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        skeleton.bones[bone].inverseBind = glm::inverse(matrices[bone]);
        skeleton.bodyParts[skeleton[bone].name] = bone;
    }
    skeleton.isHumanoid = true;
}

void PersonFrame::addArm(double side) {
    const double shoulders = girth * (glm::mix(0.186, 0.156, feminine) + 0.03 * (person.build - 0.5));
    // The hands hang clear of the hips.
    const double spread = girth * (0.05 + 0.035 * feminine + 0.05 * (person.build - 0.5));
    const Vec3 shoulder(shoulders, fitted({0, 1.405, 0}).y, -0.01 * girth);
    addBone("shoulder" + suffixOf(side), "chest", side, fitted({0.035, 1.43, -0.005}));
    addBone("upper_arm" + suffixOf(side), "shoulder", side, shoulder);
    addBone("forearm" + suffixOf(side), "upper_arm", side,
            shoulder + unitX * 0.6 * spread + Vec3(0, -0.285, -0.015) * armScale);
    addBone("hand" + suffixOf(side), "forearm", side, shoulder + unitX * spread + Vec3(0, -0.54, 0.005) * armScale);
}

void PersonFrame::addFingers(double side) {
    for (const FingerShape& finger : fingerShapes()) {
        std::string parent = "hand";
        for (std::size_t i = 0; i < finger.lengths.size(); ++i) {
            const std::string name = finger.name + std::to_string(i + 1);
            addBone(name + suffixOf(side), std::exchange(parent, name), side,
                    joint("hand") + finger.jointAt(i) * handScale());
        }
        skeleton.bones.back().tip = (finger.jointAt(3) - finger.jointAt(2)) * handScale() * Vec3(side, 1, 1);
    }
}

void PersonFrame::addBone(const std::string& name, const std::string& parent, double side, const Vec3& place) {
    const BoneIndex above = parent.empty() ? noBone : boneOn(side, parent);
    m_joints.push_back(place * Vec3(side, 1, 1));
    skeleton.add({name, above, {m_joints.back() - (above == noBone ? Vec3(0) : m_joints[above])}});
}

BoneIndex PersonFrame::boneOn(double side, const std::string& name) const {
    const BoneIndex sided = skeleton.find(name + suffixOf(side));
    const BoneIndex bone = sided != noBone ? sided : skeleton.find(name);
    HITMARK_ASSERT(bone != noBone);
    return bone;
}

Vec3 PersonFrame::fitted(const Vec3& point) const {
    const double up = (point.y - modelHip) / (modelChin - modelHip);
    const double height = up < 0 ? point.y * legScale : glm::mix(modelHip * legScale, person.height - headSize, up);
    return {point.x * girth, height, point.z * girth};
}

Transform PersonFrame::head() const {
    return {{0, person.height - headSize, 0.012 * girth}, noRotation, Vec3(headSize)};
}

Vec3 PersonFrame::joint(const std::string& name) const {
    return m_joints[boneOn(1, name)];
}

Transform PersonFrame::raisedArm() const {
    const Quat turn = glm::angleAxis(bindSpread, unitZ);
    return {joint("upper_arm") - turn * joint("upper_arm"), turn};
}

Influences PersonFrame::on(double side, std::initializer_list<std::pair<std::string, double>> bones) const {
    Influences skin;
    for (const auto& [name, weight] : bones) {
        if (weight > 0) {
            skin.add(boneOn(side, name), weight);
        }
    }
    skin.normalize();
    return skin;
}

} // namespace hitmark
