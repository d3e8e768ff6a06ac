#include "scene/scene.h"

#include <array>

namespace hitmark {

namespace {

/// Which child to take at each level.
using Turnings = std::vector<std::size_t>;

bool findTurnings(const Element& element, Uid uid, Turnings& turnings) {
    for (std::size_t i = 0; element.uid != uid && i < element.children.size(); ++i) {
        if (findTurnings(*element.children[i], uid, turnings)) {
            turnings.insert(turnings.begin(), i);
            return true;
        }
    }
    return element.uid == uid;
}

/// As far as the turnings can be followed.
std::vector<const Element*> elementsAlong(const Element& root, const Turnings& turnings) {
    std::vector<const Element*> passed{&root};
    for (std::size_t i = 0; i < turnings.size() && turnings[i] < passed.back()->children.size(); ++i) {
        passed.push_back(passed.back()->children[turnings[i]].get());
    }
    return passed;
}

ElementPtr rewritten(const ElementPtr& element, const Scene::Filter& filter, const Scene::Change& change) {
    std::shared_ptr<Element> copy;
    const auto draft = [&]() -> Element& { return *(copy = copy ? copy : std::make_shared<Element>(*element)); };
    for (std::size_t i = 0; i < element->children.size(); ++i) {
        if (ElementPtr child = rewritten(element->children[i], filter, change); child != element->children[i]) {
            draft().children[i] = std::move(child);
        }
    }
    if (filter(*element)) {
        change(draft());
    }
    return copy && (copy->attributes != element->attributes || copy->children != element->children) ? copy : element;
}

} // namespace

Scene::Scene()
    : m_document(Element::make(Kind::Document)
                     .add(Element::make(Kind::Scene).set(prop::version, formatVersion).set(prop::fps, 24))
                     .share()) {}

const Element* Scene::find(Uid uid) const {
    const std::vector<const Element*> found = lineage(uid);
    return found.empty() ? nullptr : found.back();
}

std::vector<const Element*> Scene::lineage(Uid uid) const {
    // The panels ask for the same few elements on every repaint, so the way that last led to each is tried first.
    thread_local std::array<Turnings, 251> recent;
    Turnings& turnings = recent[uid % recent.size()];
    if (std::vector<const Element*> found = elementsAlong(root(), turnings); found.back()->uid == uid) {
        return found;
    }
    turnings.clear();
    return uid != 0 && findTurnings(root(), uid, turnings) ? elementsAlong(root(), turnings)
                                                           : std::vector<const Element*>();
}

const Element* Scene::enclosing(Uid uid, Kind kind) const {
    const std::vector<const Element*> found = lineage(uid);
    const auto holder = std::ranges::find_if(found, [&](const Element* each) { return isKindOf(each->kind, kind); });
    return holder == found.end() ? nullptr : *holder;
}

void Scene::visit(const Visitor& visitor) const {
    visitor(root(), root());
    for (const ElementPtr& top : root().children) {
        visitBelow(*top, [&](const Element& element) { visitor(element, *top); });
    }
}

Scene Scene::update(Uid uid, const Change& change) const {
    return updateWhere([&](const Element& element) { return element.uid == uid; }, change);
}

Scene Scene::update(const UidSet& uids, const Change& change) const {
    return updateWhere([&](const Element& element) { return uids.contains(element.uid); }, change);
}

Scene Scene::updateWhere(const Filter& filter, const Change& change) const {
    return Scene(rewritten(m_document, filter, change));
}

Scene Scene::remove(const UidSet& uids) const {
    return updateWhere(
        [](const Element& element) { return element.kind != Kind::Document && !element.children.empty(); },
        [&](Element& parent) {
            std::erase_if(parent.children, [&](const ElementPtr& child) { return uids.contains(child->uid); });
        });
}

Scene Scene::add(Uid parent, const Element& child) const {
    return update(parent, [&](Element& holder) {
        if (child.kind < Kind::Document && !infoOf(holder.kind).holds(child.kind)) {
            return;
        }
        std::vector<ElementPtr>& children = holder.children;
        const auto last = std::ranges::find(children.rbegin(), children.rend(), child.kind, &Element::kind);
        const bool leads = child.kind == Kind::Model || child.kind >= Kind::Environment || child.kind == Kind::Path;
        auto place = last != children.rend() || leads ? last.base() : children.end();
        while (place != children.end() && (*place)->spacing == Element::Spacing::SameLine) {
            ++place;
        }
        children.insert(place, child.share());
    });
}

} // namespace hitmark
