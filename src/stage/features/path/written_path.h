/// What a `path` element says, before any of its places or times are solved.
#pragma once

#include "stage/compiler/things.h"

#include <set>
#include <unordered_map>

namespace hitmark {

/// What the solver takes for a mark. A plain mark is one step, and an action is three.
struct PathStep {
    enum class Role {
        Plain,
        Contact, ///< From the arrival to the beat.
        Rest,    ///< From wherever the action ends, until it is left.
        Rise,    ///< While the actor gets up, if it must.
    };

    std::size_t mark = 0;
    Role role = Role::Plain;
};

struct WrittenPath {
    ElementPtr element;
    std::vector<const Element*> marks; ///< Those that have a place, and the actions.
    std::unordered_map<std::string, std::size_t> markById;
    std::vector<PathStep> steps;
    std::vector<std::size_t> firstSteps; ///< By mark.
    std::set<std::size_t> engaged;       ///< The marks at which it is another's partner.
    /// The steps after the first that have a pinned arrival, or wait for something. Each ends a stretch.
    std::vector<std::size_t> pins;
    bool isStrict = false;
    bool loops = false;
    bool waits = false; ///< Some mark has an `until`.
    bool turns = false; ///< Some mark has a `toward` or a `facing`.

    bool acts() const { return steps.size() > marks.size(); }
    /// The one whose arrival or departure is that moment of the mark.
    std::size_t stepOf(std::size_t mark, MarkMoment moment) const;
    bool stopsAt(std::size_t mark) const;
};

struct MarkIndex {
    Uid element = 0; ///< The actor.
    std::size_t mark = 0;

    auto operator<=>(const MarkIndex&) const = default;
};

/// As `WrittenPath::marks`, without asking what others do at them.
std::vector<const Element*> writtenMarksOf(Graph& graph, Uid actor);
/// Null if the actor has no marks.
const WrittenPath* writtenPathOf(Graph& graph, Uid actor);
bool hasPath(Graph& graph, Uid actor);
const Element& markElementOf(Graph& graph, const MarkIndex& mark);
/// As the author would write it, such as `jav.table`.
std::string nameOfMark(Graph& graph, const MarkIndex& mark);
/// Of an actor that is there.
Result<MarkIndex> markNamed(Graph& graph, Uid actor, const std::string& id);

} // namespace hitmark
