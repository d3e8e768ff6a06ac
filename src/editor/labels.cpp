#include "editor/labels.h"

#include "editor/qt_text.h"
#include "stage/features/action/schema.h"
#include "stage/features/actor/schema.h"
#include "stage/features/frame/schema.h"
#include "stage/features/move/schema.h"
#include "stage/features/say/schema.h"
#include "stage/vehicle.h"

namespace hitmark {

QString withName(const std::string& reference, const ThingNames& names) {
    const std::size_t end = std::min(reference.find_first_of(":."), reference.size());
    const auto name = names.given.find(reference.substr(0, end));
    return name == names.given.end() ? toQt(reference) : name->second + toQt(reference.substr(end));
}

ThingNames namesOfThings(const Scene& scene, const Stage& stage) {
    ThingNames names;
    for (const Element* thing : scene.all(kinds::actor)) {
        if (const QString name = toQt(thing->value(prop::name)).simplified(); !name.isEmpty() && !thing->id().empty()) {
            names.given.emplace(thing->id(), name);
        }
    }
    for (const StageActor& actor : stage.actors) {
        if (mayBeDriven(actor)) {
            names.vehicles.insert(actor.id);
        }
    }
    return names;
}

QString labelOf(const Element& element) {
    return labelOf(element, {});
}

QString labelOf(const Element& element, const ThingNames& names) {
    if (element.kind == kinds::stand) {
        return "stand up";
    }
    if (isAction(element.kind)) {
        const std::string* move = element.text("move");
        const std::string thing = element.get(prop::item).value_or(targetOfAction(element)).actor;
        const std::string_view verb = element.kind == kinds::strike ? "punch" : element.tag();
        const char* joint = element.kind == kinds::sit || element.kind == kinds::lie
                                ? (names.vehicles.contains(thing) ? " in " : " on ")
                                : " ";
        return (toQt(move ? std::string_view(*move) : verb) + joint + withName(thing, names)).trimmed();
    }
    if (element.kind == kinds::say) {
        return (withName(element.value(prop::speaker).actor, names) + ": " + toQt(element.value(prop::lineText)))
            .simplified();
    }
    if (element.kind == kinds::frame) {
        return toQt(element.value(prop::shotSize) + " · ") + withName(element.value(prop::framedSubject).actor, names);
    }
    if (element.kind == kinds::cameraMove) {
        return toQt(labelOfMove(element));
    }
    if (const std::string name = element.kind->property(prop::name.name) ? element.value(prop::name) : "";
        !name.empty()) {
        return toQt(name).simplified();
    }
    for (const ValueType naming : {ValueType::Id, ValueType::ClipName, ValueType::Target, ValueType::BoneName,
                                   ValueType::File, ValueType::Text}) {
        for (const PropertyInfo* property : element.kind->properties()) {
            const std::string* text = property->type == naming ? element.text(property->name) : nullptr;
            if (text && !text->empty() && naming == ValueType::Target) {
                return withName(*text, names).simplified();
            }
            if (text && !text->empty()) {
                return naming == ValueType::File ? toQt(*text).section('/', -1) : toQt(*text).simplified();
            }
        }
    }
    return toQt(element.kind->label);
}

QString trackLabel(const std::string& part, Keyable keyable) {
    const QString property = toQt(keyable->label);
    return part.empty() ? property : toQt(part) + " " + property.toLower();
}

} // namespace hitmark
