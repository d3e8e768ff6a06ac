#include "stage/features/keys/keyable.h"

#include "base/contract.h"
#include "base/rotation.h"
#include "base/text.h"
#include "stage/features/registry.h"

namespace hitmark {

namespace {

struct KeyableTable {
    std::vector<Keyable> keyables;
    std::vector<Kind> owners;
};

const KeyableTable& keyableTable() {
    static const KeyableTable table = [] {
        KeyableTable found;
        for (const Kind kind : allKinds()) {
            for (const PropertyInfo* property : kind->attributes) {
                if (property->keyable && std::ranges::count(found.keyables, Keyable(*property)) == 0) {
                    found.keyables.emplace_back(*property);
                    // One that only a key has, such as a morph's weight, animates a part of an actor.
                    found.owners.push_back(kind == kinds::key ? Kind(kinds::actor) : kind);
                }
            }
        }
        return found;
    }();
    return table;
}

std::vector<const PropertyInfo*> handlesOfKeyables(const std::string& suffix, const PropertyInfo& ofNumber) {
    std::vector<const PropertyInfo*> handles;
    for (const Keyable keyable : allKeyables()) {
        handles.push_back(keyable.width() == 1 ? &ofNumber : kinds::key.property(std::string(keyable->name) + suffix));
    }
    return handles;
}

} // namespace

std::span<const Keyable> allKeyables() {
    return keyableTable().keyables;
}

std::size_t Keyable::rank() const {
    HITMARK_ASSERT(m_property->keyable);
    return static_cast<std::size_t>(std::ranges::find(allKeyables(), *this) - allKeyables().begin());
}

int Keyable::width() const {
    const ValueType type = m_property->type;
    return type == ValueType::Number || type == ValueType::Choice || type == ValueType::Focus ? 1 : 3;
}

Kind Keyable::owner() const {
    return keyableTable().owners.at(rank());
}

const PropertyInfo& Keyable::handleIn() const {
    static const std::vector<const PropertyInfo*> handles = handlesOfKeyables("-in", prop::numberIn);
    return required(handles.at(rank()));
}

const PropertyInfo& Keyable::handleOut() const {
    static const std::vector<const PropertyInfo*> handles = handlesOfKeyables("-out", prop::numberOut);
    return required(handles.at(rank()));
}

Result<Vec3> parseComponents(const PropertyInfo& property, std::string_view text) {
    if (property.type == ValueType::Choice) {
        const std::vector<std::string_view> choices = split(property.choices, " ");
        return parseValue<std::string>(property, text).map([&](const std::string& choice) {
            return unitX * static_cast<double>(std::ranges::find(choices, choice) - choices.begin());
        });
    }
    if (property.type == ValueType::Focus) {
        return parseValue<Target>(property, text).map([](const Target& focus) {
            return unitX * focus.distance.value_or(0);
        });
    }
    if (property.type != ValueType::Number) {
        return parseValue<Vec3>(property, text);
    }
    const Result<double> number = parseValue<double>(property, text);
    return number ? Result<Vec3>(unitX * *number) : Refusal{number.error()};
}

std::string formatComponents(const PropertyInfo& property, const Vec3& value) {
    if (property.type == ValueType::Choice) {
        const std::vector<std::string_view> choices = split(property.choices, " ");
        return std::string(choices[static_cast<std::size_t>(
            std::clamp(std::round(value.x), 0.0, static_cast<double>(choices.size() - 1)))]);
    }
    const bool isSingle = property.type == ValueType::Number || property.type == ValueType::Focus;
    return isSingle ? formatValue(std::clamp(value.x, property.min, property.max)) : formatValue(value);
}

std::optional<Vec3> componentsOf(const Element& element, const PropertyInfo& property) {
    const std::string* text = element.text(property.name);
    return text ? toOptional(parseComponents(property, *text)) : std::nullopt;
}

Vec3 unkeyedValue(const Element& owner, Keyable keyable) {
    const PropertyInfo& property = *keyable;
    const std::optional<Quat> quaternion = keyable == prop::euler ? owner.get(prop::rotation) : std::nullopt;
    if (quaternion) {
        return toEulerDegrees(*quaternion);
    }
    const Vec3 usual = parseComponents(property, property.fallback).value_or(unitX * property.max);
    return componentsOf(owner, property).value_or(usual);
}

bool keyHolds(const Element& key, Keyable keyable) {
    return componentsOf(key, *keyable) || (keyable == prop::euler && key.get(prop::rotation));
}

std::string partKeyedBy(const Element& key, Keyable keyable) {
    if (keyable == prop::weight) {
        return key.value(prop::morph);
    }
    return keyable.width() == 3 ? key.value(prop::bone) : "";
}

} // namespace hitmark
