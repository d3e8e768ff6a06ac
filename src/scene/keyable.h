#pragma once

#include "scene/element.h"

#include <array>

namespace hitmark {

/// The properties that keys can animate. A single number is carried as the x of a vector.
enum class Keyable { Position, Rotation, Scale, Shape, Weight, Frequency, Phase, Offset, Base, Tip, Mix, Lens };

inline constexpr std::array transformKeyables{Keyable::Position, Keyable::Rotation, Keyable::Scale};
inline constexpr std::array allKeyables{Keyable::Position, Keyable::Rotation,  Keyable::Scale, Keyable::Shape,
                                        Keyable::Weight,   Keyable::Frequency, Keyable::Phase, Keyable::Offset,
                                        Keyable::Base,     Keyable::Tip,       Keyable::Mix,   Keyable::Lens};

/// The attributes by which a key holds one property.
struct KeyableInfo {
    Kind owner;
    const PropertyInfo& value;
    const PropertyInfo& in;
    const PropertyInfo& out;

    int width() const { return value.type == ValueType::Number ? 1 : 3; }
};

const KeyableInfo& infoOf(Keyable keyable);

/// One animated property of an actor or a tentacle, or of an actor's bone or morph target.
struct TrackId {
    Uid owner = 0;
    std::string part;
    Keyable keyable = Keyable::Position;

    auto operator<=>(const TrackId&) const = default;
};

Result<Vec3> parseComponents(const PropertyInfo& property, std::string_view text);
std::string formatComponents(const PropertyInfo& property, const Vec3& value);
/// Nothing where the attribute is not written, or is written wrongly.
std::optional<Vec3> componentsOf(const Element& element, const PropertyInfo& property);
/// What the owner's own attribute says, or else the default.
Vec3 unkeyedValue(const Element& owner, Keyable keyable);

bool keyHolds(const Element& key, Keyable keyable);
/// The bone or morph target, if any.
std::string partKeyedBy(const Element& key, Keyable keyable);

} // namespace hitmark
