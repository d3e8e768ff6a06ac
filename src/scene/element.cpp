#include "scene/element.h"

#include <atomic>

namespace hitmark {

Element Element::make(Kind kind) {
    static std::atomic<Uid> lastUid = 0;
    return {kind, ++lastUid};
}

const std::string* Element::text(std::string_view name) const {
    const auto found = std::ranges::find(attributes, name, &Attribute::name);
    return found == attributes.end() ? nullptr : &found->text;
}

Element& Element::setText(std::string_view name, std::string text) {
    if (const auto found = std::ranges::find(attributes, name, &Attribute::name); found != attributes.end()) {
        found->text = std::move(text);
        return *this;
    }
    const std::span<const PropertyInfo* const> order = kind->properties();
    const auto rank = [&](std::string_view of) { return std::ranges::find(order, of, &PropertyInfo::name); };
    const auto later =
        std::ranges::find_if(attributes, [&](const Attribute& other) { return rank(other.name) > rank(name); });
    attributes.insert(later, {std::string(name), std::move(text)});
    return *this;
}

Element& Element::unset(std::string_view name) {
    std::erase_if(attributes, [&](const Attribute& attribute) { return attribute.name == name; });
    return *this;
}

std::vector<const Element*> Element::all(Kind childKind) const {
    std::vector<const Element*> found;
    for (const ElementPtr& child : children) {
        if (isKindOf(child->kind, childKind)) {
            found.push_back(child.get());
        }
    }
    return found;
}

const Element* Element::first(Kind childKind) const {
    const auto found =
        std::ranges::find_if(children, [&](const ElementPtr& child) { return isKindOf(child->kind, childKind); });
    return found == children.end() ? nullptr : found->get();
}

const Element* Element::withId(Kind childKind, std::string_view childId) const {
    const auto found = std::ranges::find_if(
        children, [&](const ElementPtr& child) { return isKindOf(child->kind, childKind) && child->id() == childId; });
    return found == children.end() ? nullptr : found->get();
}

std::vector<ElementPtr> Element::scope() const {
    std::vector<ElementPtr> found;
    found.reserve(children.size());
    for (const ElementPtr& child : children) {
        found.push_back(child);
        if (child->kind->holdsThings) {
            std::ranges::move(child->scope(), std::back_inserter(found));
        }
    }
    return found;
}

Element& Element::add(Element child) {
    children.push_back(std::make_shared<const Element>(std::move(child)));
    return *this;
}

Diagnostic errorAt(const Element& element, std::string code, std::string message) {
    return {Severity::Error, std::move(code), std::move(message), element.line, element.uid};
}

Diagnostic warningAt(const Element& element, std::string code, std::string message) {
    return {Severity::Warning, std::move(code), std::move(message), element.line, element.uid};
}

} // namespace hitmark
