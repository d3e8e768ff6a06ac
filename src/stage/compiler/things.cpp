#include "stage/compiler/things.h"

#include "base/text.h"
#include "stage/features/actor/schema.h"

#include <fmt/format.h>

#include <unordered_map>

namespace hitmark {

namespace {

struct BareElement {
    Element element;

    explicit BareElement(const Element& whole)
        : element{.kind = whole.kind, .uid = whole.uid, .line = whole.line, .attributes = whole.attributes} {}

    bool operator==(const BareElement& other) const {
        return element.uid == other.element.uid && element.line == other.element.line &&
               element.attributes == other.element.attributes;
    }
};

struct ChildrenKey {
    Uid element = 0;
    Kind kind;

    auto operator<=>(const ChildrenKey&) const = default;
};

/// It cannot be compared, which would cost as much as the look-ups that it serves.
struct ThingIndex {
    std::vector<ElementPtr> inOrder;
    std::unordered_map<Uid, std::size_t> byUid;
    std::unordered_map<Uid, Uid> holders;
};

ThingIndex indexThings(Graph& graph, const WholeScene& /*key*/) {
    ThingIndex index{graph.input<Scene>().things()};
    std::erase_if(index.inOrder, [](const ElementPtr& thing) { return !thing->kind->isInFormat(); });
    index.byUid.reserve(index.inOrder.size());
    for (std::size_t i = 0; i < index.inOrder.size(); ++i) {
        const Element& thing = *index.inOrder[i];
        index.byUid.emplace(thing.uid, i);
        for (std::size_t child = 0; thing.kind->holdsThings && child < thing.children.size(); ++child) {
            index.holders.emplace(thing.children[child]->uid, thing.uid);
        }
    }
    return index;
}

ElementPtr lookUpThing(Graph& graph, const Uid& thing) {
    const ThingIndex& index = graph.get<indexThings>();
    return index.inOrder[index.byUid.at(thing)];
}

Uid lookUpHolder(Graph& graph, const Uid& thing) {
    return graph.get<indexThings>().holders.at(thing);
}

std::vector<Listing> listThings(Graph& graph, const WholeScene& /*key*/) {
    std::vector<Listing> roster;
    for (const ElementPtr& thing : graph.get<indexThings>().inOrder) {
        roster.push_back({thing->uid, thing->kind, thing->id(), actorCountOf(*thing)});
    }
    return roster;
}

std::map<std::string, Uid> indexIds(Graph& graph, const Kind& kind) {
    std::map<std::string, Uid> index;
    for (const Listing& listing : rosterOf(graph)) {
        if (isKindOf(listing.kind, kind)) {
            index.emplace(listing.id, listing.element);
        }
    }
    return index;
}

Uid lookUpId(Graph& graph, const std::pair<Kind, std::string>& key) {
    const std::map<std::string, Uid>& index = graph.get<indexIds>(key.first);
    const auto found = index.find(key.second);
    return found == index.end() ? 0 : found->second;
}

std::vector<ThingKey> listActors(Graph& graph, const WholeScene& /*key*/) {
    std::vector<ThingKey> keys;
    for (const Listing& listing : rosterOf(graph)) {
        for (std::size_t member = 0; member < listing.actorCount; ++member) {
            keys.push_back({listing.element, member});
        }
    }
    return keys;
}

std::map<Uid, std::size_t> indexActors(Graph& graph, const WholeScene& /*key*/) {
    const std::vector<ThingKey>& keys = actorKeysOf(graph);
    std::map<Uid, std::size_t> index;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        index.emplace(keys[i].element, i);
    }
    return index;
}

struct ActorIndex {
    std::size_t index = 0;

    auto operator<=>(const ActorIndex&) const = default;
};

ThingKey lookUpActorKey(Graph& graph, const ActorIndex& key) {
    return actorKeysOf(graph).at(key.index);
}

std::size_t lookUpActorIndex(Graph& graph, const Uid& thing) {
    return graph.get<indexActors>().at(thing);
}

BareElement readAttributes(Graph& graph, const Uid& thing) {
    return BareElement(*wholeThing(graph, thing));
}

std::map<Uid, std::string> nameUnnamed(Graph& graph, const WholeScene& /*key*/) {
    std::map<Kind, int> counts;
    std::map<Uid, std::string> names;
    for (const Listing& listing : rosterOf(graph)) {
        if (const int number = ++counts[listing.kind]; listing.id.empty()) {
            names.emplace(listing.element, fmt::format("{}#{}", listing.kind->tag, number));
        }
    }
    return names;
}

std::string readId(Graph& graph, const Uid& thing) {
    const Element& element = attributesOf(graph, thing);
    const bool needsName =
        element.id().empty() && isKindOf(element.kind, kinds::actor) && element.kind->has(prop::markId);
    return needsName ? graph.get<nameUnnamed>().at(thing) : element.id();
}

std::vector<ElementPtr> readChildren(Graph& graph, const ChildrenKey& key) {
    std::vector<ElementPtr> children;
    std::ranges::copy_if(wholeThing(graph, key.element)->children, std::back_inserter(children),
                         [&](const ElementPtr& child) { return child->kind == key.kind; });
    return children;
}

void gatherKinds(const Element& element, std::vector<Kind>& found) {
    if (element.kind->isInFormat() && std::ranges::count(found, element.kind) == 0) {
        found.push_back(element.kind);
    }
    // Things inside it are compiled in their own right.
    if (!element.kind->holdsThings) {
        for (const ElementPtr& child : element.children) {
            gatherKinds(*child, found);
        }
    }
}

std::vector<Kind> readKinds(Graph& graph, const Uid& thing) {
    std::vector<Kind> found;
    gatherKinds(*wholeThing(graph, thing), found);
    return found;
}

BareElement readSceneAttributes(Graph& graph, const WholeScene& /*key*/) {
    return BareElement(graph.input<Scene>().root());
}

double readFps(Graph& graph, const WholeScene& /*key*/) {
    return sceneAttributesOf(graph).value(prop::fps);
}

} // namespace

std::size_t actorCountOf(const Element& thing) {
    if (!isKindOf(thing.kind, kinds::actor)) {
        return 0;
    }
    const Property<double>* count = thing.kind->limit.countedBy;
    return count ? static_cast<std::size_t>(thing.value(*count)) : 1;
}

const std::vector<Listing>& rosterOf(Graph& graph) {
    return graph.get<listThings>();
}

Uid thingNamed(Graph& graph, Kind kind, const std::string& id) {
    return graph.get<lookUpId>({kind, id});
}

Uid requireActorNamed(Graph& graph, const std::string& id, const Element& where) {
    const Uid actor = thingNamed(graph, kinds::actor, id);
    if (actor == 0) {
        graph.report(errorAt(where, "unknown-id",
                             fmt::format("there is no actor '{}'{}", id, suggestion(id, idsOf(graph, kinds::actor)))));
    }
    return actor;
}

Uid holderOf(Graph& graph, Uid thing) {
    return kinds::scene.holds(*kindsIn(graph, thing).front()) ? 0 : graph.get<lookUpHolder>(thing);
}

Names idsOf(Graph& graph, Kind kind) {
    return sortedKeysOf(graph.get<indexIds>(kind));
}

const std::vector<ThingKey>& actorKeysOf(Graph& graph) {
    return graph.get<listActors>();
}

const ThingKey& actorKeyAt(Graph& graph, std::size_t index) {
    return graph.get<lookUpActorKey>({index});
}

Kind kindOfActor(Graph& graph, std::size_t index) {
    return kindsIn(graph, actorKeyAt(graph, index).element).front();
}

std::size_t actorIndexOf(Graph& graph, Uid thing) {
    return graph.get<lookUpActorIndex>(thing);
}

const ElementPtr& wholeThing(Graph& graph, Uid thing) {
    return graph.get<lookUpThing>(thing);
}

const Element& attributesOf(Graph& graph, Uid thing) {
    return graph.get<readAttributes>(thing).element;
}

const std::string& idOf(Graph& graph, Uid thing) {
    return graph.get<readId>(thing);
}

const std::vector<ElementPtr>& childrenOf(Graph& graph, Uid thing, Kind kind) {
    return graph.get<readChildren>({thing, kind});
}

const std::vector<Kind>& kindsIn(Graph& graph, Uid thing) {
    return graph.get<readKinds>(thing);
}

const Element& sceneAttributesOf(Graph& graph) {
    return graph.get<readSceneAttributes>().element;
}

double fpsOf(Graph& graph) {
    return graph.get<readFps>();
}

} // namespace hitmark
