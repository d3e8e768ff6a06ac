/// One element of a scene file, with its attributes as text and typed ways to read them.
#pragma once

#include "base/contract.h"
#include "base/diagnostic.h"
#include "scene/schema.h"

#include <memory>

namespace hitmark {

struct Element;
using ElementPtr = std::shared_ptr<const Element>;

struct Attribute {
    std::string name;
    std::string text;

    bool operator==(const Attribute&) const = default;
};

/// One node of a scene file. Attributes stay as they were typed, even wrongly, and are read through `prop`.
struct Element {
    /// How it sat in the file.
    enum class Spacing { NewLine, BlankLine, SameLine };

    Kind kind = kinds::unknown;
    Uid uid = 0;
    int line = 0;
    Spacing spacing = Spacing::NewLine;
    /// The tag of an unknown element, or all of a comment or other text.
    std::string content;
    std::vector<Attribute> attributes;
    std::vector<ElementPtr> children;

    /// With a new uid.
    static Element make(Kind kind);

    std::string_view tag() const { return kind == kinds::unknown ? std::string_view(content) : kind->tag; }
    std::string id() const { return value(prop::markId); }

    /// Null where the attribute is not written.
    const std::string* text(std::string_view name) const;
    bool has(const PropertyInfo& property) const { return text(property.name) != nullptr; }

    /// Nothing where it is not written, or is written wrongly.
    template <class T>
    std::optional<T> get(const Property<T>& property) const {
        const std::string* written = text(property.name);
        return written ? toOptional(parseValue<T>(property, *written)) : std::nullopt;
    }

    /// Falls back on the default.
    template <class T>
    T value(const Property<T>& property) const {
        if (std::optional<T> written = get(property)) {
            return std::move(*written);
        }
        return property.fallback.empty() ? T{} : required(parseValue<T>(property, property.fallback));
    }

    /// A new attribute takes its place in the schema's order.
    Element& setText(std::string_view name, std::string text);
    Element& unset(std::string_view name);
    Element& unset(const PropertyInfo& property) { return unset(property.name); }

    template <class T>
    Element& set(const Property<T>& property, const std::type_identity_t<T>& newValue) {
        return setText(property.name, formatValue(newValue));
    }

    /// These go by `isKindOf`. The pointers last as long as this element does.
    std::vector<const Element*> all(Kind childKind) const;
    const Element* first(Kind childKind) const;
    const Element* withId(Kind childKind, std::string_view childId) const;

    /// The elements among which its children's ids are unique: those children, and any things that they hold.
    std::vector<ElementPtr> scope() const;

    Element& add(Element child);
    ElementPtr share() const { return std::make_shared<const Element>(*this); }
};

/// The element and all that it holds, in file order.
template <class Visitor>
void visitBelow(const Element& element, const Visitor& visitor) {
    visitor(element);
    for (const ElementPtr& child : element.children) {
        visitBelow(*child, visitor);
    }
}

/// A problem at `element`'s line.
Diagnostic errorAt(const Element& element, std::string code, std::string message);
Diagnostic warningAt(const Element& element, std::string code, std::string message);

} // namespace hitmark
