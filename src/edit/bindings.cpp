#include "edit/bindings.h"

#include "base/text.h"
#include "edit/attribute_edits.h"
#include "edit/choices.h"
#include "edit/pose_edits.h"
#include "edit/solved_values.h"
#include "edit/surface_edits.h"
#include "stage/features/action/schema.h"
#include "stage/features/frame/schema.h"
#include "stage/features/gait/schema.h"
#include "stage/features/keys/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/projectile/flight.h"
#include "stage/features/ragdoll/schema.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitmark {

namespace {

Binding::Shown readAttribute(const Snapshot& from, Uid uid, const PropertyInfo& property) {
    const Element* element = from.scene.find(uid);
    if (!element) {
        return {};
    }
    if (const std::string* text = element->text(property.name)) {
        return {*text, true};
    }
    // It may be written in another form, as angles are as a quaternion.
    if (property.keyable && keyHolds(*element, property)) {
        return {formatComponents(property, unkeyedValue(*element, property)), true};
    }
    return {solvedValue(from, *element, property), false};
}

Binding attributeBinding(Uid primary, const UidSet& all, const PropertyInfo& property) {
    Binding binding{&property, std::string(property.label)};
    binding.read = [primary, &property](const Snapshot& from) { return readAttribute(from, primary, property); };
    binding.write = [primary, all, &property](const Snapshot& from, const std::optional<std::string>& text,
                                              bool /*autoKey*/) {
        return setAttribute(from, primary, all, property, text);
    };
    binding.choices = [primary, &property](const Snapshot& from) { return choicesFor(from, primary, property); };
    return binding;
}

/// A change also goes to `owners`, which are of the subject's kind.
Binding keyableBinding(const Subject& subject, Keyable keyable, UidSet owners = {}) {
    owners.insert(subject.owner);
    Binding binding{.info = &*keyable, .label = std::string(keyable->label), .key = std::pair(subject, keyable)};
    binding.read = [subject, keyable](const Snapshot& from) -> Binding::Shown {
        if (!from.scene.find(subject.owner)) {
            return {};
        }
        if (keyable->fallback.empty() && !trackOf(*from.stage, subject, keyable)) {
            return readAttribute(from, subject.owner, *keyable);
        }
        return {formatComponents(*keyable, valueOf(from, subject, keyable)), true};
    };
    binding.write = [part = subject.part, owners, keyable](Snapshot from, const std::optional<std::string>& text,
                                                           bool autoKey) -> Result<Scene> {
        if (!text && keyable->fallback.empty()) {
            return from.scene.update(owners, [&](Element& owner) { owner.unset(*keyable); });
        }
        const Result<Vec3> value = parseComponents(*keyable, text.value_or(std::string(keyable->fallback)));
        if (!value) {
            return Refusal{value.error()};
        }
        for (const Uid owner : owners) {
            from.scene = setValue(from, {owner, part}, keyable, *value, autoKey);
        }
        return from.scene;
    };
    binding.choices = [subject, keyable](const Snapshot& from) { return choicesFor(from, subject.owner, *keyable); };
    return binding;
}

std::string sectionTitle(const Scene& scene, const Element& element, std::size_t selected) {
    const std::string_view kind = element.kind->label;
    if (selected > 1) {
        return fmt::format("{} ({} selected)", kind, selected);
    }
    const Element* actor = scene.enclosing(element.uid, kinds::actor);
    if (!actor || actor == &element) {
        return std::string(kind);
    }
    const std::string name = actor->value(prop::name);
    const std::string whose = trim(name).empty() ? actor->id() : name;
    return fmt::format("{} {} {}", kind, isAction(element.kind) ? "·" : "of", fmt::join(split(whose, whitespace), " "));
}

void addMorphRows(const Snapshot& from, Uid actor, std::vector<Binding>& rows) {
    const StageActor* staged = from.stage->actor(actor);
    // A projectile holds no keys, and a surface is morphed by its `shape` alone.
    if (!staged || !staged->model || flightOf(*staged) || surfaceAround(from.scene, actor)) {
        return;
    }
    for (const std::string& morph : staged->model->morphNames) {
        rows.push_back(keyableBinding({actor, morph}, prop::weight));
        rows.back().label = morph;
    }
}

BindingSection sectionFor(const Snapshot& from, const Element& element, const UidSet& all) {
    BindingSection section{sectionTitle(from.scene, element, all.size()), element.uid};
    const std::vector<const PropertyInfo*> unused = unusedProperties(from, element);
    for (const PropertyInfo* property : element.kind->properties()) {
        // What is written is always shown, so that it can be removed.
        if (property->label.empty() || (std::ranges::count(unused, property) > 0 && !element.has(*property))) {
            continue;
        }
        // A focus may be a name, which no curve can hold.
        if (property->keyable && element.kind->holds(kinds::key) && property->type != ValueType::Focus) {
            // Several actors that were given one position would stand in each other.
            const bool changesAll = !isKindOf(element.kind, kinds::actor);
            section.rows.push_back(keyableBinding({element.uid}, *property, changesAll ? all : UidSet()));
        } else {
            section.rows.push_back(attributeBinding(element.uid, all, *property));
        }
    }
    const auto position = std::ranges::find(section.rows, &prop::position, &Binding::info);
    if (position != section.rows.end() && element.first(kinds::path)) {
        position->label = "Off the path";
    }
    addMorphRows(from, element.uid, section.rows);
    return section;
}

BindingSection boneSection(const Snapshot& from, Uid actor, const std::string& bone) {
    BindingSection section{"Bone " + bone, actor};
    for (const Keyable keyable : transformKeyables) {
        section.rows.push_back(keyableBinding({actor, bone}, keyable));
    }
    if (const StageActor* staged = from.stage->actor(actor)) {
        if (const auto handle = PoseHandles(staged->skeleton()).handleOf(staged->skeleton().find(bone))) {
            section.rows.push_back(keyableBinding(subjectOfHandle(from, actor, *handle), prop::ik));
        }
    }
    return section;
}

/// The elements whose sections follow the primary's. Some may be null.
std::vector<const Element*> companionsOf(const Scene& scene, const Element& primary) {
    if (isKindOf(primary.kind, kinds::mark)) {
        return {scene.enclosing(primary.uid, kinds::path)};
    }
    return {primary.first(kinds::frame), primary.first(kinds::path), primary.first(kinds::gait),
            primary.first(kinds::ragdoll)};
}

} // namespace

std::vector<BindingSection> bindingsFor(const Snapshot& from, const BindingSelection& selection) {
    const Element* primary = from.scene.find(selection.primary);
    if (!primary) {
        return {sectionFor(from, from.scene.root(), {from.scene.root().uid})};
    }
    if (!selection.bone.empty()) {
        return {boneSection(from, primary->uid, selection.bone)};
    }
    UidSet alike;
    from.scene.visit([&](const Element& element, const Element& /*top*/) {
        if (element.kind == primary->kind && selection.editable.contains(element.uid)) {
            alike.insert(element.uid);
        }
    });
    std::vector<BindingSection> sections{sectionFor(from, *primary, alike)};
    for (const Element* companion : companionsOf(from.scene, *primary)) {
        if (companion) {
            sections.push_back(sectionFor(from, *companion, {companion->uid}));
        }
    }
    return sections;
}

} // namespace hitmark
