#include "edit/bindings.h"

#include "base/numbers.h"
#include "base/text.h"
#include "edit/attribute_edits.h"
#include "edit/casting_edits.h"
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

/// Solving a value takes a search of the scene, so beyond this many a row compares the defaults.
constexpr std::size_t mostSolvedToCompare = 200;

using SharedUids = std::shared_ptr<const UidSet>;

/// One property of all the elements that a row changes.
struct BoundProperty {
    const PropertyInfo* property = nullptr;
    Subject primary;
    SharedUids owners; ///< The primary is among them.

    bool isKeyedOn(const Element& element) const {
        // A focus may be a name, which no curve can hold.
        return !primary.part.empty() ||
               (property->keyable && element.kind->holds(kinds::key) && property->type != ValueType::Focus);
    }

    Binding::Shown shownOn(const Snapshot& from, const Element& element, bool solves = true) const {
        const Subject subject{element.uid, primary.part};
        const bool hasTrack = isKeyedOn(element) && trackOf(*from.stage, subject, *property);
        if (hasTrack || (!primary.part.empty() && !property->fallback.empty())) {
            return {formatComponents(*property, valueOf(from, subject, *property)), true};
        }
        if (isKeyedOn(element) && !property->fallback.empty()) {
            return {formatComponents(*property, unkeyedValue(element, *property)), true};
        }
        if (const std::string* text = element.text(property->name)) {
            return {*text, true};
        }
        // It may be written in another form, as angles are as a quaternion.
        if (property->keyable && keyHolds(element, *property)) {
            return {formatComponents(*property, unkeyedValue(element, *property)), true};
        }
        return {solves ? solvedValue(from, element, *property) : std::string(property->fallback), false};
    }

    /// Those that are still in the scene.
    std::vector<const Element*> elementsIn(const Scene& scene) const {
        std::vector<const Element*> found;
        if (owners->size() > 1) {
            visitBelow(scene.root(), [&](const Element& element) {
                if (owners->contains(element.uid)) {
                    found.push_back(&element);
                }
            });
        } else if (const Element* only = scene.find(primary.owner)) {
            found.push_back(only);
        }
        return found;
    }

    Result<Scene> setKeyed(const Snapshot& from, Uid owner, const std::optional<std::string>& text,
                           bool autoKey) const {
        if (!text && property->fallback.empty()) {
            return from.scene.update(owner, [&](Element& element) { element.unset(*property); });
        }
        return parseComponents(*property, text.value_or(std::string(property->fallback))).map([&](const Vec3& value) {
            return setValue(from, {owner, primary.part}, *property, value, autoKey);
        });
    }

    Result<Scene> write(const Snapshot& from, const std::optional<std::string>& text, bool autoKey) const {
        Snapshot next = from;
        UidSet plain;
        for (const Element* element : elementsIn(from.scene)) {
            if (property == &prop::model && element->kind == kinds::actor && text &&
                from.stage->assets.contains(*text)) {
                next.scene = recast(next.scene, element->uid, *text);
                continue;
            }
            if (!isKeyedOn(*element)) {
                plain.insert(element->uid);
                continue;
            }
            const Result<Scene> edited = setKeyed(next, element->uid, text, autoKey);
            if (!edited) {
                return Refusal{edited.error()};
            }
            next.scene = *edited;
        }
        return plain.empty() ? next.scene : setAttribute(next, primary.owner, plain, *property, text);
    }

    Result<Scene> writeComponent(const Snapshot& from, int component, const std::function<double(double)>& change,
                                 bool autoKey) const {
        Snapshot next = from;
        std::map<Uid, std::string> plain;
        for (const Element* element : elementsIn(from.scene)) {
            std::vector<double> numbers = numbersOf(*property, shownOn(from, *element).text, from.stage->fps);
            numbers.resize(property->type == ValueType::Number ? 1 : 3);
            double& changed = numbers.at(static_cast<std::size_t>(component));
            changed = change(changed);
            std::string text =
                numbers.size() == 1 ? formatNumber(changed) : formatVector({numbers[0], numbers[1], numbers[2]});
            if (!isKeyedOn(*element)) {
                plain[element->uid] = std::move(text);
                continue;
            }
            const Result<Scene> edited = setKeyed(next, element->uid, text, autoKey);
            if (!edited) {
                return Refusal{edited.error()};
            }
            next.scene = *edited;
        }
        return setAttributes(next, plain, *property);
    }

    std::bitset<3> differences(const Snapshot& from) const {
        std::bitset<3> found;
        const std::vector<const Element*> elements = elementsIn(from.scene);
        if (elements.size() < 2) {
            return found;
        }
        const auto textOn = [&](const Element* element) {
            return shownOn(from, *element, elements.size() <= mostSolvedToCompare).text;
        };
        const std::string first = textOn(elements.front());
        const std::vector<double> firstNumbers = numbersOf(*property, first, from.stage->fps);
        for (const Element* element : elements) {
            const std::string text = textOn(element);
            if (text == first) {
                continue;
            }
            const std::vector<double> numbers = numbersOf(*property, text, from.stage->fps);
            if (numbers.empty() || firstNumbers.empty()) {
                return found.set();
            }
            for (std::size_t i = 0; i < numbers.size(); ++i) {
                found[i] = found[i] || std::abs(numbers[i] - firstNumbers[i]) > 1e-9;
            }
        }
        return found;
    }

    Scene toggleKeys(const Snapshot& from) const {
        const bool removes = keyAtPlayhead(from, primary, *property) != nullptr;
        Snapshot next = from;
        for (const Element* element : elementsIn(from.scene)) {
            if (const Subject subject{element->uid, primary.part};
                isKeyedOn(*element) && (keyAtPlayhead(from, subject, *property) != nullptr) == removes) {
                next.scene = toggleKey(next, subject, *property);
            }
        }
        return next.scene;
    }
};

Binding bindingOf(const Snapshot& from, const PropertyInfo& property, const Subject& primary, SharedUids owners = {}) {
    const BoundProperty bound{&property, primary,
                              owners ? std::move(owners) : std::make_shared<const UidSet>(UidSet{primary.owner})};
    Binding binding{&property, std::string(property.label)};
    binding.read = [bound](const Snapshot& now) {
        const Element* element = now.scene.find(bound.primary.owner);
        return element ? bound.shownOn(now, *element) : Binding::Shown();
    };
    binding.write = std::bind_front(&BoundProperty::write, bound);
    binding.writeComponent = std::bind_front(&BoundProperty::writeComponent, bound);
    binding.differences = std::bind_front(&BoundProperty::differences, bound);
    binding.choices = [owner = primary.owner, &property](const Snapshot& now) {
        return choicesFor(now, owner, property);
    };
    if (bound.isKeyedOn(from.element(primary.owner))) {
        binding.key = {primary, property};
        binding.toggleKeys = std::bind_front(&BoundProperty::toggleKeys, bound);
    }
    return binding;
}

/// The elements that a section changes. The first is the one that it shows.
class SectionMembers {
public:
    SectionMembers(const Snapshot& from, std::vector<const Element*> elements) : m_elements(std::move(elements)) {
        UidSet all;
        for (const Element* element : m_elements) {
            all.insert(element->uid);
            // What an actor has a use for depends on its model.
            if (element == m_elements.front() || isKindOf(element->kind, kinds::actor)) {
                m_unused[element] = unusedProperties(from, *element);
            }
        }
        m_all = std::make_shared<const UidSet>(std::move(all));
    }

    const Element& shown() const { return *m_elements.front(); }
    std::size_t size() const { return m_all->size(); }
    bool areOfOneKind() const {
        return std::ranges::all_of(m_elements, [&](const Element* each) { return each->kind == shown().kind; });
    }

    /// What is written always counts, so that it can be removed.
    bool uses(const Element& element, const PropertyInfo& property) const {
        const auto unused = m_unused.find(&element);
        return element.kind->has(property) &&
               (unused == m_unused.end() || std::ranges::count(unused->second, &property) == 0 ||
                element.has(property));
    }

    SharedUids those(const std::function<bool(const Element*)>& suits) const {
        if (std::ranges::all_of(m_elements, suits)) {
            return m_all;
        }
        UidSet some;
        for (const Element* element : m_elements) {
            if (suits(element)) {
                some.insert(element->uid);
            }
        }
        return std::make_shared<const UidSet>(std::move(some));
    }

private:
    std::vector<const Element*> m_elements;
    std::map<const Element*, std::vector<const PropertyInfo*>> m_unused;
    SharedUids m_all;
};

std::string sectionTitle(const Scene& scene, const SectionMembers& members) {
    const Element& element = members.shown();
    const std::string_view kind = element.kind->label;
    if (members.size() > 1) {
        return fmt::format("{}{} ({} selected)", kind, members.areOfOneKind() ? "" : " and others", members.size());
    }
    const Element* actor = scene.enclosing(element.uid, kinds::actor);
    if (!actor || actor == &element) {
        return std::string(kind);
    }
    const std::string name = actor->value(prop::name);
    const std::string whose = trim(name).empty() ? actor->id() : name;
    return fmt::format("{} {} {}", kind, isAction(element.kind) ? "·" : "of", fmt::join(split(whose, whitespace), " "));
}

void addMorphRows(const Snapshot& from, const SectionMembers& members, std::vector<Binding>& rows) {
    const auto morphsOf = [&](const Element& element) {
        const StageActor* staged = isKindOf(element.kind, kinds::actor) ? from.stage->actor(element.uid) : nullptr;
        // A projectile holds no keys, and a surface is morphed by its `shape` alone.
        const bool hasMorphs = staged && staged->model && !staged->model->morphNames.empty() && !flightOf(*staged) &&
                               !surfaceAround(from.scene, element.uid);
        return hasMorphs ? staged->model->morphNames : Names();
    };
    for (const std::string& morph : morphsOf(members.shown())) {
        const auto hasIt = [&](const Element* each) { return std::ranges::count(morphsOf(*each), morph) > 0; };
        rows.push_back(bindingOf(from, prop::weight, {members.shown().uid, morph}, members.those(hasIt)));
        rows.back().label = morph;
    }
}

BindingSection sectionFor(const Snapshot& from, std::vector<const Element*> elements) {
    const SectionMembers members(from, std::move(elements));
    const Element& element = members.shown();
    BindingSection section{sectionTitle(from.scene, members), element.uid};
    for (const PropertyInfo* property : element.kind->properties()) {
        if (!property->label.empty() && members.uses(element, *property)) {
            const auto usesIt = [&](const Element* each) { return members.uses(*each, *property); };
            section.rows.push_back(
                bindingOf(from, *property, {element.uid}, isEachOnesOwn(*property) ? nullptr : members.those(usesIt)));
        }
    }
    const auto position = std::ranges::find(section.rows, &prop::position, &Binding::info);
    if (position != section.rows.end() && element.first(kinds::path)) {
        position->label = "Off the path";
    }
    addMorphRows(from, members, section.rows);
    return section;
}

BindingSection boneSection(const Snapshot& from, Uid actor, const std::string& bone) {
    BindingSection section{"Bone " + bone, actor};
    for (const Keyable keyable : transformKeyables) {
        section.rows.push_back(bindingOf(from, *keyable, {actor, bone}));
    }
    if (const StageActor* staged = from.stage->actor(actor)) {
        if (const auto handle = PoseHandles(staged->skeleton()).handleOf(staged->skeleton().find(bone))) {
            section.rows.push_back(bindingOf(from, prop::ik, subjectOfHandle(from, actor, *handle)));
        }
    }
    return section;
}

/// What has a section after the element's own. `top` is the thing that holds it.
std::array<const Element*, 4> companionsOf(const Element& element, const Element& top) {
    if (isKindOf(element.kind, kinds::mark)) {
        return {nullptr, top.first(kinds::path)};
    }
    return {element.first(kinds::frame), element.first(kinds::path), element.first(kinds::gait),
            element.first(kinds::ragdoll)};
}

} // namespace

std::vector<double> numbersOf(const PropertyInfo& property, const std::string& text, double fps) {
    const bool isVector = property.type == ValueType::Vector || property.type == ValueType::Scale;
    if (!isVector && property.type != ValueType::Number) {
        return {};
    }
    std::vector<double> numbers = parseQuantities(text, property.unit).value_or(std::vector<double>());
    if (const Result<Duration> time = parseDuration(text); time && property.unit == "s") {
        numbers = {time->at(fps)};
    }
    if (!numbers.empty()) {
        numbers.resize(isVector ? 3 : 1, double{numbers.front()});
    }
    return numbers;
}

std::vector<BindingSection> bindingsFor(const Snapshot& from, const BindingSelection& selection) {
    const Element* primary = from.scene.find(selection.primary);
    if (!primary) {
        return {sectionFor(from, {&from.scene.root()})};
    }
    if (!selection.bone.empty()) {
        return {boneSection(from, primary->uid, selection.bone)};
    }
    std::vector<const Element*> chosen;
    std::array<std::vector<const Element*>, 4> companions;
    const auto take = [&](const Element& element, const Element& top) {
        chosen.push_back(&element);
        const std::array<const Element*, 4> own = companionsOf(element, top);
        for (std::size_t i = 0; i < own.size(); ++i) {
            const bool isShown = &element == primary || !companions[i].empty();
            if (own[i] && isShown && (companions[i].empty() || companions[i].back() != own[i])) {
                companions[i].push_back(own[i]);
            }
        }
    };
    const Element* top = from.scene.thingAround(primary->uid);
    take(*primary, top ? *top : *primary);
    const auto takeIfSelected = [&](const Element& element, const Element& holder) {
        // A key's position is not its actor's, though the attribute is the same.
        if (element.uid != primary->uid && selection.editable.contains(element.uid) &&
            isKindOf(element.kind, kinds::actor) == isKindOf(primary->kind, kinds::actor)) {
            take(element, holder);
        }
    };
    if (selection.editable.size() > selection.editable.count(primary->uid)) {
        from.scene.visit(takeIfSelected);
    }
    std::vector<BindingSection> sections{sectionFor(from, std::move(chosen))};
    for (std::vector<const Element*>& alike : companions) {
        if (!alike.empty()) {
            sections.push_back(sectionFor(from, std::move(alike)));
        }
    }
    return sections;
}

} // namespace hitmark
