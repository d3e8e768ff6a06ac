/// What happens in a scene, in plain English, for the boards.
#pragma once

#include "io/export/shot_table.h"
#include "output/seen_looks.h"
#include "output/story_beats.h"
#include "stage/doorways.h"
#include "stage/features/action/action.h"

namespace hitmark {

/// Whether it is of the kind that the editor gives, such as `m1` or `mug2`, and so tells a reader nothing.
bool isMadeUpId(std::string_view id);

/// What a thing is, such as "mug" or "door".
std::string nounFor(const StageActor& thing);

/// Null for a plain mark, and for an action that could not be staged.
const Deed* deedAtMark(const StageActor& actor, std::size_t mark);

/// The first that is reached after that time; or the number of marks, if none is.
std::size_t nextMarkOf(const ActorPath& path, double time);

bool isOnStairs(const Stage& stage, const Vec3& feet);

/// "sits" or "opens", of the action at that mark. Empty for a plain mark.
std::string verbAtMark(const StageActor& actor, std::size_t mark);

/// "to" and "the chair", or "up to" and "Mara".
struct Errand {
    std::string preposition;
    std::string goal;
};

/// It keeps a reference to the stage.
class Narrator {
public:
    explicit Narrator(const Stage& stage) : m_stage(stage), m_names(stage) {}

    /// "Mara", or "the mug".
    std::string nameOf(std::size_t actor) const;
    /// "Mara takes the mug", of the action at that mark.
    std::string actionAt(std::size_t actor, std::size_t mark) const;
    /// "Mara backs away from Jon". Of a door that hides whoever moves it, "the door opens".
    std::string tell(const StoryBeat& beat, bool isActorSeen) const;
    /// "Jon looks at Mara", or "Jon watches Mara go".
    std::string tell(const SeenLook& look) const;
    /// "Ben", "Ben and Ada", or "Ben and 5 others".
    std::string namesOf(std::span<const std::size_t> actors) const;
    /// Nothing unless what they come to next after that time is an action, a door, or a thing that they end at after
    /// the talk.
    std::optional<Errand> errandAt(std::size_t actor, double time) const;
    /// "on the stairs" or "at the top of the stairs", if that is where they have gone in that time. Otherwise empty.
    std::string placeAfter(std::size_t actor, const TimeSpan& span) const;

private:
    /// "it", if nothing is seen to leave their hands.
    std::string thingLetGo(std::size_t actor, double beat) const;
    /// The one that they go through before their next mark. They have a path.
    std::optional<std::size_t> doorAhead(std::size_t actor, double time, std::size_t nextMark) const;

    const Stage& m_stage;
    CastNames m_names;
    mutable std::map<std::size_t, std::vector<DoorPassage>> m_passages; ///< By actor, as they are asked for.
};

} // namespace hitmark
