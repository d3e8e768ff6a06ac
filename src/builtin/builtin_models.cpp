#include "builtin/builtin_models.h"

#include "builtin/battle_models.h"
#include "builtin/mannequin.h"
#include "geometry/shapes.h"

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
    return {
        std::string(mannequinName), "box", "sphere", "boxy_soldier", "round_soldier", "catapult", "boulder", "trident"};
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
    if (name == "boxy_soldier" || name == "round_soldier") {
        const auto build = name == "boxy_soldier" ? SoldierBuild::Boxy : SoldierBuild::Round;
        return std::make_shared<const Model>(makeSoldier(build, *builtinModel(mannequinName)));
    }
    if (name == "catapult") {
        return std::make_shared<const Model>(makeCatapult());
    }
    if (name == "boulder" || name == "trident") {
        return std::make_shared<const Model>(name == "boulder" ? makeBoulder() : makeTrident());
    }
    return nullptr;
}

} // namespace hitmark
