/// The people who stand or sit in the way of a walker's legs, and the parked vehicles and low things there.
#pragma once

#include "set/walk_map.h"
#include "stage/features/path/written_path.h"
#include "stage/part.h"

namespace hitmark {

/// By the mark that the leg leads to. It goes by rough times, and so leaves out whoever only pauses.
using Bystanders = std::map<std::size_t, std::vector<WalkMap::Pillar>>;
const Bystanders& bystandersOf(Graph& graph, Uid walker);

/// The others who stand at a plain mark, or have no path, at about that time.
std::vector<WalkMap::Pillar> peopleStandingAt(Graph& graph, double time, Uid actor, Uid partner = 0);
/// Where the nearest of those stands, at any time in the span.
std::optional<Vec3> nearestStanding(Graph& graph, const TimeSpan& span, Uid actor, const Vec3& place);

} // namespace hitmark
