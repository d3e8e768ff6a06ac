/// What happens in a scene, in plain English, for the boards.
#pragma once

#include "io/export/shot_table.h"

namespace hitmark {

/// Whether it is of the kind that the editor gives, such as `m1` or `mug2`, and so tells a reader nothing.
bool isMadeUpId(std::string_view id);

/// What a thing is, such as "mug" or "door".
std::string nounFor(const StageActor& thing);

/// "sits" or "opens", of the action at that mark. Empty for a plain mark.
std::string verbAtMark(const StageActor& actor, std::size_t mark);

/// It keeps a reference to the stage.
class Narrator {
public:
    explicit Narrator(const Stage& stage) : m_stage(stage), m_names(stage) {}

    /// "Mara", or "the mug".
    std::string nameOf(std::size_t actor) const;
    /// "Mara takes the mug", of the action at that mark.
    std::string actionAt(std::size_t actor, std::size_t mark) const;
    /// "Mara climbs the stairs" or "Jon gets up", of that time. Empty if they only walk about.
    std::string passageIn(std::size_t actor, const TimeSpan& span) const;

private:
    /// "it", if nothing is seen to leave their hands.
    std::string thingLetGo(std::size_t actor, double beat) const;

    const Stage& m_stage;
    CastNames m_names;
};

} // namespace hitmark
