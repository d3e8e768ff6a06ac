/// What edits need to keep whole all that one element says of another: free ids, and rewritten names and paths.
#pragma once

#include "base/files.h"
#include "scene/scene.h"

namespace hitmark {

/// A valid id like `wanted` that nothing in the scope of `parent` has. With `numbered` it always ends in a number.
std::string freeId(const Element& parent, std::string_view wanted, bool numbered = false);

/// Rewrites the file paths of a scene that moves from one folder to another. An empty folder stands for a scene that
/// has not been saved, whose paths are absolute.
Scene rebasePaths(const Scene& scene, const FilePath& from, const FilePath& to);

/// Replaces each attribute of `element` that is of one of the types and for which `rewrite` gives a new value.
template <class T, class Rewrite>
void rewriteAttributes(Element& element, std::initializer_list<ValueType> types, const Rewrite& rewrite) {
    for (Attribute& attribute : element.attributes) {
        const PropertyInfo* property = element.kind->property(attribute.name);
        if (!property || std::ranges::find(types, property->type) == types.end()) {
            continue;
        }
        const Result<T> value = parseValue<T>(*property, attribute.text);
        if (const std::optional<T> replacement = value ? rewrite(*value) : std::nullopt) {
            attribute.text = formatValue(*replacement);
        }
    }
}

inline bool anyElement(const Element& element) {
    return !element.attributes.empty();
}

} // namespace hitmark
