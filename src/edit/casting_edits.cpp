#include "edit/casting_edits.h"

#include "builtin/people/person.h"
#include "edit/element_edits.h"
#include "stage/features/actor/schema.h"
#include "stage/features/keys/keys.h"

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

} // namespace hitmark
