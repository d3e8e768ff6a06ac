/// Leads a path round the set and over its surfaces.
#pragma once

#include "motion/path_builder.h"
#include "set/route_finder.h"
#include "set/walk_tile.h"
#include "stage/graph/graph.h"

namespace hitmark {

/// What an actor's routes must leave room for. Nothing if its path goes direct, or the scene has neither a set nor
/// actions.
const std::optional<BodySize>& routedBodyOf(Graph& graph, Uid actor);

struct BlockedLeg {
    std::size_t mark = 0; ///< That it leads to.
    const char* cause = "";
    bool squeezes = false; ///< It has a way all the same, through a gap that is too narrow.
};

/// The way that a body would take between two places to stand. Nothing if there is none.
std::optional<Trail> trailBetween(Graph& graph, const BodySize& body, const Vec3& from, const Vec3& to,
                                  std::vector<WalkMap::Pillar> pillars = {});

/// Gives a way to each leg that is blocked or not level. The marks already stand on the set.
std::vector<BlockedLeg> routePlan(Graph& graph, Uid actor, PathPlan& plan, const BodySize& body);

} // namespace hitmark
