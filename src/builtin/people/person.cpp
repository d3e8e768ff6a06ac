#include "builtin/people/person.h"

#include "builtin/people/face_shapes.h"
#include "builtin/people/frame.h"
#include "builtin/sheets.h"

namespace hitmark {

namespace {

Vec3 colorOf(const std::array<double, 3>& channels) {
    return {channels[0], channels[1], channels[2]};
}

std::array<double, 3> channelsOf(unsigned hex) {
    return {(hex >> 16U) / 255.0, (hex >> 8U & 255U) / 255.0, (hex & 255U) / 255.0};
}

std::vector<Material> materialsOf(const Person& person) {
    const Vec3 skin = colorOf(person.skin);
    const Vec3 hair = colorOf(person.hairColor);
    std::vector<Material> materials(PersonMeshCount);
    const auto paint = [&](PersonMesh mesh, const char* name, const Vec3& color, double roughness = 0.85) {
        materials[mesh] = {.name = name, .color = color, .roughness = roughness, .tint = Material::Tint::Ignore};
    };
    paint(Skin, "skin", skin);
    paint(Top, "top", colorOf(person.topColor()), 0.95);
    materials[Top].tint = Material::Tint::Replace;
    paint(Legs, "legs", colorOf(person.legsColor), 0.95);
    paint(Shoes, "shoes", glm::mix(Vec3(0.27, 0.19, 0.15), colorOf(person.legsColor), 0.15), 0.6);
    paint(Soles, "soles", {0.86, 0.84, 0.8});
    paint(Hair, "hair", hair, 0.65);
    paint(EyeWhite, "eye_white", Vec3(0.97));
    // Even in shadow, eyes are the brightest part of a face.
    materials[EyeWhite].emission = Vec3(0.16);
    paint(Iris, "iris", glm::mix(Vec3(0.33, 0.2, 0.12), Vec3(0.25, 0.47, 0.55), easeInOut(3 * hair.g - 0.9)));
    paint(Pupil, "pupil", Vec3(0.05));
    paint(Face, "face", skin);
    paint(Lashes, "lashes", {0.11, 0.07, 0.06});
    paint(Brows, "brows", glm::min(hair * 0.75, skin * 0.55));
    const double rosiness = person.hasFeminineFace() ? (person.kind == PersonKind::Child ? 0.5 : 1) : 0;
    paint(Lips, "lips", skin * glm::mix(Vec3(0.93, 0.79, 0.8), Vec3(0.92, 0.62, 0.65), rosiness), 0.7);
    paint(Mouth, "mouth", skin * Vec3(0.3, 0.14, 0.16));
    paint(Teeth, "teeth", Vec3(0.96, 0.95, 0.92));
    materials[Teeth].emission = Vec3(0.1);
    paint(Tongue, "tongue", {0.76, 0.36, 0.36});
    return materials;
}

} // namespace

std::optional<Person> Person::named(std::string_view name) {
    if (name == "man") {
        return Person{PersonKind::Man,     1.78, 0.5, HairStyle::Short, channelsOf(0xe0ac88), channelsOf(0x4a3222),
                      channelsOf(0x3b4252)};
    }
    if (name == "woman") {
        return Person{PersonKind::Woman,   1.66, 0.5, HairStyle::Bob, channelsOf(0xeebd9c), channelsOf(0x6b3a22),
                      channelsOf(0x35485e)};
    }
    if (name == "child") {
        return Person{PersonKind::Child,   1.2, 0.5, HairStyle::Mop, channelsOf(0xc68c62), channelsOf(0x2b1e18),
                      channelsOf(0x4d6b4a)};
    }
    return std::nullopt;
}

std::array<double, 3> Person::topColor() const {
    return channelsOf(std::array{0x4a7fb5U, 0xc85a4aU, 0xe8b53cU}[static_cast<std::size_t>(kind)]);
}

bool Person::hasFeminineFace() const {
    return kind == PersonKind::Woman || (kind == PersonKind::Child && hair >= HairStyle::Bob);
}

Model personBody(const Person& person) {
    const PersonFrame frame(person);
    Model model{
        .meshes = std::vector<Mesh>(PersonMeshCount), .materials = materialsOf(person), .skeleton = frame.skeleton};
    addBodySkin(frame, model.meshes);
    addHandsAndShoes(frame, model.meshes);
    addHead(frame, model.meshes);
    addHair(frame, model.meshes[Hair]);
    for (std::size_t mesh = 0; mesh < model.meshes.size(); ++mesh) {
        model.meshes[mesh].material = mesh;
    }
    std::erase_if(model.meshes, [](const Mesh& mesh) { return mesh.indices.empty(); });
    for (const FaceMorph& morph : std::span(faceMorphs).first(person.isSimple ? 0 : faceMorphs.size())) {
        model.morphNames.emplace_back(morph.name);
    }
    model.measure();
    return model;
}

Model makePerson(const Person& person) {
    Model model = personBody(person);
    model.animations = builtinAnimations(model.skeleton);
    return model;
}

} // namespace hitmark
