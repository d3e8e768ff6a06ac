/// The built-in man, woman and child, who are made to measure.
#pragma once

#include "rig/skeleton/model.h"

namespace hitmark {

enum class PersonKind { Man, Woman, Child };
inline constexpr std::array<std::string_view, 3> personNames{"man", "woman", "child"};

/// In the order of the attribute's choices.
enum class HairStyle { None, Short, Mop, Curly, Bob, Long, Ponytail, Bun };

struct Person {
    PersonKind kind = PersonKind::Man;
    double height = 1.78;
    double build = 0.5; ///< From 0, which is slight, to 1, which is heavy.
    HairStyle hair = HairStyle::Short;
    // sRGB. The actor's own colour is the top's.
    std::array<double, 3> skin{};
    std::array<double, 3> hairColor{};
    std::array<double, 3> legsColor{};
    bool isSimple = false; ///< For a crowd: few triangles, no fingers, and a face that does not move.

    /// As it is unless told otherwise. Nothing for a name other than `man`, `woman` and `child`.
    static std::optional<Person> named(std::string_view name);

    /// Unless the actor has a colour of its own.
    std::array<double, 3> topColor() const;
    /// A woman's lashes and lips. A child has them with hair that is a bob or longer.
    bool hasFeminineFace() const;

    auto operator<=>(const Person&) const = default;
};

/// With no animations. Its soles are on the ground and its arms at its sides, and no bone is turned at rest.
Model personBody(const Person& person);
/// The same, with the built-in clips made to fit it.
Model makePerson(const Person& person);

} // namespace hitmark
