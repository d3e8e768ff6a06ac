#include "builtin/builtin_models.h"

#include "base/contract.h"
#include "builtin/battle_models.h"
#include "builtin/furniture.h"
#include "builtin/mannequin.h"
#include "builtin/people/person.h"
#include "builtin/sheets.h"
#include "geometry/shapes.h"

#include <array>

namespace hitmark {

namespace {

Model plainModel(Mesh mesh) {
    Model model;
    model.meshes.push_back(std::move(mesh));
    model.materials.push_back({.name = "plain", .color = {0.72, 0.73, 0.75}, .tint = Material::Tint::Replace});
    model.measure();
    return model;
}

Model boxModel() {
    Mesh mesh;
    appendBox(mesh, Vec3(0), Vec3(1));
    return plainModel(std::move(mesh));
}

Model sphereModel() {
    return plainModel(makeSphere(0.5));
}

Model animatedMannequin() {
    Model model = mannequinBody();
    model.animations = builtinAnimations(model.skeleton);
    return model;
}

template <std::size_t Index>
Model usualPerson() {
    return makePerson(required(Person::named(personNames[Index])));
}

template <SoldierStyle Style>
Model soldierModel() {
    return makeSoldier(Style, required(builtinModel(mannequinName)));
}

template <Model (*Make)()>
ModelPtr builtOnce() {
    static const ModelPtr model = std::make_shared<const Model>(Make());
    return model;
}

struct BuiltinModel {
    std::string_view name;
    ModelPtr (*get)();
};

constexpr auto builtinModels = std::to_array<BuiltinModel>({
    {personNames[0], builtOnce<usualPerson<0>>},
    {personNames[1], builtOnce<usualPerson<1>>},
    {personNames[2], builtOnce<usualPerson<2>>},
    {mannequinName, builtOnce<animatedMannequin>},
    {"box", builtOnce<boxModel>},
    {"sphere", builtOnce<sphereModel>},
    {"boxy_soldier", builtOnce<soldierModel<SoldierStyle::Boxy>>},
    {"round_soldier", builtOnce<soldierModel<SoldierStyle::Round>>},
    {"catapult", builtOnce<makeCatapult>},
    {"boulder", builtOnce<makeBoulder>},
    {"trident", builtOnce<makeTrident>},
});

} // namespace

bool isCharacterModel(std::string_view name) {
    return name == mannequinName || Person::named(name);
}

const Model& standardFigure() {
    static const Model figure = personBody(required(Person::named("man")));
    return figure;
}

std::vector<std::string> builtinModelNames() {
    std::vector<std::string> names(builtinModels.size());
    std::ranges::transform(builtinModels, names.begin(), &BuiltinModel::name);
    for (const Furnishing& each : furnishings()) {
        names.emplace_back(each.name);
    }
    return names;
}

ModelPtr builtinModel(std::string_view name) {
    const auto found = std::ranges::find(builtinModels, name, &BuiltinModel::name);
    if (found != builtinModels.end()) {
        return found->get();
    }
    const Furnishing* furnishing = furnishingNamed(name);
    return furnishing ? std::make_shared<const Model>(furnishing->ofSize(furnishing->size)) : nullptr;
}

} // namespace hitmark
