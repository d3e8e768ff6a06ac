#include "scene/scene.h"

#include <array>
#include <utility>

namespace hitmark {

namespace {

/// Which child to take at each level.
using ChildIndices = std::vector<std::size_t>;

bool findPlace(const Element& element, Uid uid, ChildIndices& indices) {
    for (std::size_t i = 0; element.uid != uid && i < element.children.size(); ++i) {
        if (findPlace(*element.children[i], uid, indices)) {
            indices.insert(indices.begin(), i);
            return true;
        }
    }
    return element.uid == uid;
}

/// As far as the indices can be followed.
std::vector<const Element*> elementsAlong(const Element& root, const ChildIndices& indices) {
    std::vector<const Element*> passed{&root};
    for (std::size_t i = 0; i < indices.size() && indices[i] < passed.back()->children.size(); ++i) {
        passed.push_back(passed.back()->children[indices[i]].get());
    }
    return passed;
}

bool isAlike(const Element& one, const Element& other) {
    return one.attributes == other.attributes && one.children == other.children;
}

ElementPtr rewritten(const ElementPtr& element, const Scene::Filter& filter, const Scene::Change& change) {
    std::shared_ptr<Element> copy;
    const auto draft = [&]() -> Element& {
        if (!copy) {
            copy = std::make_shared<Element>(*element);
        }
        return *copy;
    };
    for (std::size_t i = 0; i < element->children.size(); ++i) {
        if (ElementPtr child = rewritten(element->children[i], filter, change); child != element->children[i]) {
            draft().children[i] = std::move(child);
        }
    }
    if (filter(*element)) {
        change(draft());
    }
    return copy && !isAlike(*copy, *element) ? copy : element;
}

} // namespace

Scene::Scene()
    : m_document(Element::make(kinds::document)
                     .add(Element::make(kinds::scene).set(prop::version, formatVersion).set(prop::fps, 24))
                     .share()) {}

std::vector<ElementPtr> Scene::things() const {
    return root().scope();
}

std::vector<const Element*> Scene::all(Kind kind) const {
    std::vector<const Element*> found;
    for (const ElementPtr& thing : things()) {
        if (isKindOf(thing->kind, kind)) {
            found.push_back(thing.get());
        }
    }
    return found;
}

const Element* Scene::first(Kind kind) const {
    const std::vector<const Element*> found = all(kind);
    return found.empty() ? nullptr : found.front();
}

const Element* Scene::withId(Kind kind, std::string_view id) const {
    const std::vector<const Element*> candidates = all(kind);
    const auto found = std::ranges::find(candidates, id, &Element::id);
    return found == candidates.end() ? nullptr : *found;
}

const Element* Scene::thingAround(Uid uid) const {
    const std::vector<const Element*> holders = lineage(uid);
    const Element* thing = nullptr;
    for (std::size_t i = 1; i < holders.size() && holders[i - 1]->kind->holdsThings; ++i) {
        thing = holders[i];
    }
    return thing;
}

const Element* Scene::find(Uid uid) const {
    const std::vector<const Element*> found = lineage(uid);
    return found.empty() ? nullptr : found.back();
}

std::vector<const Element*> Scene::lineage(Uid uid) const {
    // The panels ask for the same few elements on every repaint, so the place that last led to each is tried first.
    thread_local std::array<ChildIndices, 251> recent;
    ChildIndices& indices = recent[uid % recent.size()];
    if (std::vector<const Element*> found = elementsAlong(root(), indices); found.back()->uid == uid) {
        return found;
    }
    indices.clear();
    return uid != 0 && findPlace(root(), uid, indices) ? elementsAlong(root(), indices) : std::vector<const Element*>();
}

const Element* Scene::enclosing(Uid uid, Kind kind) const {
    const std::vector<const Element*> found = lineage(uid);
    const auto holder =
        std::find_if(found.rbegin(), found.rend(), [&](const Element* each) { return isKindOf(each->kind, kind); });
    return holder == found.rend() ? nullptr : *holder;
}

void Scene::visit(const Visitor& visitor) const {
    visitor(root(), root());
    for (const ElementPtr& thing : things()) {
        if (thing->kind->holdsThings) {
            visitor(*thing, *thing);
        } else {
            visitBelow(*thing, [&](const Element& element) { visitor(element, *thing); });
        }
    }
}

void Scene::visit(const UidSet& uids, const Visitor& visitor) const {
    if (uids.size() > 1) {
        visit([&](const Element& element, const Element& top) {
            if (uids.contains(element.uid)) {
                visitor(element, top);
            }
        });
        return;
    }
    for (const Uid uid : uids) {
        if (const Element* element = find(uid)) {
            const Element* top = thingAround(uid);
            visitor(*element, top ? *top : root());
        }
    }
}

Scene Scene::update(Uid uid, const Change& change) const {
    std::vector<const Element*> holders = lineage(uid);
    if (holders.empty()) {
        return *this;
    }
    const Element* old = holders.back();
    auto copy = std::make_shared<Element>(*old);
    change(*copy);
    if (isAlike(*copy, *old)) {
        return *this;
    }
    holders.pop_back();
    holders.insert(holders.begin(), m_document.get());
    for (auto holder = holders.rbegin(); holder != holders.rend(); ++holder) {
        const ElementPtr child = std::exchange(copy, std::make_shared<Element>(**holder));
        *std::ranges::find(copy->children, std::exchange(old, *holder),
                           [](const ElementPtr& each) { return each.get(); }) = child;
    }
    return Scene(std::move(copy));
}

Scene Scene::update(const UidSet& uids, const Change& change) const {
    if (uids.size() == 1) {
        return update(*uids.begin(), change);
    }
    return updateWhere([&](const Element& element) { return uids.contains(element.uid); }, change);
}

Scene Scene::updateWhere(const Filter& filter, const Change& change) const {
    // The document's other children are left alone: the kept takes are among them.
    const auto root = std::ranges::find(m_document->children, Kind(kinds::scene), &Element::kind);
    ElementPtr changed = rewritten(*root, filter, change);
    if (changed == *root) {
        return *this;
    }
    auto document = std::make_shared<Element>(*m_document);
    document->children.begin()[root - m_document->children.begin()] = std::move(changed);
    return Scene(std::move(document));
}

Scene Scene::remove(const UidSet& uids) const {
    return updateWhere([](const Element& element) { return !element.children.empty(); },
                       [&](Element& parent) {
                           std::erase_if(parent.children,
                                         [&](const ElementPtr& child) { return uids.contains(child->uid); });
                       });
}

Scene Scene::add(Uid parent, const Element& child) const {
    return update(parent, [&](Element& holder) {
        if (child.kind->isInFormat() && !holder.kind->holds(*child.kind)) {
            return;
        }
        std::vector<ElementPtr>& children = holder.children;
        const auto last = std::ranges::find(children.rbegin(), children.rend(), child.kind, &Element::kind);
        const bool leads = child.kind->leads || !child.kind->isInFormat();
        auto place = last != children.rend() || leads ? last.base() : children.end();
        while (place != children.end() && (*place)->spacing == Element::Spacing::SameLine) {
            ++place;
        }
        children.insert(place, child.share());
    });
}

} // namespace hitmark
