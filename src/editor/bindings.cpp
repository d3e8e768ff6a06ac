#include "editor/bindings.h"

#include "base/numbers.h"
#include "base/text.h"
#include "edit/element_edits.h"
#include "edit/mark_edits.h"
#include "edit/surface_edits.h"
#include "editor/qt_text.h"
#include "editor/timeline/tracks.h"
#include "stage/features/camera/schema.h"
#include "stage/features/crowd/schema.h"
#include "stage/features/model/schema.h"
#include "stage/features/projectile/schema.h"
#include "stage/features/shot/schema.h"
#include "stage/features/surface/schema.h"
#include "stage/features/tentacle/schema.h"

namespace hitmark {

namespace {

const Asset* assetAround(const Snapshot& from, Uid element) {
    const std::vector<const Element*> lineage = from.scene.lineage(element);
    const auto found =
        lineage.size() < 2
            ? from.stage->assets.end()
            : from.stage->assets.find(
                  lineage[1]->kind == kinds::model
                      ? lineage[1]->id()
                      : lineage[1]->value(lineage[1]->kind == kinds::crowd ? prop::crowdModel : prop::model));
    return found == from.stage->assets.end() ? nullptr : found->second.get();
}

Names timeChoices(const Stage& stage) {
    Names names;
    for (const auto& [id, time] : stage.cues) {
        names.push_back(id);
    }
    for (const StageActor& actor : stage.actors) {
        for (std::size_t i = 0; actor.path && i < actor.path->markIds.size(); ++i) {
            const MarkTiming& timing = actor.path->trajectory->solved().marks[i];
            if (const std::string& id = actor.path->markIds[i]; !id.empty()) {
                names.push_back(actor.id + "." + id);
                if (timing.leave > timing.arrive) {
                    names.push_back(actor.id + "." + id + ".leave");
                }
            }
        }
    }
    return names;
}

Names choicesFor(const Snapshot& from, Uid element, const PropertyInfo& property) {
    const Asset* asset = assetAround(from, element);
    Names names;
    switch (property.type) {
    case ValueType::Time: return timeChoices(*from.stage);
    case ValueType::ClipName:
    case ValueType::ClipNames: return asset ? asset->clipNames() : names;
    case ValueType::BoneName:
    case ValueType::BoneNames:
        if (const Element* actor = from.scene.enclosing(element, kinds::actor); actor && actor->kind != kinds::crowd) {
            return from.stage->actor(actor->uid)->skeleton().names();
        }
        return asset ? asset->model->skeleton.names() : names;
    case ValueType::ActorNames:
    case ValueType::CurveNames:
        for (const Element* each : from.scene.all(property.type == ValueType::ActorNames
                                                      ? (&property == &prop::enemy ? kinds::crowd : kinds::actor)
                                                      : kinds::curve)) {
            names.push_back(each->id());
        }
        break;
    case ValueType::Ratio:
        return &property == &prop::aspect ? Names{"16/9", "1.85", "2.39", "4/3", "1", "9/16"}
                                          : Names{"24", "25", "30", "48", "50", "60", "24000/1001", "30000/1001"};
    case ValueType::ModelName:
        for (const auto& [id, each] : from.stage->assets) {
            names.push_back(id);
        }
        break;
    case ValueType::Place:
    case ValueType::Target:
        for (const Element* actor : from.scene.all(&property == &prop::shotCamera ? kinds::camera : kinds::actor)) {
            names.push_back(actor->id());
            for (const std::string& bone : from.stage->actor(actor->uid)->skeleton().names()) {
                names.push_back(actor->id() + ":" + bone);
            }
        }
        break;
    default:
        for (const std::string_view choice : split(property.choices, " ")) {
            names.emplace_back(choice);
        }
    }
    return names;
}

/// What was fitted or worked out for a collider, a rag doll or a projectile. Empty for anything else.
std::string fittedValue(const StageActor& actor, const Element& element, const PropertyInfo& property) {
    if (&property == &prop::mass) {
        return formatNumber(roundTo(actor.flight ? actor.flight->mass : actor.ragdoll.value_or(Ragdoll()).mass, 1));
    }
    if (actor.flight && (&property == &prop::hit || &property == &prop::sticks)) {
        return &property == &prop::hit ? formatNumber(roundTo(actor.flight->hit.value_or(actor.flight->landing()), 2))
                                       : formatValue(actor.flight->sticks);
    }
    const auto collider = std::ranges::find(actor.colliders, element.uid, &Collider::element);
    const Volume* volume = actor.flight ? &actor.flight->volumes.front()
                                        : (collider == actor.colliders.end() ? nullptr : &collider->volume);
    if (volume && &property == &prop::sphereRadius) {
        return formatNumber(roundTo(volume->half.x, 3));
    }
    return volume && (&property == &prop::boxSize || &property == &prop::center)
               ? formatVector(roundTo(&property == &prop::center ? volume->center : 2.0 * volume->half, 3))
               : "";
}

/// What an attribute comes to when it is not written.
std::string unwrittenValue(const Snapshot& from, const Element& element, const PropertyInfo& property) {
    const std::optional<TimeSpan> span = from.stage->timeOf(element.uid);
    if (&property == &prop::duration) {
        return formatNumber(roundTo(from.stage->duration, 2));
    }
    if (span && (&property == &prop::arrival || &property == &prop::end)) {
        const double time = &property == &prop::end ? span->end : span->start;
        return time < infinity ? formatNumber(roundTo(time, 2)) : "never";
    }
    const Element* holder = from.scene.enclosing(element.uid, kinds::actor);
    const StageActor* actor = holder ? from.stage->actor(holder->uid) : nullptr;
    if (span && actor && actor->path && (&property == &prop::speed || &property == &prop::v0)) {
        const Vec3 velocity = actor->path->trajectory->stateAt(span->start).velocity;
        return &property == &prop::speed ? formatNumber(roundTo(glm::length(velocity), 2))
                                         : formatVector(roundTo(velocity, 2));
    }
    if (std::string fitted = actor ? fittedValue(*actor, element, property) : ""; !fitted.empty()) {
        return fitted;
    }
    Names found;
    if (actor && actor->walker && &property == &prop::feet) {
        for (const Leg& leg : actor->walker->gait().legs) {
            found.push_back(actor->skeleton()[leg.toe].name);
        }
    } else if (actor && actor->walker && &property == &prop::strides) {
        for (const Pace& pace : actor->walker->gait().paces) {
            found.push_back(formatNumber(roundTo(pace.stride, 2)));
        }
    }
    return found.empty() ? std::string(property.fallback) : formatValue(found);
}

Result<Scene> writeAttribute(const Snapshot& from, Uid primary, const UidSet& all, const PropertyInfo& property,
                             const std::optional<std::string>& text) {
    if (!text) {
        return property.required ? Result<Scene>(Refusal{"it cannot be left empty"})
                                 : from.scene.update(all, [&](Element& element) { element.unset(property); });
    }
    if (std::string problem = problemWith(property, *text); !problem.empty()) {
        return Refusal{std::move(problem)};
    }
    if (property.type == ValueType::Id) {
        return renameElement(from, primary, std::string(trim(*text)));
    }
    if (&property == &prop::speed) {
        return setMarkSpeed(from.scene, all, *parseValue<double>(property, *text));
    }
    // A place is each element's own; setting it on all would pile them up.
    return from.scene.update(&property == &prop::p0 ? UidSet{primary} : all, [&](Element& element) {
        element.setText(property.name, *text);
        if (&property == &prop::v0 || (&property == &prop::hold && element.value(prop::hold) > 0)) {
            element.unset(prop::speed).unset(&property == &prop::hold ? prop::v0.name : prop::speed.name);
        } else if (&property == &prop::aim || &property == &prop::velocity) {
            element.unset(&property == &prop::aim ? prop::velocity.name : prop::aim.name);
        } else if (&property == &prop::euler) {
            element.unset(prop::rotation);
        }
    });
}

Binding attributeBinding(Uid primary, const UidSet& all, const PropertyInfo& property) {
    return {&property,
            [primary, &property](const Snapshot& from) -> Binding::Shown {
                const Element* element = from.scene.find(primary);
                if (!element) {
                    return {};
                }
                const std::optional<Quat> quaternion =
                    &property == &prop::euler ? element->get(prop::rotation) : std::nullopt;
                if (quaternion) {
                    return {formatVector(toEulerDegrees(*quaternion)), true};
                }
                const std::string* text = element->text(property.name);
                return {text ? *text : unwrittenValue(from, *element, property), text != nullptr};
            },
            [primary, all, &property](const Snapshot& from, const std::optional<std::string>& text) {
                return writeAttribute(from, primary, all, property, text);
            },
            [primary, &property](const Snapshot& from) { return choicesFor(from, primary, property); }};
}

/// A change also goes to `others`, which are of the subject's kind.
Binding keyableBinding(const Editor& editor, const Subject& subject, Keyable keyable, const UidSet& others = {}) {
    const PropertyInfo& property = *keyable;
    UidSet owners = others;
    owners.insert(subject.owner);
    return {.info = &property,
            .read =
                [subject, keyable, &property](const Snapshot& from) {
                    return from.scene.find(subject.owner)
                               ? Binding::Shown{formatComponents(property, valueOf(from, subject, keyable)), true}
                               : Binding::Shown();
                },
            .write = [&editor, part = subject.part, owners, keyable,
                      &property](Snapshot from, const std::optional<std::string>& text) -> Result<Scene> {
                const Result<Vec3> value = parseComponents(property, text.value_or(std::string(property.fallback)));
                if (!value) {
                    return Refusal{value.error()};
                }
                for (const Uid owner : owners) {
                    from.scene = setValue(from, {owner, part}, keyable, *value, editor.modes().autoKey);
                }
                return from.scene;
            },
            .key = std::pair(subject, keyable)};
}

/// Leaves out what would do nothing for this element.
bool isRelevant(const Editor& editor, const Element& element, const PropertyInfo& property) {
    const auto isOneOf = [&](std::initializer_list<const PropertyInfo*> group) {
        return std::ranges::count(group, &property) > 0;
    };
    if (property.label.empty() || element.has(property)) {
        return !property.label.empty();
    }
    if (element.kind == kinds::key) {
        return isOneOf({&prop::time, &prop::ease}) || (&property == &prop::euler && element.has(prop::rotation));
    }
    if (element.kind == kinds::actor) {

        const ModelPtr& model = editor.stage().actor(element.uid)->model;
        return &property != &prop::shape || (model && !model->morphNames.empty());
    }
    if (element.kind == kinds::camera) {
        return !isOneOf({&prop::model, &prop::shape, &prop::color, &prop::scale});
    }
    if (element.kind == kinds::collider) {

        const std::vector<Collider>& all =
            editor.stage().actor(editor.scene().enclosing(element.uid, kinds::actor)->uid)->colliders;
        const auto staged = std::ranges::find(all, element.uid, &Collider::element);
        return staged == all.end() || (staged->volume.isSphere() ? !isOneOf({&prop::boxSize, &prop::euler})
                                                                 : &property != &prop::sphereRadius);
    }
    if (element.kind == kinds::projectile) {

        const std::string shape = element.value(prop::missileShape);
        return !(shape != "sphere" && &property == &prop::sphereRadius) &&
               !(shape != "box" && &property == &prop::boxSize) &&
               &property != (element.has(prop::aim) ? static_cast<const PropertyInfo*>(&prop::velocity) : &prop::hit) &&
               (element.value(prop::volley) > 1 ||
                !isOneOf({&prop::spread, &prop::frontage, &prop::stagger, &prop::seed}));
    }
    if (element.kind == kinds::tentacle) {
        return element.has(prop::root) ? !isOneOf({&prop::count, &prop::length, &prop::radius, &prop::parent,
                                                   &prop::rootPosition, &prop::rootEuler})
                                       : !isOneOf({&prop::root, &prop::lastBone});
    }
    if (element.kind == kinds::surface) {
        return element.has(prop::sweep) ? !isOneOf({&prop::revolve, &prop::angle})
                                        : !isOneOf({&prop::sweep, &prop::along});
    }
    return true;
}

BindingSection sectionFor(const Editor& editor, const Element& element, const UidSet& all) {
    const ElementInfo& info = *element.kind;
    const Element* actor = editor.activeActor();
    const QString whose = actor && actor != &element ? " of " + labelOf(*actor) : "";
    BindingSection section{toQt(info.label) + (all.size() > 1 ? QString(" (%1 selected)").arg(all.size()) : whose),
                           element.uid};
    for (const PropertyInfo* property : info.properties()) {
        if (!isRelevant(editor, element, *property)) {
            continue;
        }
        if (property->keyable && info.holds(kinds::key)) {
            section.rows.push_back(
                keyableBinding(editor, {element.uid}, *property, element.kind == kinds::tentacle ? all : UidSet()));
            section.rows.back().label = property == &prop::position && element.first(kinds::path) ? "Off the path" : "";
        } else {
            section.rows.push_back(attributeBinding(element.uid, all, *property));
            section.rows.back().label =
                property == &prop::without
                    ? "Removed agents"
                    : (property == &prop::position && element.first(kinds::path) ? "Off the path" : "");
        }
    }
    const StageActor* staged = editor.stage().actor(element.uid);
    if (staged && staged->model && !staged->flight && !surfaceAround(editor.scene(), element.uid)) {
        for (const std::string& morph : staged->model->morphNames) {
            section.rows.push_back(keyableBinding(editor, {element.uid, morph}, prop::weight));
            section.rows.back().label = toQt(morph);
        }
    }
    return section;
}

} // namespace

std::vector<BindingSection> bindingsFor(const Editor& editor) {
    const Element* primary = editor.scene().find(editor.selection().primary());
    if (!primary) {
        return {sectionFor(editor, editor.scene().root(), {editor.scene().root().uid})};
    }
    if (const std::string& bone = editor.selection().bone(); !bone.empty()) {
        BindingSection section{"Bone " + toQt(bone), primary->uid};
        for (const Keyable keyable : transformKeyables) {
            section.rows.push_back(keyableBinding(editor, {primary->uid, bone}, keyable));
        }
        return {section};
    }
    UidSet alike = editor.editable(primary->kind);
    if (primary->kind == kinds::actor) {
        std::erase_if(alike, [&](Uid other) { return editor.scene().find(other)->kind != kinds::actor; });
    }
    std::vector<BindingSection> sections{sectionFor(editor, *primary, alike)};
    const Element* holder = primary->kind == kinds::mark ? editor.activeActor() : primary;
    for (const Kind kind : std::initializer_list<Kind>{kinds::path, kinds::gait, kinds::ragdoll}) {
        if (const Element* part = holder->first(kind); part && (holder == primary || kind == kinds::path)) {
            sections.push_back(sectionFor(editor, *part, {part->uid}));
        }
    }
    return sections;
}

} // namespace hitmark
