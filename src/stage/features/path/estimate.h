/// Roughly where and when, from what is written alone. Places are solved before times, so these stand in for the
/// timetable wherever a place depends on who is there first, or still there. They may be out by a second or two.
#pragma once

#include "stage/features/path/written_path.h"
#include "stage/part.h"

namespace hitmark {

/// Unless it is written, it is less for a child in a path of actions, who would otherwise lunge from one to the next.
const double& cruiseOf(Graph& graph, Uid actor);

/// In the world. That of an action is its target's.
const Vec3& roughPlaceOf(Graph& graph, const MarkIndex& mark);

double roughArrivalAt(Graph& graph, const MarkIndex& mark);
/// It is endless at the two ends of a path.
TimeSpan roughStayAt(Graph& graph, const MarkIndex& mark);
/// Sorts marks by who gets to theirs first.
std::pair<double, MarkIndex> roughOrderOf(Graph& graph, const MarkIndex& mark);

struct Model;
/// How tall the model stands on that actor, at its own scale and its group's.
double statureOf(Graph& graph, Uid actor, const Model& model);

} // namespace hitmark
