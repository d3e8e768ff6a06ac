#include "edit/casting_edits.h"

#include "base/numbers.h"
#include "builtin/people/person.h"
#include "edit/element_edits.h"
#include "stage/features/actor/schema.h"
#include "stage/features/keys/keys.h"
#include "stage/features/model/schema.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// As attributes are written. What is empty is left as the model has it.
struct Casting {
    std::string_view model;
    std::string_view hair;
    std::string_view hairColor;
    std::string_view skin;
    std::string_view legsColor;
    std::string_view height;
    std::string_view build;
};

constexpr auto castings = std::to_array<Casting>({
    {"woman"},
    {"man"},
    {"woman", "ponytail", "#1d1a1c", "#f1cfae", "#2c2a38", "1.6", "0.3"},
    {"man", "curly", "#201613", "#7a4b31", "#8a7b62", "1.86", "0.8"},
    {"child"},
    {"man", "none", "", "#c68c62", "#5a4038", "1.7", "0.95"},
    {"woman", "long", "#c9772f", "#f5d0b5", "#4d6b4a", "1.74", "0.4"},
    {"man", "mop", "#d8b25c", "#f0c3a2", "#7a3030", "1.82", "0.15"},
    {"woman", "bun", "#c9c7c4", "#8d5a3b", "#56657a", "1.58", "0.8"},
    {"child", "bob", "#8a5a2b", "#f0c3a2", "#3d5a80", "1.35", "0.35"},
});

/// As it is written, or else the usual one of a built-in person.
std::string hairOf(std::string_view model, std::string_view written) {
    const std::optional<Person> usual = Person::named(model);
    return written.empty() && usual ? formatComponents(prop::hair, unitX * static_cast<double>(usual->hair))
                                    : std::string(written);
}

/// A model of the scene's own may have taken the name.
std::optional<Person> builtinPersonIn(const Scene& scene, const std::string& model) {
    const bool isTaken =
        std::ranges::any_of(scene.all(kinds::model), [&](const Element* each) { return each->id() == model; });
    return isTaken ? std::nullopt : Person::named(model);
}

/// The attributes that would make anyone look as this person does.
std::array<std::pair<std::string_view, std::string>, 5> looksOf(const Person& person) {
    const auto hexOf = [](const std::array<double, 3>& color) {
        return fmt::format("#{:02x}{:02x}{:02x}", std::lround(255 * color[0]), std::lround(255 * color[1]),
                           std::lround(255 * color[2]));
    };
    return {{{prop::color.name, hexOf(person.topColor())},
             {prop::skin.name, hexOf(person.skin)},
             {prop::hair.name, formatComponents(prop::hair, unitX * static_cast<double>(person.hair))},
             {prop::hairColor.name, hexOf(person.hairColor)},
             {prop::legsColor.name, hexOf(person.legsColor)}}};
}

void keepLooks(Element& actor, const Person& before, const Person& after) {
    const auto usual = looksOf(after);
    for (std::size_t i = 0; const auto& [name, text] : looksOf(before)) {
        const std::string& needless = usual[i++].second;
        if (!actor.text(name)) {
            actor.setText(name, text);
        }
        // So that a part which is cast back is written as it was.
        if (*actor.text(name) == needless) {
            actor.unset(name);
        }
    }
    const std::optional<double> height = actor.get(prop::stature);
    if (height && (before.kind == PersonKind::Child) != (after.kind == PersonKind::Child)) {
        actor.set(prop::stature,
                  std::clamp(roundTo(*height * after.height / before.height, 2), prop::stature.min, prop::stature.max));
    }
}

} // namespace

Edit addCharacter(const Snapshot& from, const Vec3& position) {
    const std::vector<const Element*> actors = from.scene.all(kinds::actor);
    const Casting casting = std::ranges::min(castings, {}, [&](const Casting& each) {
        return std::ranges::count_if(actors, [&](const Element* actor) {
            return actor->value(prop::model) == each.model &&
                   hairOf(each.model, actor->value(prop::hair)) == hairOf(each.model, each.hair);
        });
    });
    Edit edit = addActor(from, std::string(casting.model), position);
    edit.scene = edit.scene.update(edit.made, [&](Element& actor) {
        for (const auto& [name, text] : {std::pair(prop::stature.name, casting.height),
                                         {prop::build.name, casting.build},
                                         {prop::skin.name, casting.skin},
                                         {prop::hair.name, casting.hair},
                                         {prop::hairColor.name, casting.hairColor},
                                         {prop::legsColor.name, casting.legsColor}}) {
            if (!text.empty()) {
                actor.setText(name, std::string(text));
            }
        }
    });
    return edit;
}

Scene recast(const Scene& scene, Uid actor, const std::string& model) {
    return scene.update(actor, [&](Element& element) {
        const std::optional<Person> before = builtinPersonIn(scene, element.value(prop::model));
        const std::optional<Person> after = builtinPersonIn(scene, model);
        element.set(prop::model, model);
        if (element.kind == kinds::actor && before && after && before->kind != after->kind) {
            keepLooks(element, *before, *after);
        }
    });
}

} // namespace hitmark
