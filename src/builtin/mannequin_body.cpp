#include "builtin/mannequin.h"
#include "geometry/shapes.h"

namespace hitmark {

namespace {

/// Builds one side of the body, or its middle. Positions are those of the left side, which is +X.
class BodyBuilder {
public:
    BodyBuilder(Model& model, std::string suffix)
        : m_model(model), m_suffix(std::move(suffix)), m_mirror(m_suffix == "_r" ? -1 : 1, 1, 1) {}

    void addTrunk() {
        joint("hips", "", {0, 0.96, 0});
        joint("spine", "hips", {0, 1.06, 0});
        joint("chest", "spine", {0, 1.23, 0});
        joint("neck", "chest", {0, 1.47, -0.01});
        joint("head", "neck", {0, 1.56, 0});
        loft(Paint::Body, unitY, 12, 0.85,
             {{{0, 0.83, 0}, 0, 0, on("hips")},
              {{0, 0.87, -0.005}, 0.125, 0.085, on("hips")},
              {{0, 0.96, -0.008}, 0.158, 0.108, on("hips")},
              {{0, 1.08, 0}, 0.132, 0.092, on("hips", "spine", 0.7)},
              {{0, 1.21, 0.004}, 0.150, 0.105, on("spine", "chest", 0.5)},
              {{0, 1.34, 0.008}, 0.172, 0.118, on("chest")},
              {{0, 1.435, -0.005}, 0.165, 0.085, on("chest")},
              {{0, 1.485, -0.012}, 0.065, 0.055, on("chest")},
              {{0, 1.49, -0.012}, 0, 0, on("chest")}});
        loft(Paint::Dark, unitY, 8, 1,
             {{{0, 1.46, -0.012}, 0.048, 0.05, on("chest", "neck", 0.5)},
              {{0, 1.58, -0.005}, 0.043, 0.046, on("head")}});
        loft(Paint::Light, unitY, 12, 1,
             {{{0, 1.515, 0.04}, 0, 0, on("head")},
              {{0, 1.53, 0.033}, 0.046, 0.056, on("head")},
              {{0, 1.58, 0.015}, 0.072, 0.088, on("head")},
              {{0, 1.645, 0.006}, 0.083, 0.102, on("head")},
              {{0, 1.70, 0.003}, 0.074, 0.091, on("head")},
              {{0, 1.738, 0}, 0.043, 0.054, on("head")},
              {{0, 1.75, 0}, 0, 0, on("head")}});
        // A visor and a badge show which way the head and the chest face.
        loft(Paint::Dark, unitY, 10, 0.8,
             {{{0, 1.618, 0.05}, 0, 0, on("head")},
              {{0, 1.625, 0.05}, 0.072, 0.062, on("head")},
              {{0, 1.667, 0.048}, 0.074, 0.063, on("head")},
              {{0, 1.674, 0.048}, 0, 0, on("head")}});
        loft(Paint::Light, unitZ, 4, 1,
             {{{0, 1.325, 0.115}, 0.06, 0.07, on("chest")}, {{0, 1.33, 0.138}, 0, 0, on("chest")}});
    }

    void addArm() {
        joint("shoulder", "chest", {0.04, 1.43, -0.005});
        joint("upper_arm", "shoulder", {0.19, 1.415, -0.005});
        joint("forearm", "upper_arm", {0.225, 1.125, -0.02});
        joint("hand", "forearm", {0.25, 0.865, 0});
        loft(Paint::Body, unitY, 8, 1,
             {{{0.25, 0.86, 0}, 0, 0, on("forearm")},
              {{0.25, 0.875, 0}, 0.026, 0.03, on("forearm")},
              {{0.232, 1.06, -0.014}, 0.041, 0.044, on("forearm")},
              {{0.225, 1.125, -0.02}, 0.038, 0.042, on("upper_arm", "forearm", 0.5)},
              {{0.217, 1.19, -0.016}, 0.042, 0.047, on("upper_arm")},
              {{0.198, 1.385, -0.005}, 0.054, 0.059, on("upper_arm")},
              {{0.185, 1.445, -0.005}, 0.043, 0.048, on("shoulder", "upper_arm", 0.7)},
              {{0.17, 1.465, -0.005}, 0, 0, on("shoulder", "upper_arm", 0.5)}});
        loft(Paint::Light, unitY, 6, 0.8,
             {{{0.235, 0.728, 0.005}, 0, 0, on("hand")},
              {{0.241, 0.745, 0.005}, 0.021, 0.034, on("hand")},
              {{0.254, 0.805, 0.004}, 0.026, 0.044, on("hand")},
              {{0.25, 0.875, 0}, 0.021, 0.025, on("hand")}});
        loft(Paint::Light, glm::normalize(Vec3(0, 1, -0.7)), 4, 1,
             {{{0.232, 0.775, 0.062}, 0, 0, on("hand")},
              {{0.236, 0.79, 0.055}, 0.012, 0.012, on("hand")},
              {{0.247, 0.84, 0.018}, 0.017, 0.018, on("hand")}});
    }

    void addLeg() {
        joint("thigh", "hips", {0.09, 0.92, 0});
        joint("shin", "thigh", {0.09, 0.50, 0.012});
        joint("foot", "shin", {0.09, 0.08, -0.01});
        joint("toe", "foot", {0.09, 0.025, 0.13});
        loft(Paint::Body, unitY, 8, 1,
             {{{0.09, 0.075, -0.01}, 0.033, 0.037, on("shin", "foot", 0.5)},
              {{0.09, 0.16, -0.008}, 0.036, 0.04, on("shin")},
              {{0.09, 0.39, -0.004}, 0.056, 0.063, on("shin")},
              {{0.09, 0.50, 0.012}, 0.052, 0.057, on("thigh", "shin", 0.5)},
              {{0.09, 0.59, 0.012}, 0.061, 0.067, on("thigh")},
              {{0.088, 0.82, 0.002}, 0.083, 0.092, on("thigh")},
              {{0.082, 0.93, -0.004}, 0.079, 0.092, on("hips", "thigh", 0.6)},
              {{0.075, 0.99, -0.004}, 0, 0, on("hips")}});
        // Each ring's centre is as high as it is deep, which puts the sole on the ground.
        loft(Paint::Dark, unitZ, 8, 0.6,
             {{{0.09, 0.03, -0.075}, 0, 0, on("foot")},
              {{0.09, 0.04, -0.062}, 0.034, 0.04, on("foot")},
              {{0.09, 0.052, 0.02}, 0.043, 0.052, on("foot")},
              {{0.09, 0.027, 0.13}, 0.05, 0.027, on("foot", "toe", 0.5)},
              {{0.09, 0.018, 0.19}, 0.038, 0.018, on("toe")},
              {{0.09, 0.014, 0.205}, 0, 0, on("toe")}});
    }

private:
    enum class Paint { Body, Dark, Light };

    /// This side's bone of that name, or else the middle's. `noBone` for an empty name.
    BoneIndex bone(const std::string& name) const {
        const BoneIndex sided = m_model.skeleton.find(name + m_suffix);
        return sided != noBone ? sided : m_model.skeleton.find(name);
    }

    /// `position` is in the model's space.
    void joint(const std::string& name, const std::string& parentName, const Vec3& position) {
        Skeleton& skeleton = m_model.skeleton;
        const BoneIndex parent = bone(parentName);
        const Vec3 origin = parent == noBone ? Vec3(0) : Posture(skeleton, skeleton.restPose()).position(parent);
        skeleton.add({name + m_suffix, parent, {position * m_mirror - origin}});
    }

    /// The skin weights of a ring that follows one bone, or two.
    Influences on(const std::string& first, const std::string& second = "", double shareOfSecond = 0) const {
        Influences skin;
        skin.add(bone(first), 1 - shareOfSecond);
        skin.add(bone(second), shareOfSecond);
        skin.normalize();
        return skin;
    }

    void loft(Paint paint, const Vec3& axis, std::size_t sides, double roundness, std::vector<Ring> rings) {
        for (Ring& ring : rings) {
            ring.center *= m_mirror;
        }
        appendLoft(m_model.meshes[static_cast<std::size_t>(paint)], rings, axis, sides, roundness);
    }

    Model& m_model;
    std::string m_suffix;
    Vec3 m_mirror;
};

} // namespace

Model mannequinBody() {
    Model model;
    model.materials = {
        {.name = "suit", .color = {0.36, 0.58, 0.86}, .roughness = 0.55, .tint = Material::Tint::Replace},
        {.name = "trim", .color = {0.15, 0.16, 0.19}, .roughness = 0.35, .tint = Material::Tint::Ignore},
        {.name = "shell", .color = {0.9, 0.88, 0.84}, .roughness = 0.5, .tint = Material::Tint::Ignore}};
    model.meshes = {{.material = 0}, {.material = 1}, {.material = 2}};
    BodyBuilder(model, "").addTrunk();
    for (const char* side : {"_l", "_r"}) {
        BodyBuilder builder(model, side);
        builder.addArm();
        builder.addLeg();
    }
    std::ranges::for_each(model.meshes, completeNormals);
    for (const auto& [name, tip] : {std::pair("head", unitY * 0.19),
                                    {"hand_l", unitY * -0.13},
                                    {"hand_r", unitY * -0.13},
                                    {"toe_l", unitZ * 0.07},
                                    {"toe_r", unitZ * 0.07}}) {
        model.skeleton.bones[model.skeleton.find(name)].tip = tip;
    }
    model.skeleton.bindAtRest();
    for (BoneIndex bone = 0; bone < model.skeleton.size(); ++bone) {
        model.skeleton.bodyParts[model.skeleton[bone].name] = bone;
    }
    model.skeleton.isHumanoid = true;
    model.measure();
    return model;
}

} // namespace hitmark
