#include "api/session.h"
#include "api/values.h"
#include "base/text.h"
#include "edit/attribute_edits.h"
#include "edit/copy_edits.h"
#include "edit/element_edits.h"
#include "edit/framing_edits.h"
#include "edit/key_edits.h"
#include "edit/mark_edits.h"
#include "scene/references.h"
#include "scene/takes.h"
#include "scene/validate.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/camera/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/registry.h"
#include "stage/features/shot/schema.h"

#include <fmt/format.h>

namespace hitmark::api {

namespace {

using Written = hitmark::Element;

/// Comments and loose text are not elements to a caller.
bool isTagged(const Written& element) {
    return element.kind->isInFormat() || element.kind == kinds::unknown;
}

/// `place` is where a mistake is reported.
const PropertyInfo& propertyOf(const Session& session, const Written& place, Kind kind, const std::string& name) {
    if (const PropertyInfo* property = kind->property(name)) {
        return *property;
    }
    Names known;
    for (const PropertyInfo* each : kind->properties()) {
        known.emplace_back(each->name);
    }
    throw session.errorAt(place, "unknown-attribute",
                          fmt::format("<{}> has no attribute '{}'{}", kind->tag, name, suggestion(name, known)));
}

Error badValue(const Session& session, const Written& place, Kind kind, const std::string& name,
               const std::string& text, const std::string& problem) {
    return session.errorAt(place, "bad-value",
                           fmt::format("{}=\"{:.60}\" on <{}>: {}", name, text, kind->tag, problem));
}

/// Nothing for no value. Throws for one that the property does not take.
std::optional<std::string> checkedText(const Session& session, const Written& place, Kind kind,
                                       const PropertyInfo& property, const Value& value) {
    if (std::holds_alternative<std::monostate>(value)) {
        return std::nullopt;
    }
    std::string text = textOf(value);
    const auto isControl = [](unsigned char c) {
        return c < ' ' && whitespace.find(static_cast<char>(c)) == whitespace.npos;
    };
    if (std::ranges::any_of(text, isControl)) {
        throw session.errorAt(place, "bad-value",
                              fmt::format("{} on <{}>: XML cannot hold a control character", property.name, kind->tag));
    }
    if (const std::string problem = problemWith(property, text); !problem.empty()) {
        throw badValue(session, place, kind, std::string(property.name), text, problem);
    }
    return text;
}

Kind kindHeldBy(const Session& session, const Written& holder, const std::string& tag) {
    Names known;
    for (const Kind kind : allKinds()) {
        if (holder.kind->holds(*kind)) {
            if (equalsIgnoringCase(kind->tag, tag)) {
                return kind;
            }
            known.emplace_back(kind->tag);
        }
    }
    const auto isWanted = [&](Kind kind) { return equalsIgnoringCase(kind->tag, tag) && kinds::path.holds(*kind); };
    if (holder.kind->holds(kinds::path) && std::ranges::any_of(allKinds(), isWanted)) {
        throw session.errorAt(holder, "unknown-element",
                              fmt::format("<{}> cannot hold <{}> itself; add it to its <path>", holder.tag(), tag));
    }
    throw session.errorAt(holder, "unknown-element",
                          fmt::format("<{}> cannot hold <{}>{}", holder.tag(), tag, suggestion(tag, known)));
}

/// The editor's edits of an actor start from where it is on the stage.
void requireActor(const Session& session, const Snapshot& from, const Written& element) {
    if (!isKindOf(element.kind, kinds::actor)) {
        throw session.errorAt(element, "refused", fmt::format("this needs an actor, not <{}>", element.tag()));
    }
    if (!from.stage->actor(element.uid)) {
        throw session.errorAt(element, "refused", "the actor is not on the stage; mend the scene's errors first");
    }
}

/// Only these follow the stage, and to compile for each of the others would make a loop of edits slow.
bool needsStage(const PropertyInfo& property) {
    return property.type == ValueType::Id || &property == &prop::parentThing || &property == &prop::at ||
           &property == &prop::steps;
}

/// Those that it holds and that an id names from there.
std::vector<const Written*> namedWithin(const Written& holder) {
    std::vector<const Written*> named;
    if (holder.kind == kinds::scene) {
        for (const ElementPtr& thing : holder.scope()) {
            named.push_back(thing.get());
        }
    } else {
        visitBelow(holder, [&](const Written& each) { named.push_back(&each); });
    }
    std::erase_if(named, [&](const Written* each) { return each == &holder || each->id().empty(); });
    return named;
}

} // namespace

bool Element::exists() const {
    return m_session->scene().find(m_uid) != nullptr;
}

std::string Element::tag() const {
    return std::string(m_session->element(m_session->scene(), m_uid).tag());
}

std::optional<Element> Element::parent() const {
    const hitmark::Scene scene = m_session->scene();
    if (&m_session->element(scene, m_uid) == &scene.root()) {
        return std::nullopt;
    }
    const std::vector<const Written*> lineage = scene.lineage(m_uid);
    return Element(m_session, lineage[lineage.size() - 2]->uid);
}

std::vector<Element> Element::children() const {
    const hitmark::Scene scene = m_session->scene();
    std::vector<Element> found;
    for (const ElementPtr& child : m_session->element(scene, m_uid).children) {
        if (isTagged(*child)) {
            found.push_back({m_session, child->uid});
        }
    }
    return found;
}

std::vector<Element> Element::all(const std::string& tag) const {
    const hitmark::Scene scene = m_session->scene();
    std::vector<Element> found;
    visitBelow(m_session->element(scene, m_uid), [&](const Written& each) {
        if (each.uid != m_uid && isTagged(each) && equalsIgnoringCase(each.tag(), tag)) {
            found.push_back({m_session, each.uid});
        }
    });
    Names tags;
    for (const Kind kind : allKinds()) {
        tags.emplace_back(kind->tag);
    }
    if (found.empty() && std::ranges::none_of(tags, [&](const auto& each) { return equalsIgnoringCase(each, tag); })) {
        throw badArgument(fmt::format("a scene has no such element as <{}>{}", tag, suggestion(tag, tags)));
    }
    return found;
}

Element Element::operator[](const std::string& id) const {
    const hitmark::Scene scene = m_session->scene();
    const Written& holder = m_session->element(scene, m_uid);
    const std::size_t dot = id.find('.');
    const std::string first = id.substr(0, dot);
    Names known;
    for (const Written* each : namedWithin(holder)) {
        if (each->id() == first) {
            const Element found(m_session, each->uid);
            return dot == std::string::npos ? found : found[id.substr(dot + 1)];
        }
        known.push_back(each->id());
    }
    throw m_session->errorAt(holder, "not-found",
                             fmt::format("<{}> holds no '{}'{}", holder.tag(), first, suggestion(first, known)));
}

Attributes Element::attributes() const {
    const hitmark::Scene scene = m_session->scene();
    const Written& element = m_session->element(scene, m_uid);
    Attributes found;
    for (const auto& [name, text] : element.attributes) {
        const PropertyInfo* property = element.kind->property(name);
        found.emplace_back(name, property ? valueFrom(*property, text) : Value(text));
    }
    return found;
}

Value Element::get(const std::string& name) const {
    const hitmark::Scene scene = m_session->scene();
    const Written& element = m_session->element(scene, m_uid);
    if (const std::string* foreign = element.kind->property(name) ? nullptr : element.text(name)) {
        return *foreign;
    }
    const PropertyInfo& property = propertyOf(*m_session, element, element.kind, name);
    if (const std::string* text = element.text(property.name)) {
        return valueFrom(property, *text);
    }
    return property.fallback.empty() ? Value() : valueFrom(property, property.fallback);
}

void Element::set(const std::string& name, const Value& value) const {
    const auto held = m_session->lock();
    const hitmark::Scene scene = m_session->scene();
    const Written& element = m_session->element(scene, m_uid);
    if (std::holds_alternative<std::monostate>(value) && !element.kind->property(name) && element.text(name)) {
        m_session->commit(scene.update(m_uid, [&](Written& edited) { edited.unset(name); }));
        return;
    }
    const PropertyInfo& property = propertyOf(*m_session, element, element.kind, name);
    const std::optional<std::string> text = checkedText(*m_session, element, element.kind, property, value);
    const Snapshot from = needsStage(property)
                              ? m_session->snapshot()
                              : Snapshot{scene, std::make_shared<const Stage>(Stage{.fps = scene.fps()})};
    const Result<hitmark::Scene> edited = setAttribute(from, m_uid, {m_uid}, property, text);
    if (!edited) {
        throw badValue(*m_session, element, element.kind, name, text.value_or(""), edited.error());
    }
    if (element.kind == kinds::shot) {
        m_session->commitCuts(*edited);
    } else {
        m_session->commit(*edited);
    }
}

Element Element::add(const std::string& tag, const Attributes& attributes) const {
    const auto held = m_session->lock();
    const hitmark::Scene scene = m_session->sceneToAddTo(m_uid);
    const Written& holder = m_session->element(scene, m_uid);
    const Kind kind = kindHeldBy(*m_session, holder, tag);
    if (kind == kinds::takes) {
        throw m_session->errorAt(holder, "refused", "<takes> is not added as an element; keep a take instead");
    }
    if (kind->single && m_session->element(m_session->scene(), m_uid).first(kind)) {
        throw m_session->errorAt(holder, "duplicate", fmt::format("<{}> can have only one <{}>", holder.tag(), tag));
    }
    Written made = Written::make(kind);
    for (const auto& [name, value] : attributes) {
        const PropertyInfo& property = propertyOf(*m_session, holder, kind, name);
        if (std::optional<std::string> text = checkedText(*m_session, holder, kind, property, value)) {
            made.setText(property.name, std::move(*text));
        }
    }
    const Uid scope = holder.kind->holdsThings ? scene.root().uid : m_uid;
    const PropertyInfo* idProperty = kind->property(prop::id.name);
    if (const std::string id = made.id(); !id.empty()) {
        if (m_session->isIdUsed(scope, id)) {
            throw m_session->errorAt(holder, "duplicate-id", fmt::format("the id '{}' is already used", id));
        }
    } else if (idProperty && idProperty->required) {
        made.set(prop::id, freeId(m_session->element(m_session->scene(), scope), kind->tag, true));
    }
    // Other faults may be mended by what it is yet to hold.
    for (const hitmark::Diagnostic& fault : validateBelow(made, allKinds())) {
        if (fault.code == "missing-attribute") {
            throw m_session->errorAt(holder, fault.code, fault.message);
        }
    }
    m_session->add(m_uid, made);
    return {m_session, made.uid};
}

void Element::remove() const {
    const auto held = m_session->lock();
    const Snapshot from = m_session->snapshot();
    if (const Written& element = m_session->element(from.scene, m_uid); element.kind == kinds::scene) {
        throw m_session->errorAt(element, "refused", "the scene itself cannot be removed");
    }
    m_session->commit(deleteElements(from, {m_uid}));
}

Element Element::duplicate() const {
    const auto held = m_session->lock();
    const hitmark::Scene scene = m_session->scene();
    const Written& element = m_session->element(scene, m_uid);
    const Edit edit = isKindOf(element.kind, kinds::actor) ? duplicateActors(scene, {m_uid}) : Edit(scene);
    if (edit.made.empty()) {
        throw m_session->errorAt(element, "refused", fmt::format("this <{}> cannot be duplicated", element.tag()));
    }
    m_session->commit(edit.scene);
    return {m_session, *edit.made.begin()};
}

Element Element::addMark(const Vec3& position) const {
    const auto held = m_session->lock();
    const Snapshot from = m_session->snapshot();
    const Written& element = m_session->element(from.scene, m_uid);
    requireActor(*m_session, from, element);
    kindHeldBy(*m_session, element, std::string(kinds::path.tag));
    checkedText(*m_session, element, kinds::mark, prop::p0, position);
    const Edit edit = hitmark::addMark(from, m_uid, position);
    m_session->commit(edit.scene);
    return {m_session, *edit.made.begin()};
}

Element Element::setKey(const std::string& name, const Value& value, const Time& time, const std::string& part) const {
    const auto held = m_session->lock();
    Snapshot from = m_session->snapshot();
    const Written& element = m_session->element(from.scene, m_uid);
    kindHeldBy(*m_session, element, std::string(kinds::key.tag));
    const std::span<const Keyable> keyables = allKeyables();
    const auto keyable = std::ranges::find(keyables, name, [](Keyable each) { return each->name; });
    if (keyable == keyables.end()) {
        Names known;
        for (const Keyable each : keyables) {
            known.emplace_back(each->name);
        }
        throw m_session->errorAt(element, "refused",
                                 fmt::format("'{}' cannot be keyed{}", name, suggestion(name, known)));
    }
    const std::optional<std::string> text = checkedText(*m_session, element, kinds::key, **keyable, value);
    if (!text) {
        throw badArgument("a key needs a value");
    }
    from.time = secondsOf(time, *from.stage);
    const Subject subject{m_uid, part};
    const hitmark::Scene keyed = hitmark::setKey(from, subject, *keyable, Vec3(0));
    const Written* existing = keyAtPlayhead(from, subject, *keyable);
    const Uid key = (existing ? existing : required(keyed.find(m_uid)).all(kinds::key).back())->uid;
    // The value is written as it was given: the editor would round it, and a focus may be a name.
    m_session->commit(keyed.update(key, [&](Written& edited) { edited.setText(name, *text); }));
    return {m_session, key};
}

Element Element::frame(const std::string& framing, const Time& time) const {
    const std::map<std::string, Framing> framings{{"wide", Framing::Wide},
                                                  {"full", Framing::Full},
                                                  {"medium", Framing::Medium},
                                                  {"close", Framing::Close},
                                                  {"over", Framing::OverTheShoulder},
                                                  {"two", Framing::TwoShot},
                                                  {"track", Framing::Tracking}};
    if (!framings.contains(framing)) {
        throw badArgument(
            fmt::format("there is no framing '{}'{}", framing, suggestion(framing, sortedKeysOf(framings))));
    }
    const auto held = m_session->lock();
    Snapshot from = m_session->snapshot();
    const Written& element = m_session->element(from.scene, m_uid);
    requireActor(*m_session, from, element);
    from.time = secondsOf(time, *from.stage);
    const Result<hitmark::Scene> framed = element.kind == kinds::camera ? Refusal{"a camera cannot be framed"}
                                                                        : frameActor(from, m_uid, framings.at(framing));
    if (!framed) {
        throw m_session->errorAt(element, "refused", framed.error());
    }
    const std::vector<const Written*> cameras = framed->all(kinds::camera);
    const auto made = std::ranges::find_if(cameras, [&](const Written* each) { return !from.scene.find(each->uid); });
    HITMARK_ASSERT(made != cameras.end());
    m_session->commitCuts(*framed);
    return {m_session, (*made)->uid};
}

} // namespace hitmark::api
