/// An action, solved in space: where the actor stands, which hand it uses, and every move, timed from the beat. It
/// needs no timetable, so the path can be planned from it. Places are in the frame in which that path is solved.
#pragma once

#include "builtin/architecture.h"
#include "stage/features/action/player.h"
#include "stage/features/action/written_actions.h"
#include "stage/part.h"

namespace hitmark {

/// How near an action must come to count as having landed, in metres.
inline constexpr double landingTolerance = 0.02;

/// A thing in a hand. Lengths are in metres.
struct Held {
    Uid item = 0;
    Transform inHand;      ///< The item, in the hand's anatomical frame.
    Quat tilt{1, 0, 0, 0}; ///< Of the hand, for one who faces +Z.
    double curl = 0.6;
    bool hangs = false; ///< It is carried at arm's length, as a bag is.
    Bounds box;         ///< Of the item, from the wrist, for one who faces +Z.
    /// Where both hands hold it, the left wrist in the frame of the right. The right one then carries it.
    std::optional<Transform> leftWrist;

    bool operator==(const Held&) const = default;
};

/// The left, then the right.
using Hands = std::array<std::optional<Held>, 2>;

/// Sitting or lying on something.
struct Seated {
    Uid thing = 0;
    Transform thingFrame; ///< Where that was taken to be.
    bool lies = false;
    Choreography descent; ///< It holds the seated pose from `settled` on.
    double settled = 0;
    Choreography rise; ///< From time 0.
    double riseSeconds = 0;
    double tableTop = -infinity; ///< Of what stands just in front, in the root's space.

    TrunkPose pose() const { return descent.stanceAt(settled); }
};

/// The other's part in a `give`, a `greet` or a `strike`.
struct Partnering {
    MarkIndex mark;
    Stance stance;
    bool takesHeading = false; ///< Its mark is to have the heading of `stance`.
    double turn = 0;           ///< By which it is left turned from `stance`.
    Choreography moves;
    double lead = 0;   ///< From its arrival to the beat, at least.
    double follow = 0; ///< From the beat until it may go.
    Hands hands;       ///< Afterwards.
};

/// A long thing that was taken by its end is then turned in both hands, to lie across the body.
struct Regrip {
    TimeSpan span;   ///< From the beat.
    Transform first; ///< As `Held::inHand`, until then.
    Vec3 pivot{0};   ///< In the item's frame.
};

/// A thing changing hands at the beat.
struct Transfer {
    Uid item = 0;
    Transform frame; ///< Of the item.
    Uid to = 0;      ///< A person or a support; 0 for the floor.
    std::optional<std::size_t> hand;
    std::optional<Regrip> regrip;
};

struct DoorSwing {
    Transform frame; ///< Of the door.
    OpeningShape shape;
    double from = 0; ///< These two are in radians.
    double to = 0;
    double face = 1;    ///< The side of the shut leaf whose handle is held, along the door's Z.
    double release = 1; ///< The share of the way after which the hand lets go.
    std::size_t hand = 0;
};

struct Blow {
    enum class Limb { Fist, Foot, Palm };

    Limb limb = Limb::Fist;
    std::size_t side = 0;
    BoneIndex bone = noBone; ///< Of the partner.
    Vec3 point{0};
    Vec3 direction{0};
    double power = 1;
    double room = 0; ///< How far the other can be driven back.
};

struct Miss {
    std::string why; ///< Empty where an error has said it.
    std::optional<Fix> fix;
    double shortfall = 0; ///< In metres, of what is out of reach.
};

struct Staging {
    Stance stance;
    Stance end;                ///< The same, unless it walks with a door, or steps back with a load.
    double speed = 0;          ///< Of that walk.
    double travel = 0;         ///< The seconds that it takes, roughly.
    std::optional<Vec3> faces; ///< On that walk, if not ahead.
    bool keepsFacing = false;  ///< It comes from so near that it does not turn to walk here.

    double lead = 0;   ///< From the arrival to the beat.
    double follow = 0; ///< From the end until it may go.
    Choreography moves;

    // Afterwards.
    std::shared_ptr<const Seated> seat;
    Hands hands;

    std::optional<Partnering> partner;
    std::optional<Transfer> transfer;
    std::optional<DoorSwing> swing;
    std::optional<Blow> blow;
    std::optional<std::size_t> claspingHand;
    std::optional<Miss> miss;

    /// The middle of the floor that the actor takes up at the end.
    Vec3 floorTaken() const;
};

/// The mark is an action.
const Staging& stagingOf(Graph& graph, const MarkIndex& mark);

/// Whether the actor is seated after the action, and the next step needs it on its feet.
bool risesAfter(Graph& graph, const MarkIndex& mark);
/// Where it stands once it is up, which is elsewhere if the seat has moved.
Stance standingPlaceAfter(Graph& graph, const MarkIndex& mark);

/// With whatever it has been given there.
const Hands& handsOnLeaving(Graph& graph, const MarkIndex& mark);

/// The first action in which the actor is the partner at that mark. There is one.
MarkIndex firstVisitTo(Graph& graph, const MarkIndex& mark);
/// The way that a partner is to face at a plain mark. Nothing if the mark says that itself.
std::optional<double> headingOfPartner(Graph& graph, const MarkIndex& mark);

} // namespace hitmark
