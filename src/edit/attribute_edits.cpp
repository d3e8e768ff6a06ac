#include "edit/attribute_edits.h"

#include "base/arithmetic.h"
#include "base/text.h"
#include "edit/element_edits.h"
#include "edit/mark_edits.h"
#include "edit/place_edits.h"
#include "edit/set_edits.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/projectile/schema.h"

namespace hitmark {

namespace {

/// What is special about writing one attribute.
struct WriteRule {
    const PropertyInfo* property = nullptr;
    const PropertyInfo* replaces = nullptr; ///< Says the same thing in another way, so it is removed.
    bool primaryOnly = false;
    /// In place of the plain write, for a number.
    Scene (*setNumber)(const Scene& scene, const UidSet& elements, double value) = nullptr;
};

constexpr std::array writeRules{
    WriteRule{.property = &prop::euler, .replaces = &prop::rotation},

    WriteRule{.property = &prop::v0, .replaces = &prop::speed},
    WriteRule{.property = &prop::speed, .setNumber = setMarkSpeed},
    WriteRule{.property = &prop::hold, .setNumber = setMarkHold},
    WriteRule{.property = &prop::until, .replaces = &prop::speed},
    WriteRule{.property = &prop::toward, .replaces = &prop::heading},
    WriteRule{.property = &prop::heading, .replaces = &prop::toward},
    WriteRule{.property = &prop::wallPoints, .primaryOnly = true},
    WriteRule{.property = &prop::floorPoints, .primaryOnly = true},
    WriteRule{.property = &prop::aim, .replaces = &prop::velocity},
    WriteRule{.property = &prop::velocity, .replaces = &prop::aim},
};

WriteRule ruleFor(const PropertyInfo& property) {
    const auto* found = std::ranges::find(writeRules, &property, &WriteRule::property);
    return found == writeRules.end() ? WriteRule() : *found;
}

void writePlainly(Element& element, const PropertyInfo& property, const std::string& text) {
    element.setText(property.name, text);
    if (const PropertyInfo* replaced = ruleFor(property).replaces) {
        element.unset(*replaced);
    }
}

/// A new parent, or something else to ride on, moves nothing.
Result<Scene> relink(const Snapshot& from, const UidSet& all, const PropertyInfo& property,
                     const std::optional<Spot>& spot) {
    const Element* named = spot ? from.scene.withId(kinds::actor, spot->actor) : nullptr;
    if (named && !spot->mark.empty()) {
        const Element* path = named->first(kinds::path);
        named = path ? path->withId(kinds::mark, spot->mark) : nullptr;
    }
    if (spot && !named) {
        return Refusal{"there is no '" + spot->text() + "'"};
    }
    if (&property == &prop::parentThing) {
        return setParent(from, all, named ? named->uid : 0);
    }
    Snapshot next = from;
    for (const Uid mark : all) {
        next.scene = rideOn(next, mark, named ? named->uid : 0);
    }
    return next.scene;
}

} // namespace

Result<Scene> setAttribute(const Snapshot& from, Uid primary, const UidSet& all, const PropertyInfo& property,
                           const std::optional<std::string>& text) {
    const auto ridesOnNothing = [&](Uid mark) { return !from.element(mark).has(prop::at); };
    if (!text && (property.required || (&property == &prop::p0 && std::ranges::any_of(all, ridesOnNothing)))) {
        return Refusal{"it cannot be left empty"};
    }
    if (std::string problem = text ? problemWith(property, *text) : ""; !problem.empty()) {
        return Refusal{std::move(problem)};
    }
    if (&property == &prop::parentThing || &property == &prop::at) {
        return relink(from, all, property, text ? toOptional(parseValue<Spot>(property, *text)) : std::nullopt);
    }
    if (!text) {
        return from.scene.update(all, [&](Element& element) { element.unset(property); });
    }
    if (&property == &prop::steps) {
        Snapshot next = from;
        for (const Uid stairs : all) {
            next.scene = setSteps(next, stairs, static_cast<int>(required(parseValue<double>(property, *text))));
        }
        return next.scene;
    }
    if (property.type == ValueType::Id) {
        return renameElement(from, primary, std::string(trim(*text)));
    }
    const WriteRule rule = ruleFor(property);
    if (rule.setNumber) {
        return rule.setNumber(from.scene, all, required(evaluateSum(*text, property.unit, from.scene.fps())))
            .update(all, [&](Element& element) {
                // As it was typed, so that frames stay frames.
                if (element.has(property)) {
                    element.setText(property.name, *text);
                }
            });
    }
    return from.scene.update(rule.primaryOnly ? UidSet{primary} : all,
                             [&](Element& element) { writePlainly(element, property, *text); });
}

Result<Scene> setAttributes(const Snapshot& from, const std::map<Uid, std::string>& texts,
                            const PropertyInfo& property) {
    std::map<std::string, UidSet> byText;
    for (const auto& [element, text] : texts) {
        byText[text].insert(element);
    }
    const bool isPlain = !ruleFor(property).setNumber && &property != &prop::steps;
    Snapshot next = from;
    for (const auto& [text, elements] : byText) {
        if (std::string problem = problemWith(property, text); !problem.empty()) {
            return Refusal{std::move(problem)};
        }
        if (!isPlain) {
            next.scene = required(setAttribute(next, *elements.begin(), elements, property, text));
        }
    }
    return !isPlain ? next.scene
                    : from.scene.updateWhere(
                          [&](const Element& element) { return texts.contains(element.uid); },
                          [&](Element& element) { writePlainly(element, property, texts.at(element.uid)); });
}

bool isEachOnesOwn(const PropertyInfo& property) {
    return property.type == ValueType::Id || ruleFor(property).primaryOnly;
}

} // namespace hitmark
