/// The graph's view of the scene. Each of these is a node that holds as little as it can, so that a rule which asks for
/// an actor's looks is left alone when its marks move. A `thing` is the uid of one that the roster lists.
#pragma once

#include "scene/scene.h"
#include "stage/graph/graph.h"

namespace hitmark {

/// A thing, or one of the several actors that it stands for.
struct ThingKey {
    Uid element = 0;
    std::size_t member = 0;

    auto operator<=>(const ThingKey&) const = default;
};

struct Listing {
    Uid element = 0;
    Kind kind;
    std::string id;
    std::size_t actorCount = 0; ///< 0 for what is not an actor, and more than 1 for a volley.

    bool operator==(const Listing&) const = default;
};

std::size_t actorCountOf(const Element& thing);

/// Every thing that the format defines, in file order.
const std::vector<Listing>& rosterOf(Graph& graph);
/// The first with that id, by `isKindOf`; 0 if there is none.
Uid thingNamed(Graph& graph, Kind kind, const std::string& id);
/// The same for an actor, but it reports an unknown id at `where`.
Uid requireActorNamed(Graph& graph, const std::string& id, const Element& where);
/// The thing that it is written inside; 0 for most.
Uid holderOf(Graph& graph, Uid thing);
/// Sorted, to suggest one. A rule that asks depends on them all, so ask only after an error.
Names idsOf(Graph& graph, Kind kind);

/// Beside `Stage::actors`.
const std::vector<ThingKey>& actorKeysOf(Graph& graph);
const ThingKey& actorKeyAt(Graph& graph, std::size_t index);
Kind kindOfActor(Graph& graph, std::size_t index);
/// Of the first actor that the thing stands for.
std::size_t actorIndexOf(Graph& graph, Uid thing);

/// With all that it holds. Any edit in there changes it, so prefer the functions below.
const ElementPtr& wholeThing(Graph& graph, Uid thing);
/// The element with no children.
const Element& attributesOf(Graph& graph, Uid thing);
/// For a piece of the set that has none, a name such as `window#2`.
const std::string& idOf(Graph& graph, Uid thing);
const std::vector<ElementPtr>& childrenOf(Graph& graph, Uid thing, Kind kind);
/// Its own kind, and then each that it holds at any depth.
const std::vector<Kind>& kindsIn(Graph& graph, Uid thing);

/// The root with no children.
const Element& sceneAttributesOf(Graph& graph);
double fpsOf(Graph& graph);

} // namespace hitmark
