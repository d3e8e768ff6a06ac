/// What the staging of any action starts from, and the search for a spot to do it in.
#pragma once

#include "stage/features/action/room.h"
#include "stage/features/action/staging.h"

namespace hitmark {

/// A person, as an action finds them.
struct Presence {
    /// How a partner comes to face the actor.
    enum class Freedom {
        Heading, ///< Its mark takes whatever heading is needed.
        Steps,   ///< It turns on the spot.
        None,
    };

    Player player;
    std::optional<Stance> place; ///< Nothing at the start of a path.
    bool hasStopped = false;     ///< There, so that the action may be done without a step.
    std::shared_ptr<const Seated> seat;
    Hands hands;
    double turn = 0; ///< On the spot, from `place`.
    Freedom freedom = Freedom::Steps;

    /// Where its hips are and the way that they face, if it stays.
    Stance root() const;
    /// The wanted hand if that is free, or else the other. Nothing if neither is.
    std::optional<std::size_t> freeHand(std::size_t wanted) const;
    /// Whether either hand has anything in it, even a part of the model.
    bool hasHandFull() const;
    /// The one that carries the item.
    std::optional<std::size_t> handWith(Uid item) const;
};

struct SpotCandidate {
    Stance stance;
    double cost = 0;
    int variant = 0;    ///< For the action's own use.
    bool stays = false; ///< It is where the actor already stands or sits.
};

/// What came of trying one spot.
struct Attempt {
    /// By how many metres it is out of reach; endless if something is in the way.
    double shortfall = infinity;
    Staging staging;
};

struct ActionSite {
    Graph& graph;
    MarkIndex mark;
    const Element& element;
    Presence self;
    std::optional<Vec3> origin; ///< Where it comes from.
    Room room;
    std::vector<WalkMap::Pillar> inTheWay; ///< Besides the set, for the length of a walk.
    /// How hard a take or a put tries. Each is for what the one before has not reached.
    enum class Effort { Usual, Tiptoe, Jump };
    Effort effort = Effort::Usual;

    const Player& player() const { return self.player; }
    std::string nameOf(Uid thing) const;
    /// As `hand` has it.
    std::optional<std::size_t> writtenHand() const;
    /// A thing's position and rotation at about the time of the action, had nobody moved it.
    Transform frameOfThing(Uid thing) const;

    /// With the actor as it was, and no moves.
    Staging unmoved() const;
    Staging missed(std::string why, std::optional<Fix> fix = std::nullopt) const;
    /// To be filled in. The actor keeps its seat only if it stays.
    Staging stagingAt(const SpotCandidate& spot) const;

    /// Of walking to the stance and turning there, and of being off the `angle` that is written.
    /// `target` is what that angle goes round.
    double costOf(const Stance& stance, const Transform& target) const;
    /// Spots all round a point, at each of the distances, from which it is `aside` to the left of straight ahead.
    /// The first distance is the best. One of them is at exactly `bearing` from it, unless an `angle` is written.
    std::vector<SpotCandidate> spotsRound(const Transform& target, std::span<const double> distances, double aside,
                                          double bearing) const;
    /// Where it already is, turned so that `point` is `aside` unless it sits. Nothing if it has not stopped, or is told
    /// where to stand.
    std::optional<SpotCandidate> spotInPlace(const Vec3& point, double aside) const;
    /// Round the set; infinite if there is no way.
    double metresToWalk(const Vec3& from, const Vec3& to) const;
    /// How many metres longer the walk there is than the straight line; infinite if there is no way.
    double detourTo(const Vec3& place) const;

    /// Tries the spots from the cheapest on, and gives the first that works. Otherwise it is a miss: `what` is then
    /// "the mug", for "the mug is 0.2 m out of reach".
    Staging firstThatWorks(std::vector<SpotCandidate> spots, const std::string& what,
                           const std::function<Attempt(const SpotCandidate&)>& attempt) const;
};

/// A thing's position and rotation at about that time, for the path of `actor`. One that is driven about is taken at
/// its nearest stop, so that this never waits for its timetable, which may be waiting for the actor.
Transform roughFrameOf(Graph& graph, Uid thing, Uid actor, double time);

/// The partner of an action, as that finds them. They can act.
Presence partnerPresence(Graph& graph, const MarkIndex& partner, const MarkIndex& action);

/// The miss of a `put` or a `give` whose item the actor does not hold.
Staging notInHand(const ActionSite& site, Uid item);

// One for each kind of action. The target is there.

Staging stageSit(const ActionSite& site, Uid thing);
Staging stageStand(const ActionSite& site);
Staging stageDoor(const ActionSite& site, Uid door);
Staging stageTake(const ActionSite& site, Uid item);
/// `support` is 0 for the floor.
Staging stagePut(const ActionSite& site, Uid item, Uid support);
Staging stageGive(const ActionSite& site, Uid item, const MarkIndex& partner);
Staging stageGreet(const ActionSite& site, const MarkIndex& partner);
Staging stageStrike(const ActionSite& site, const MarkIndex& partner);

} // namespace hitmark
