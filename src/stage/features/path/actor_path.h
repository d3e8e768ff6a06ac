/// An actor's path, solved.
#pragma once

#include "base/diagnostic.h"
#include "motion/trajectory.h"

#include <memory>

namespace hitmark {

struct ActorPath {
    Uid element = 0;
    /// These have one for each mark of `spec`.
    std::vector<Uid> markElements;
    std::vector<int> markLines;
    std::vector<std::string> markIds;
    PathSpec spec;
    std::shared_ptr<const Trajectory> trajectory;

    /// "mark 'door' of 'jav'", or "mark 2 of 'jav'".
    std::string describeMark(std::size_t mark, const std::string& actorId) const;
};

} // namespace hitmark
