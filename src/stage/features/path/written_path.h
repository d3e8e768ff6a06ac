/// What a `path` element says, before any of its places or times are solved.
#pragma once

#include "stage/compiler/things.h"

#include <unordered_map>

namespace hitmark {

struct WrittenPath {
    ElementPtr element;
    std::vector<const Element*> marks; ///< Those that have a place.
    std::unordered_map<std::string, std::size_t> markById;
    /// The marks after the first that have a pinned arrival or an `until`. Each ends a stretch.
    std::vector<std::size_t> pins;
    bool isStrict = false;
    bool waits = false; ///< Some mark has an `until`.
    bool turns = false; ///< Some mark has a `toward` or a `facing`.
};

struct MarkIndex {
    Uid element = 0; ///< The actor.
    std::size_t mark = 0;

    auto operator<=>(const MarkIndex&) const = default;
};

/// Null if the actor has no marks.
const WrittenPath* writtenPathOf(Graph& graph, Uid actor);
bool hasPath(Graph& graph, Uid actor);
const Element& markElementOf(Graph& graph, const MarkIndex& mark);
/// As the author would write it, such as `jav.table`.
std::string nameOfMark(Graph& graph, const MarkIndex& mark);
/// Of an actor that is there.
Result<MarkIndex> markNamed(Graph& graph, Uid actor, const std::string& id);

} // namespace hitmark
