#include "scene/keyable.h"

#include "base/rotation.h"

namespace hitmark {

const KeyableInfo& infoOf(Keyable keyable) {
    using namespace prop;
    static constexpr std::array<KeyableInfo, allKeyables.size()> infos{
        {{Kind::Actor, position, positionIn, positionOut},
         {Kind::Actor, euler, eulerIn, eulerOut},
         {Kind::Actor, scale, scaleIn, scaleOut},
         {Kind::Actor, shape, numberIn, numberOut},
         {Kind::Actor, weight, numberIn, numberOut},
         {Kind::Tentacle, frequency, numberIn, numberOut},
         {Kind::Tentacle, phase, numberIn, numberOut},
         {Kind::Tentacle, phaseOffset, numberIn, numberOut},
         {Kind::Tentacle, base, numberIn, numberOut},
         {Kind::Tentacle, tip, numberIn, numberOut},
         {Kind::Tentacle, mix, numberIn, numberOut},
         {Kind::Camera, lens, numberIn, numberOut}}};
    return infos[static_cast<std::size_t>(keyable)];
}

Result<Vec3> parseComponents(const PropertyInfo& property, std::string_view text) {
    if (property.type != ValueType::Number) {
        return parseValue<Vec3>(property, text);
    }
    const Result<double> number = parseValue<double>(property, text);
    return number ? Result<Vec3>(unitX * *number) : Refusal{number.error()};
}

std::string formatComponents(const PropertyInfo& property, const Vec3& value) {
    return property.type == ValueType::Number ? formatValue(std::clamp(value.x, property.min, property.max))
                                              : formatValue(value);
}

std::optional<Vec3> componentsOf(const Element& element, const PropertyInfo& property) {
    const std::string* text = element.text(property.name);
    return text ? toOptional(parseComponents(property, *text)) : std::nullopt;
}

Vec3 unkeyedValue(const Element& owner, Keyable keyable) {
    const PropertyInfo& property = infoOf(keyable).value;
    const std::optional<Quat> quaternion = keyable == Keyable::Rotation ? owner.get(prop::rotation) : std::nullopt;
    return quaternion ? toEulerDegrees(*quaternion)
                      : componentsOf(owner, property).value_or(*parseComponents(property, property.fallback));
}

bool keyHolds(const Element& key, Keyable keyable) {
    return componentsOf(key, infoOf(keyable).value) || (keyable == Keyable::Rotation && key.get(prop::rotation));
}

std::string partKeyedBy(const Element& key, Keyable keyable) {
    if (keyable == Keyable::Weight) {
        return key.value(prop::morph);
    }
    return infoOf(keyable).width() == 3 ? key.value(prop::bone) : "";
}

} // namespace hitmark
