#include "rig/builtin_models.h"

#include "geometry/shapes.h"
#include "rig/mannequin.h"

namespace hitmark {

namespace {

ModelPtr plainModel(Mesh mesh) {
    Model model;
    model.meshes.push_back(std::move(mesh));
    model.materials.push_back({.name = "plain", .color = {0.72, 0.73, 0.75}, .tint = Material::Tint::Replace});
    model.measure();
    return std::make_shared<const Model>(std::move(model));
}

Mesh unitBox() {
    Mesh mesh;
    appendBox(mesh, Vec3(0), Vec3(1));
    return mesh;
}

ModelPtr animatedMannequin() {
    Model model = mannequinBody();
    model.animations = mannequinAnimations(model.skeleton);
    return std::make_shared<const Model>(std::move(model));
}

} // namespace

std::vector<std::string> builtinModelNames() {
    return {std::string(mannequinName), "box", "sphere"};
}

ModelPtr builtinModel(std::string_view name) {
    if (name == mannequinName) {
        static const ModelPtr mannequin = animatedMannequin();
        return mannequin;
    }
    if (name == "box") {
        static const ModelPtr box = plainModel(unitBox());
        return box;
    }
    if (name == "sphere") {
        static const ModelPtr sphere = plainModel(makeSphere(0.5));
        return sphere;
    }
    return nullptr;
}

} // namespace hitmark
