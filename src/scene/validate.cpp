#include "scene/validate.h"

#include "base/limits.h"
#include "base/text.h"
#include "scene/size_limits.h"

#include <fmt/format.h>

#include <map>
#include <utility>

namespace hitmark {

namespace {

std::string nearestHint(std::string_view name, const Names& known) {
    const std::string nearest = nearestName(name, known);
    return nearest.empty() ? "" : fmt::format("; did you mean '{}'?", nearest);
}

void checkAttributes(const Element& element, Diagnostics& found) {
    const ElementInfo& info = *element.kind;
    for (const Attribute& attribute : element.attributes) {
        if (const PropertyInfo* property = info.property(attribute.name)) {
            const std::string problem = attribute.name == property->name
                                            ? problemWith(*property, attribute.text)
                                            : "it is given twice, in different letter case";
            if (!problem.empty()) {
                found.push_back(errorAt(
                    element, "bad-value",
                    fmt::format("{}=\"{:.60}\" on <{}>: {:.200}", attribute.name, attribute.text, info.tag, problem)));
            }
        } else if (!attribute.name.starts_with("xmlns") && attribute.name.find(':') == std::string::npos) {
            Names known;
            for (const PropertyInfo* each : info.properties()) {
                known.emplace_back(each->name);
            }
            found.push_back(warningAt(element, "unknown-attribute",
                                      fmt::format("<{}> has no attribute '{}', so it is kept but ignored{}", info.tag,
                                                  attribute.name, nearestHint(attribute.name, known))));
        }
    }
    for (const PropertyInfo* property : info.properties()) {
        if (property->required && !element.has(*property)) {
            found.push_back(
                errorAt(element, "missing-attribute", fmt::format("<{}> needs '{}'", info.tag, property->name)));
        }
    }
    if (info.check) {
        info.check(element, found);
    }
}

void checkChildren(const Element& parent, std::span<const Kind> format, Diagnostics& found) {
    const ElementInfo& info = *parent.kind;

    for (const ElementPtr& child : parent.children) {
        if (found.size() > limits::problems) {
            return;
        }
        if (child->kind == kinds::unknown) {
            Names known;
            for (const Kind kind : format) {
                if (info.holds(*kind)) {
                    known.emplace_back(kind->tag);
                }
            }
            // One that the format has is more likely misplaced than misspelt.
            const auto named =
                std::ranges::find_if(format, [&](Kind kind) { return equalsIgnoringCase(kind->tag, child->tag()); });
            const std::string hint = named != format.end() && !std::empty((*named)->parents) &&
                                             *(*named)->parents.begin() != &kinds::document
                                         ? fmt::format("; it belongs in <{}>", (*(*named)->parents.begin())->tag)
                                         : nearestHint(child->tag(), known);
            found.push_back(warningAt(*child, "unknown-element",
                                      fmt::format("<{}> is not known inside <{}>, so it is kept but ignored{}",
                                                  child->tag(), info.tag, hint)));
        } else if (child->kind->single && parent.first(child->kind) != child.get()) {
            found.push_back(
                errorAt(*child, "duplicate", fmt::format("<{}> can have only one <{}>", info.tag, child->tag())));
        }
    }
}

void checkIds(const Element& parent, Diagnostics& found) {
    std::map<std::string, const Element*> ids;
    for (const ElementPtr& child : parent.scope()) {
        const std::string id = child->id();
        if (id.empty() || !child->kind->property("id") || found.size() > limits::problems) {
            continue;
        }
        if (const auto [earlier, isNew] = ids.emplace(id, child.get()); !isNew) {
            found.push_back(errorAt(*child, "duplicate-id",
                                    fmt::format("the id '{}' is already used by the <{}> on line {}", id,
                                                earlier->second->tag(), earlier->second->line)));
        }
    }
}

} // namespace

Diagnostics validateBelow(const Element& top, std::span<const Kind> format) {
    Diagnostics found;
    visitBelow(top, [&](const Element& element) {
        if (element.kind->isInFormat() && found.size() <= limits::problems) {
            checkAttributes(element, found);
            checkChildren(element, format, found);
        }
        // The ids of things are checked with the root's.
        if (element.kind->isInFormat() && !element.kind->holdsThings) {
            checkIds(element, found);
        }
    });
    return found;
}

Diagnostics validate(const Scene& scene, std::span<const Kind> format) {
    return validate(scene, format, [&](const ElementPtr& top) { return validateBelow(*top, format); });
}

Diagnostics validate(const Scene& scene, std::span<const Kind> format, const ChildValidator& validateChild) {
    Diagnostics found;
    checkAttributes(scene.root(), found);
    checkChildren(scene.root(), format, found);
    checkIds(scene.root(), found);
    for (const ElementPtr& top : scene.root().children) {
        if (found.size() <= limits::problems) {
            std::ranges::move(validateChild(top), std::back_inserter(found));
        }
    }
    if (found.size() > limits::problems) {
        found.resize(limits::problems);
        found.push_back(errorAt(scene.root(), "too-large", limits::tooMany(limits::problems, "problems")));
    }
    // The reader refuses such a scene, so an edit that makes one must say so before it is saved.
    if (std::optional<Diagnostic> problem = sizeProblem(scene)) {
        found.push_back(std::move(*problem));
    }
    return found;
}

} // namespace hitmark
