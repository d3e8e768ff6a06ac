/// The document: what a scene file holds, and the basic edits from which all others are made.
#pragma once

#include "scene/element.h"

#include <functional>
#include <set>

namespace hitmark {

using UidSet = std::set<Uid>;

/// Exactly what a scene file holds. It is immutable, and copies share whatever an edit did not touch.
class Scene {
public:
    /// An empty scene.
    Scene();
    /// `document` has one `kinds::scene` child.
    explicit Scene(ElementPtr document) : m_document(std::move(document)) {}

    const Element& document() const { return *m_document; }
    const Element& root() const { return *m_document->first(kinds::scene); }
    double fps() const { return root().value(prop::fps); }

    /// What stands in the scene in its own right, with an id of the scene's, in file order. Ask for things through
    /// these rather than through the root's children, since a thing may be written inside another.
    std::vector<ElementPtr> things() const;
    /// These look among the things, and go by `isKindOf`.
    std::vector<const Element*> all(Kind kind) const;
    const Element* first(Kind kind) const;
    const Element* withId(Kind kind, std::string_view id) const;
    /// The element itself if it is a thing, or the nearest thing that holds it. Null for the root.
    const Element* thingAround(Uid uid) const;

    /// Pointers into a scene last as long as it, or a copy of it, does. Null where there is no such element.
    const Element* find(Uid uid) const;
    /// The element and those that hold it, outermost first; empty where there is no such element.
    std::vector<const Element*> lineage(Uid uid) const;
    /// The element itself, or the nearest that holds it.
    const Element* enclosing(Uid uid, Kind kind) const;

    /// Every element, in file order, with the child of the root that holds it (an actor, say).
    using Visitor = std::function<void(const Element& element, const Element& top)>;
    void visit(const Visitor& visitor) const;
    /// Those of `uids` that are there, likewise. A lone one is found without going through the rest.
    void visit(const UidSet& uids, const Visitor& visitor) const;

    using Change = std::function<void(Element&)>;
    using Filter = std::function<bool(const Element&)>;
    /// Each gives a scene that `isSameAs` this one if nothing came out different.
    [[nodiscard]] Scene update(Uid uid, const Change& change) const;
    [[nodiscard]] Scene update(const UidSet& uids, const Change& change) const;
    [[nodiscard]] Scene updateWhere(const Filter& filter, const Change& change) const;
    [[nodiscard]] Scene remove(const UidSet& uids) const;
    /// After the parent's other children of its kind; a first model goes before the actors.
    /// Does nothing if the format does not let that parent hold it.
    [[nodiscard]] Scene add(Uid parent, const Element& child) const;
    [[nodiscard]] Scene add(const Element& thing) const { return add(root().uid, thing); }

    /// Identity, which is quick; two scenes read from one file are not the same.
    bool isSameAs(const Scene& other) const { return m_document == other.m_document; }

    bool operator==(const Scene& other) const { return isSameAs(other); }

private:
    ElementPtr m_document;
};

} // namespace hitmark
