/// The properties that keys can animate, and how a key holds each. To add one, declare it `keyable` in its feature's
/// `schema.h`: the file, the inspector, the timeline and the curves all work from that.
#pragma once

#include "scene/element.h"
#include "stage/features/keys/schema.h"

#include <array>

namespace hitmark {

/// A property that is declared `keyable`. Its value is a vector; a single number is carried as the x, and so
/// is the number of a choice. A focus that names an actor counts as 0.
class Keyable {
public:
    constexpr Keyable(const PropertyInfo& property) : m_property(&property) {}

    const PropertyInfo& operator*() const { return *m_property; }
    const PropertyInfo* operator->() const { return m_property; }

    int width() const;
    /// The kind of element whose keys may hold it.
    Kind owner() const;
    /// The attributes of its Bézier handles. All single numbers share one pair.
    const PropertyInfo& handleIn() const;
    const PropertyInfo& handleOut() const;

    friend bool operator==(const Keyable&, const Keyable&) = default;
    /// As in `allKeyables`.
    friend std::strong_ordering operator<=>(const Keyable& a, const Keyable& b) { return a.rank() <=> b.rank(); }

private:
    std::size_t rank() const;

    const PropertyInfo* m_property;
};

/// In the order of the features, and then of their attributes.
std::span<const Keyable> allKeyables();
inline constexpr std::array<Keyable, 3> transformKeyables{prop::position, prop::euler, prop::scale};

/// One animated property of an actor or a tentacle, or of an actor's bone or morph target.
struct TrackId {
    Uid owner = 0;
    std::string part;
    Keyable keyable = prop::position;

    auto operator<=>(const TrackId&) const = default;
};

Result<Vec3> parseComponents(const PropertyInfo& property, std::string_view text);
std::string formatComponents(const PropertyInfo& property, const Vec3& value);
/// Nothing where the attribute is not written, or is written wrongly.
std::optional<Vec3> componentsOf(const Element& element, const PropertyInfo& property);
/// What the owner's own attribute says, or else the default. Having none, as an f-stop may, is taken as the most.
Vec3 unkeyedValue(const Element& owner, Keyable keyable);

bool keyHolds(const Element& key, Keyable keyable);
/// The bone or morph target, if any.
std::string partKeyedBy(const Element& key, Keyable keyable);

} // namespace hitmark
