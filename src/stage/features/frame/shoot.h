/// All that is known while one framed camera is solved. It is solved in three steps: `composition.h` says where it
/// would stand in an empty field, `placing.h` finds room for that, and `operating.h` aims it through the scene.
#pragma once

#include "stage/features/camera/camera.h"
#include "stage/features/frame/frame.h"
#include "stage/features/frame/jump_cut.h"
#include "stage/features/frame/sightlines.h"
#include "stage/features/frame/subject.h"
#include "stage/features/move/move.h"

namespace hitmark {

class StageView;

/// In the order of `prop::following`'s choices.
enum class Follow { Pan, Track, None };

/// What a `frame` says. Angles are in radians.
struct Intention {
    FramedCast cast;
    std::optional<double> side; ///< As `sideOfLine` gives it, from the subject to the partner.
    std::optional<double> angle;
    std::optional<double> elevation;
    double distance = 1;
    Vec2 trim{0}; ///< Pan and tilt.
    Follow follow = Follow::Pan;
    double time = 0;
    std::vector<Vec3> kept; ///< In the order of `SolvedFraming::places`.
};

/// Samples, with both ends included.
struct SampleSpan {
    std::size_t first = 0;
    std::size_t last = 0;
};

inline constexpr double costOfCrossing = 40;

/// At a cut, the camera must be on the same side of the line as the other one is.
struct LineRule {
    std::size_t sample = 0;
    Vec3 from{0};
    Vec3 to{0};
    double side = 1;
    double cost = costOfCrossing; ///< Of breaking it, on the scale of `placing.h`.
    double leeway = 0;            ///< The sine of how far past the line it may be.

    bool isKeptBy(const Vec3& camera, double margin) const {
        return sideOfLine(from, to, camera) * side > margin - leeway;
    }
};

/// The camera on the other side of a cut, which shows the same subject.
struct Neighbour {
    std::size_t sample = 0;
    Viewpoint view;
};

/// One of those whom a wide shot holds.
struct Member {
    std::size_t actor = 0;
    const SubjectTrack* track = nullptr;
    /// For each sample, from 0 to 1: whether they are near, and in the same room.
    std::vector<double> presence;
};

/// Shots of a master that share a fresh place.
struct LaterShots {
    std::size_t stayer = 0; ///< One of its company.
    std::vector<SampleSpan> airtime;
    bool isAfterExit = false;
};

/// Whether it has a `frame` that is not yet solved for that time.
bool isWaitingForFraming(const StageActor& camera, double time);

class Shoot {
public:
    /// Of the camera whose event `view` is for.
    Shoot(StageView& view, const Intention& written);

    Intention intention; ///< With its partner found.
    Sampling sampling;
    std::size_t framedSample;
    /// When it is live, in order. A camera that no shot uses counts as always live.
    std::vector<SampleSpan> airtime;
    std::vector<bool> isLive; ///< For each sample.
    std::vector<LineRule> lineRules;
    std::vector<Neighbour> neighbours;
    std::span<const CameraMove> moves;
    double ceiling = infinity; ///< The top of the walls round the subject, at the framed moment.
    /// Of a wide shot that pans: the subject, and then those who talk or are talked to. Empty if the subject is alone.
    std::vector<Member> company;
    /// It was to look over a shoulder that is too high or has no room behind it, and looks past the arm instead.
    bool isPastArm = false;
    /// The boxes of the tall, narrow things of the set, such as floor lamps and the trunks of trees.
    std::vector<Bounds> uprights;
    /// Of a wide or full shot out of doors: the boxes of the large things round about, which say where it is.
    struct Landmark {
        Bounds box;
        double worth = 1; ///< A car or a tree says less of where they are than a house does.
    };
    std::vector<Landmark> landmarks;
    /// Of a wide shot of people indoors: the middles of the windows, doors and furniture that are some way from them.
    std::vector<Vec3> dressing;
    /// Of a door that is shown in a scene with talk. Both are level, and of unit length.
    struct Doorway {
        Vec3 inward{0}; ///< Toward the side on which the talk starts.
        Vec3 toHandle{0};
    };
    std::optional<Doorway> doorway;
    /// Of a full shot of someone who comes up to a vehicle: the way out from its side, which is level.
    std::optional<Vec3> fromVehicle;
    /// Of a wide or full shot: what its people take while it is live.
    struct Fetched {
        std::size_t item = 0;
        Vec3 place{0};
        TimeSpan span; ///< Round the beat.
    };
    std::vector<Fetched> fetched;
    /// Of a wide shot that opens the scene: where the things are that its people will take.
    std::vector<Vec3> planted;
    /// Of a full shot of one person: whom they talk with, even if the shot is no part of that talk's line.
    const SubjectTrack* onlooker = nullptr;
    /// Where it stood before a note.
    std::optional<Vec3> keptPlace;
    /// Of a master that comes back to see people part: where it stood for their talk.
    std::optional<Vec3> firstPlace;
    /// Of a master that has handed over: the one whom it has let go.
    const SubjectTrack* leaver = nullptr;
    /// Of a handover: whether the leaver has gone before it starts. Otherwise it shows the two part.
    bool isAfterExit = false;

    /// Takes out the shots in which it stays with someone else, or out of doors shows an errand or closes the scene.
    /// They come back in groups, in the order of their first shots.
    std::vector<LaterShots> splitOffHandovers();
    /// For one of those groups.
    Shoot handoverTo(const LaterShots& later) const;

    /// Of a handover: it keeps to the side of the line that the master has from `place`, and is drawn to that place,
    /// until the leaver has gone.
    void keepSideOf(const Shoot& master, const Vec3& place);
    /// The subject looks after `other` the same way across the picture as from `camera`, before the cut was `away`.
    void keepEyeline(const Vec3& camera, const SubjectTrack& other, const SampleSpan& away);
    /// Whether it is over a shoulder, with nothing written that a single would go against.
    bool mayLoseShoulder() const;
    /// Makes a single of it.
    void lookPastArm();

    /// Whether it is a wide shot of people out of doors, with buildings, trees or vehicles to show as well.
    bool showsPlace() const { return showsPerson() && intention.cast.size == ShotSize::Wide && !landmarks.empty(); }
    /// Whether it is a wide or full shot of a vehicle, a building or the like, out of doors.
    bool showsLargeThing() const;
    /// Whether it opens the scene, and that is of someone who then comes some way up to the subject.
    bool isArriving(const SubjectTrack& track) const;
    bool showsPerson() const { return m_subject.isPerson; }
    bool showsTwoPeople() const { return showsPerson() && intention.cast.with && m_partner->isPerson; }
    const SubjectTrack& subjectTrack() const { return m_subject; }
    const SubjectPose& subject(std::size_t sample) const { return m_subject.poses[sample]; }
    /// Null if there is none.
    const SubjectPose* partner(std::size_t sample) const { return m_partner ? &m_partner->poses[sample] : nullptr; }
    /// Whether the subject is taking, putting or giving something just then.
    bool usesHands(std::size_t sample) const { return usesHands(intention.cast.subject, sample); }
    bool usesHands(std::size_t actor, std::size_t sample) const;
    /// Whether the onlooker is so near, as the shot starts or as it is framed, that it can hardly leave them out.
    bool hasOnlookerNear() const;
    bool showsFetch() const { return intention.cast.size == ShotSize::Full && usesHands(framedSample); }
    bool sits(std::size_t sample) const;
    bool speaks(std::size_t actor, std::size_t sample) const;
    /// What the camera stands off from: the subject's eyes, or half way to those of a second subject.
    Vec3 pivot(std::size_t sample) const;
    /// How many times as far off as its size asks a tracking camera should be, to show stairs or hands.
    double loosening(std::size_t sample) const { return m_loosenings.empty() ? 1 : m_loosenings[sample]; }
    bool showsStairs(std::size_t sample) const { return loosening(sample) > 1.5; }
    /// The tangents of half the picture's width and height.
    Vec2 halfPicture(std::size_t sample) const { return m_halfPictures[std::min(sample, m_halfPictures.size() - 1)]; }
    /// Of all that is within `radius` of the subject. The first call for a sample settles that radius.
    const Sightlines& sightlines(std::size_t sample, double radius);

private:
    Shoot(const Shoot& master, const Member& stayer, const std::vector<SampleSpan>& shots, bool hasGone);

    void findDoorway();
    void findUprights();
    void findLandmarks();
    void findDressing();
    void findVehicle();
    void findFetched();
    void findAirtime();
    void setAirtime(const std::vector<SampleSpan>& shots);
    bool isUsual(const std::function<bool(std::size_t sample)>& holdsAt) const;
    bool isToweredOver(std::size_t sample) const;
    void leaveOutOrTakeIn();
    void keepTallPartnerOut();
    void dropShoulderIfTooHigh();
    void dropShoulderIfElsewhere();
    bool isBeforeOrAfterTalk() const;
    void dropLineIfLookingAway();
    void loosenForAction();
    void findCompany();
    std::vector<double> presenceOf(const SubjectTrack& track) const;
    Vec3 placeAtCut(std::size_t actor, std::size_t sample) const;
    const Member* whoStaysIn(const SampleSpan& shot) const;
    bool isClosing(const SampleSpan& shot) const;
    bool showsErrand(const SampleSpan& shot) const;
    void findCutRules();
    void keepDirection(LineRule rule);
    bool keepsViewOfMaster(double time, std::size_t otherCamera);
    void keepEyelineOver(std::size_t camera, const TimeSpan& cutaway);
    Viewpoint viewpointOf(std::size_t camera, double time) const;
    bool isInPictureOf(std::size_t camera, const Vec3& point, double time) const;
    void addRulesOfCutaway(double time, std::size_t otherCamera);
    void addLineRule(double time, std::size_t otherCamera, bool isCutTo);

    StageView& m_view;
    const SubjectTrack& m_subject;
    const SubjectTrack* m_partner = nullptr;
    Occluders m_occluders;
    std::vector<Vec2> m_halfPictures; ///< Only one where the lens has no keys.
    std::vector<double> m_loosenings;
    std::map<std::size_t, Sightlines> m_sightlines;
};

/// All but the cameras.
const std::vector<std::size_t>& visibleActorsOf(Graph& graph);

} // namespace hitmark
