/// What the file asks of the times of a path's steps: pinned arrivals and beats, waits, and partners who must meet.
#pragma once

#include "motion/path_builder.h"
#include "stage/features/path/written_path.h"

namespace hitmark {

/// The mark's `time`, and an action's `hit`. Nothing if it has none, or that is wrong.
std::optional<double> pinnedTimeOf(Graph& graph, const MarkIndex& mark);
std::optional<double> pinnedBeatOf(Graph& graph, const MarkIndex& mark);

struct AskedArrival {
    enum class Kind {
        Exactly,
        ForBeat,    ///< Exactly, or as soon after as a person can.
        ForPartner, ///< No later, if a person can.
    };

    double time = 0;
    Kind kind = Kind::Exactly;
};

std::optional<AskedArrival> arrivalAskedAt(Graph& graph, Uid actor, std::size_t step);

/// Solves the legs up to the step, at the pace that its arrival asks for.
void advanceToStep(Graph& graph, Uid actor, std::size_t step, PathBuilder& builder);
/// Keeps the builder at the step, which it has just reached, for as long as that waits.
void waitAtStep(Graph& graph, Uid actor, std::size_t step, PathBuilder& builder);

} // namespace hitmark
