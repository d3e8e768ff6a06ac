/// Who does what to whom, as it is written. None of this changes when a mark or a thing is moved.
#pragma once

#include "stage/features/action/schema.h"
#include "stage/features/path/written_path.h"

namespace hitmark {

struct WrittenAction {
    MarkIndex mark;
    Kind kind;
    Uid target = 0;          ///< 0 if there is none of that name.
    std::string partnerMark; ///< As the target names it.
    Uid item = 0;            ///< That is taken, put or given.

    bool operator==(const WrittenAction&) const = default;
};

bool sceneHasActions(Graph& graph);
/// Those whose target or item is the thing, in file order.
const std::vector<WrittenAction>& actionsNaming(Graph& graph, Uid thing);

/// Whether it does an action, or is the partner in one.
bool takesPartInActions(Graph& graph, Uid actor);
/// Whether an action takes it.
bool isHandled(Graph& graph, Uid thing);
/// Whether an action sits or lies on it, puts something on it, or takes something off it.
bool bearsAnAction(Graph& graph, Uid thing);

/// The actions in which an actor is the partner, by the mark at which each finds it; 0 if it has no path.
using Engagements = std::map<std::size_t, std::vector<WrittenAction>>;
const Engagements& engagementsOf(Graph& graph, Uid actor);

/// Nothing if it names none. That of an actor with no path is 0.
std::optional<std::size_t> markOfPartner(const std::vector<const Element*>& marks, const std::string& id);

} // namespace hitmark
