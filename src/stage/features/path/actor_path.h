/// An actor's path, solved.
#pragma once

#include "base/diagnostic.h"
#include "motion/trajectory.h"
#include "scene/time_ref.h"
#include "stage/part.h"

#include <map>
#include <memory>

namespace hitmark {

/// What a mark rides on.
struct MarkTie {
    Uid thing = 0;                 ///< Or the actor whose mark it is.
    Transform frame;               ///< Level, and with no scale.
    std::optional<double> takenAt; ///< Of a thing that moves.

    bool operator==(const MarkTie&) const = default;
};

/// What an action has besides its arrival and its departure.
struct ActionTiming {
    double beat = 0;
    double rest = 0; ///< When the actor gets to where the action ends; later than the beat only at a door.
};

/// All of it is in the world, unless the actor's parent moves or leans; see `pathFrameOf`.
struct ActorPath {
    Uid element = 0;
    /// These have one for each mark of `spec`.
    std::vector<Uid> markElements;
    std::vector<int> markLines;
    std::vector<std::string> markIds;
    PathSpec spec;
    std::shared_ptr<const Trajectory> trajectory;
    Transform base;                              ///< The frame of the marks that ride on nothing.
    std::map<std::size_t, MarkTie> ties;         ///< By mark.
    std::map<std::size_t, ActionTiming> actions; ///< By mark.
    bool isRouted = false;                       ///< It stands on the set, and goes round it.

    /// That in which the mark's position, velocity and heading are written.
    const Transform& frameOfMark(std::size_t mark) const {
        const auto tie = ties.find(mark);
        return tie == ties.end() ? base : tie->second.frame;
    }
    /// Nothing for the beat of a plain mark.
    std::optional<double> timeAt(std::size_t mark, MarkMoment moment) const;
    /// The first mark has always been stood at, and the last is never left.
    TimeSpan stayAt(std::size_t mark) const;
    /// Nothing while it travels, until `early` seconds before it arrives.
    std::optional<std::size_t> markStoodAt(double time, double early = 0) const;

    /// "mark 'door' of 'jav'", or "mark 2 of 'jav'".
    std::string describeMark(std::size_t mark, const std::string& actorId) const;
};

} // namespace hitmark
