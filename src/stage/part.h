/// What one feature compiles for one thing: an actor's looks, its path, a shot. A part is immutable, and overrides only
/// the steps in which it has something to do. docs/architecture.md gives the order of the steps.
#pragma once

#include "base/diagnostic.h"
#include "stage/anchor.h"

#include <memory>
#include <typeinfo>
#include <unordered_map>

namespace hitmark {

class Evaluator;
class StageView;
struct ActorFrame;
struct Stage;
struct StageActor;

/// Both ends are included. They are equal for a key or a cue.
struct TimeSpan {
    double start = 0;
    double end = 0;

    bool operator==(const TimeSpan&) const = default;
};

/// A frame is made in passes. Each reads other actors as an earlier pass left them, so that two can look at each other.
enum class Pass { Posed, Aimed, Reached, Looked, Pushed };

/// The actor that a layer works on, at one time and in one pass.
struct LayerInput {
    Evaluator& evaluator;
    std::size_t index;
    const StageActor& actor;
    double time;
    Pass pass;
};

/// An actor's transform in the world is `parent * local`, before it is aimed.
struct Placement {
    Transform parent;
    Transform local;
    bool isCarried = false; ///< Or has been, so it has left its parent.
};

/// When an event is solved. It sees the whole stage as all earlier events left it, which cannot go round in a circle.
struct Moment {
    enum class Phase {
        Draft,   ///< Before the scene's duration is known.
        Planned, ///< After it is.
        Timed,   ///< In the order of the scene's own time.
        Final,   ///< After all of those.
    };

    Phase phase = Phase::Timed;
    double time = 0;

    auto operator<=>(const Moment&) const = default;
};

class Part;
using PartPtr = std::shared_ptr<const Part>;

class Part {
public:
    /// What the rest of Hitmark needs to know of any part.
    struct Traits {
        bool moves = false;       ///< Its actor's frame may change with time.
        bool shifts = false;      ///< It may move its actor's origin off the path.
        bool isSolid = false;     ///< A simulation feels its actor, even with no model.
        bool isSimulated = false; ///< The scene needs a simulation.
    };

    virtual ~Part() = default;
    virtual Traits traits() const = 0;

    // Compiling. `view` gives the graph, and the actors as they are so far.

    /// What has to be solved by playing the stage, such as the grip at a pick-up.
    virtual std::vector<Moment> events() const { return {}; }
    /// This part with one of its `events` solved. Null if that changes nothing.
    virtual PartPtr solve(std::size_t /*event*/, StageView& /*view*/) const { return nullptr; }
    /// The scene lasts at least this long. The times that were resolved for the part count too.
    virtual double lastTime() const { return 0; }
    /// Reports what is wrong with the finished actor.
    virtual void check(StageView& /*view*/) const {}
    /// Lists the finished part wherever the stage keeps an index of its kind.
    virtual void addTo(Stage& /*stage*/) const {}

    // The layers of a frame.

    virtual void place(const LayerInput& /*input*/, Placement& /*placement*/) const {}
    /// After all parts have placed the actor.
    virtual void aim(const LayerInput& /*input*/, Transform& /*world*/) const {}
    /// Gives the whole pose that `animate` starts from, and true; otherwise that is the rest pose.
    virtual bool startPose(const LayerInput& /*input*/, Pose& /*pose*/) const { return false; }
    /// In the first pass, which reads no other actor. `frame` is for whatever is not a bone's.
    virtual void animate(const LayerInput& /*input*/, Pose& /*pose*/, ActorFrame& /*frame*/) const {}
    /// The bones, in each later pass.
    virtual void adjust(const LayerInput& /*input*/, ActorFrame& /*frame*/) const {}
    /// What is not motion, and so goes on after physics has taken the actor over.
    virtual void dress(double /*time*/, ActorFrame& /*frame*/) const {}
    /// What the actor rides on just then.
    virtual std::optional<Anchor> carrierAt(double /*time*/) const { return std::nullopt; }
};

/// Null unless `part` is exactly a `P`.
template <class P>
const P* partAs(const Part& part) {
    return typeid(part) == typeid(P) ? static_cast<const P*>(&part) : nullptr;
}

} // namespace hitmark
