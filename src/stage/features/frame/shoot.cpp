#include "stage/features/frame/shoot.h"

#include "stage/compiler/actors.h"
#include "stage/features/action/action.h"
#include "stage/features/action/schema.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/camera/schema.h"
#include "stage/features/frame/addresses.h"
#include "stage/features/frame/smoothing.h"
#include "stage/features/look/look.h"
#include "stage/features/set/set.h"
#include "stage/features/shot/cuts.h"

namespace hitmark {

namespace {

/// Less the cameras, which hide nothing, so that none depends on all the others.
std::vector<std::size_t> listVisibleActors(Graph& graph, const WholeScene& /*key*/) {
    std::vector<std::size_t> actors;
    for (std::size_t index = 0; index < actorKeysOf(graph).size(); ++index) {
        if (kindOfActor(graph, index) != kinds::camera) {
            actors.push_back(index);
        }
    }
    return actors;
}

std::optional<std::size_t> nearestPerson(StageView& view, std::size_t subject, double time) {
    Evaluator evaluator = view.at(time);
    const Vec3 place = evaluator.worldOf(subject).position;
    std::optional<std::size_t> nearest;
    double least = infinity;
    for (const std::size_t other : visibleActorsOf(view.graph())) {
        if (other == subject || !isPerson(view.actor(other))) {
            continue;
        }
        if (const double distance = glm::distance(evaluator.worldOf(other).position, place); distance < least) {
            least = distance;
            nearest = other;
        }
    }
    return nearest;
}

std::optional<std::size_t> partnerFor(StageView& view, const Intention& intention) {
    const FramedCast& cast = intention.cast;
    if (cast.over || cast.with) {
        return cast.over ? cast.over : cast.with;
    }
    if (!isPerson(view.actor(cast.subject))) {
        return std::nullopt;
    }
    const std::optional<std::size_t> talker = partnerInTalk(view.graph(), cast.subject, intention.time);
    return talker ? talker : nearestPerson(view, cast.subject, intention.time);
}

/// A view through a window is one that a director asks for.
Occluders occludersIn(StageView& view) {
    Graph& graph = view.graph();
    Evaluator start = view.at(0);
    return {start, groundOf(graph), visibleActorsOf(graph),
            [&graph](const ModelPtr& model) { return solidOf(graph, model); }, Occluders::Windows::Boarded};
}

/// Whether a sword, a tail or the like sticks far out from the person just then, or what they hold comes near `face`. A
/// built-in figure has only arms.
bool reachesOut(StageView& view, std::size_t person, const Vec3& face, double time) {
    Evaluator evaluator = view.at(time);
    const SubjectPose pose = subjectPoseOf(evaluator, person);
    return std::ranges::any_of(visibleActorsOf(view.graph()), [&](std::size_t index) {
        const StageActor& actor = view.actor(index);
        const std::optional<Anchor> carrier = actor.carrierAt(time);
        const auto sticksOut = [&](const Vec3& vertex) {
            return glm::length(horizontal(vertex - pose.eyes)) > 0.45 * pose.height ||
                   (index != person && glm::distance(vertex, face) < 0.55);
        };
        const bool isTheirs = index == person ? isImported(actor.asset) : carrier && carrier->actor == person;
        return isTheirs && actor.model && std::ranges::any_of(verticesOf(actor, evaluator.actor(index)), sticksOut);
    });
}

} // namespace

const std::vector<std::size_t>& visibleActorsOf(Graph& graph) {
    return graph.get<listVisibleActors>();
}

Shoot::Shoot(StageView& view, const Intention& written)
    : intention(written), sampling(Sampling::of(durationOf(view.graph()))),
      framedSample(sampling.nearest(written.time)), moves(cameraMovesOf(view.self())), m_view(view),
      m_subject(subjectTrackOf(view.graph(), written.cast.subject)), m_occluders(occludersIn(view)) {
    const Lens& lens = required(lensOf(view.self()));
    const double aspect = sceneAttributesOf(view.graph()).value(prop::aspect);
    for (std::size_t i = 0; i < (lens.focalLength.keys().size() > 1 ? sampling.count : 1); ++i) {
        m_halfPictures.push_back(Vec2(aspect, 1) * std::tan(lens.fieldOfViewAt(sampling.timeOf(i), aspect) / 2));
    }
    intention.cast.partner = partnerFor(view, written);
    if (intention.cast.partner) {
        m_partner = &subjectTrackOf(view.graph(), *intention.cast.partner);
    }
    const FramedCast& cast = intention.cast;
    if (cast.size == ShotSize::Full && showsPerson() && !cast.over && !cast.with && m_partner && m_partner->isPerson) {
        onlooker = m_partner;
    }
    const Vec3& eyes = subject(framedSample).eyes;
    for (const SetPiece& piece : groundOf(view.graph()).pieces()) {
        if (kindsIn(view.graph(), piece.owner).front() == kinds::wall && piece.bounds.meets({eyes, eyes})) {
            ceiling = std::min(ceiling, piece.bounds.max.y);
        }
    }
    findDoorway();
    findUprights();
    findLandmarks();
    findDressing();
    findAirtime();
    findVehicle();
    dropShoulderIfElsewhere();
    dropShoulderIfTooHigh();
    dropLineIfLookingAway();
    keepTallPartnerOut();
    loosenForAction();
    findCompany();
    findFetched();
    findCutRules();
}

bool Shoot::showsLargeThing() const {
    return !showsPerson() && intention.cast.size <= ShotSize::Full && ceiling == infinity &&
           isLarge(subject(framedSample));
}

Vec3 Shoot::pivot(std::size_t sample) const {
    const bool isTwoShot = intention.cast.with && !intention.cast.over;
    return isTwoShot ? (subject(sample).eyes + partner(sample)->eyes) / 2.0 : subject(sample).eyes;
}

bool Shoot::usesHands(std::size_t actor, std::size_t sample) const {
    const double time = sampling.timeOf(sample);
    return std::ranges::any_of(deedsOf(m_view.actor(actor)), [&](const Deed& deed) {
        return (deed.kind == kinds::take || deed.kind == kinds::put || deed.kind == kinds::give) &&
               deed.span.start <= time && time <= deed.span.end;
    });
}

bool Shoot::hasOnlookerNear() const {
    constexpr double near = 1.6;
    const auto isNearAt = [&](std::size_t sample) {
        return glm::length(horizontal(onlooker->poses[sample].eyes - subject(sample).eyes)) < near;
    };
    return onlooker && !fromVehicle && (isNearAt(airtime.front().first) || isNearAt(framedSample));
}

bool Shoot::sits(std::size_t sample) const {
    return isSeatedAt(m_view.actor(intention.cast.subject), sampling.timeOf(sample));
}

bool Shoot::speaks(std::size_t actor, std::size_t sample) const {
    const double time = sampling.timeOf(sample);
    return std::ranges::any_of(addressesOf(m_view.graph()), [&](const Address& address) {
        return address.speaker == actor && address.span.start <= time && time <= address.span.end;
    });
}

const Sightlines& Shoot::sightlines(std::size_t sample, double radius) {
    if (const auto found = m_sightlines.find(sample); found != m_sightlines.end()) {
        return found->second;
    }
    Evaluator evaluator = m_view.at(sampling.timeOf(sample));
    return m_sightlines
        .try_emplace(sample, m_occluders, evaluator, intention.cast.subject, subject(sample).eyes, subject(sample).eyes,
                     radius)
        .first->second;
}

void Shoot::findFetched() {
    constexpr double roundBeat = 0.7;
    if (intention.cast.size > ShotSize::Full) {
        return;
    }
    std::set<std::size_t> takers{intention.cast.subject};
    std::ranges::transform(company, std::inserter(takers, takers.end()), &Member::actor);
    for (const std::size_t taker : takers) {
        const StageActor& actor = m_view.actor(taker);
        for (const Deed& deed : deedsOf(actor)) {
            if (deed.kind != kinds::take) {
                continue;
            }
            const std::vector<Uid>& steps = actor.path->markElements;
            const auto step = static_cast<std::size_t>(std::ranges::find(steps, deed.element) - steps.begin());
            if (const double beat = actor.path->actions.at(step).beat; isLive[sampling.nearest(beat)]) {
                fetched.push_back(
                    {deed.with, m_view.at(beat).middleOf({deed.with}), {beat - roundBeat, beat + roundBeat}});
            }
            if (isLive.front() && !company.empty()) {
                planted.push_back(m_view.at(0).middleOf({deed.with}));
            }
        }
    }
}

void Shoot::findAirtime() {
    isLive.assign(sampling.count, false);
    const std::vector<CameraCut>& cuts = cameraCutsOf(m_view.graph());
    for (std::size_t i = 0; i < cuts.size(); ++i) {
        if (cuts[i].camera == m_view.index()) {
            const std::size_t first = i == 0 ? 0 : sampling.nearest(cuts[i].start);
            const std::size_t last = sampling.nearest(i + 1 < cuts.size() ? cuts[i + 1].start : infinity);
            for (std::size_t sample = first; sample <= last; ++sample) {
                isLive[sample] = true;
            }
        }
    }
    if (std::count(isLive.begin(), isLive.end(), true) == 0) {
        isLive.assign(sampling.count, true);
    }
    for (std::size_t sample = 0; sample < sampling.count; ++sample) {
        if (!isLive[sample]) {
            continue;
        }
        if (airtime.empty() || airtime.back().last + 1 < sample) {
            airtime.push_back({sample, sample});
        }
        airtime.back().last = sample;
    }
}

void Shoot::setAirtime(const std::vector<SampleSpan>& shots) {
    airtime = shots;
    isLive.assign(sampling.count, false);
    for (const SampleSpan& shot : shots) {
        for (std::size_t sample = shot.first; sample <= shot.last; ++sample) {
            isLive[sample] = true;
        }
    }
}

/// For two thirds of the time that it is live.
bool Shoot::isUsual(const std::function<bool(std::size_t sample)>& holdsAt) const {
    long balance = 0;
    for (std::size_t sample = 0; sample < sampling.count; ++sample) {
        if (isLive[sample]) {
            balance += holdsAt(sample) ? 1 : -2;
        }
    }
    return balance > 0;
}

bool Shoot::mayLoseShoulder() const {
    return intention.cast.over && intention.cast.size >= ShotSize::Medium && !intention.angle && !intention.elevation &&
           showsPerson() && m_partner->isPerson;
}

bool Shoot::isToweredOver(std::size_t sample) const {
    const SubjectPose& near = m_partner->poses[sample];
    const Vec3 toNear = near.eyes - subject(sample).eyes;
    const double gap = glm::length(horizontal(toNear));
    // One who stoops over the subject is less high, but as steep.
    return toNear.y > std::max(1.2 * near.headHeight, 0.18 * gap) || toNear.y > std::max(near.headHeight, 0.5 * gap);
}

/// A plain single would have the body of a much taller partner beside the subject, with no head.
void Shoot::keepTallPartnerOut() {
    constexpr double beside = 1.4;
    const FramedCast& cast = intention.cast;
    const bool isPlainSingle = cast.size == ShotSize::Medium && !cast.over && !cast.with && !intention.angle &&
                               !intention.elevation && intention.follow != Follow::Track;
    const auto looms = [&](std::size_t sample) {
        return isToweredOver(sample) &&
               glm::length(horizontal(m_partner->poses[sample].eyes - subject(sample).eyes)) < beside;
    };
    if (isPlainSingle && showsPerson() && m_partner && m_partner->isPerson && !looksAway(cast) && isUsual(looms)) {
        leaveOutOrTakeIn();
    }
}

/// From above a shoulder that towers over the subject, the picture is all back and floor. A single is better.
void Shoot::dropShoulderIfTooHigh() {
    if (!mayLoseShoulder() || !isUsual([&](std::size_t sample) { return isToweredOver(sample); })) {
        return;
    }
    leaveOutOrTakeIn();
}

/// Of a partner who towers. In a single, the subject would seem to talk to a post that is between them, and a sword
/// would have no body to it. Then it is a two-shot.
void Shoot::leaveOutOrTakeIn() {
    const Vec3 toPartner = horizontal(m_partner->poses[framedSample].eyes - subject(framedSample).eyes);
    const auto isBetween = [&](const Bounds& upright) {
        const Vec3 toPost = horizontal(upright.center() - subject(framedSample).eyes);
        return glm::length(toPost) < 1 && glm::length(toPost) < glm::length(toPartner) &&
               angleBetween(toPost, toPartner) < glm::radians(20.0);
    };
    if (intention.cast.size == ShotSize::Medium &&
        (std::ranges::any_of(uprights, isBetween) ||
         reachesOut(m_view, required(intention.cast.partner), subject(framedSample).eyes, intention.time))) {
        intention.cast.with = intention.cast.partner;
        intention.cast.over.reset();
    } else {
        lookPastArm();
    }
}

/// A camera that stands still cannot stay behind someone who has yet to come, and would be walked in front of. From
/// behind someone far off, it would make a speck of its subject.
void Shoot::dropShoulderIfElsewhere() {
    constexpr double leeway = 0.6;
    constexpr double farthest = 3.2;
    if (!mayLoseShoulder() || intention.follow == Follow::Track || cameraCutsOf(m_view.graph()).empty()) {
        return;
    }
    const auto staysPut = [&](std::size_t sample) {
        const Vec3& eyes = m_partner->poses[sample].eyes;
        return glm::length(horizontal(eyes - m_partner->poses[framedSample].eyes)) < leeway &&
               glm::distance(eyes, subject(sample).eyes) < farthest;
    };
    if (!isUsual(staysPut)) {
        intention.cast.over.reset();
    }
}

void Shoot::lookPastArm() {
    isPastArm = true;
    intention.cast.over.reset();
}

/// Of all of its shots, in a scene with talk.
bool Shoot::isBeforeOrAfterTalk() const {
    const auto isOver = [&](const Address& address) {
        return address.span.end <= sampling.timeOf(airtime.front().first);
    };
    const auto isToCome = [&](const Address& address) {
        return address.span.start >= sampling.timeOf(airtime.back().last);
    };
    const std::vector<Address>& addresses = addressesOf(m_view.graph());
    return !addresses.empty() && (std::ranges::all_of(addresses, isOver) || std::ranges::all_of(addresses, isToCome));
}

void Shoot::dropLineIfLookingAway() {
    FramedCast& cast = intention.cast;
    const StageActor& actor = m_view.actor(cast.subject);
    if ((showsLargeThing() || doorway) && !cast.partner && !addressesOf(m_view.graph()).empty()) {
        // It is a cutaway from the talk, and no part of its line.
        cast.partner = cast.subject;
        return;
    }
    if (cast.size == ShotSize::Wide || cast.over || cast.with || isPastArm || !cast.partner ||
        intention.follow == Follow::Track) {
        return;
    }
    const double apart = cast.size == ShotSize::Full ? 1.5 : 2.5;
    if (isBeforeOrAfterTalk() &&
        (fromVehicle || glm::distance(subject(framedSample).eyes, m_partner->poses[framedSample].eyes) > apart)) {
        cast.partner = cast.subject;
        m_partner = nullptr;
        return;
    }
    if (cast.size == ShotSize::Full || looksOf(actor).empty()) {
        return;
    }
    const auto isTurnedAway = [&](std::size_t sample) {
        const double time = sampling.timeOf(sample);
        const auto isElsewhere = [&](const Look* look) {
            return look->weightAt(time) > 0.5 && look->target.actor != cast.partner;
        };
        const Vec3 toPartner = m_partner->poses[sample].eyes - subject(sample).eyes;
        return std::ranges::any_of(looksAround(actor, time), isElsewhere) &&
               angleBetween(horizontal(subject(sample).gaze), horizontal(toPartner)) > glm::radians(25.0);
    };
    if (isUsual(isTurnedAway)) {
        cast.partner = cast.subject;
    }
}

/// From the waist up, a climb is only a wall going by, and a hand at a table is below the picture. It stays wide at the
/// top of the stairs, for as long as they stand there.
void Shoot::loosenForAction() {
    constexpr double toFullLength = 2.3;
    if (intention.follow != Follow::Track || intention.cast.size != ShotSize::Medium || intention.cast.over ||
        intention.cast.with || intention.distance != 1 || !showsPerson()) {
        return;
    }
    const auto climbsAt = [&](std::size_t sample) {
        const double time = sampling.timeOf(sample);
        const SubjectPose& before = subject(sampling.nearest(time - 1.2));
        const SubjectPose& after = subject(sampling.nearest(time + 1.8));
        const double rise = std::abs(after.floor - before.floor);
        return rise > 0.3 && rise > 0.12 * glm::length(horizontal(after.eyes - before.eyes));
    };
    Vec3 lastOnStairs(0);
    bool isLoose = false;
    for (std::size_t sample = 0; sample < sampling.count; ++sample) {
        const Vec3& eyes = subject(sample).eyes;
        if (climbsAt(sample)) {
            lastOnStairs = eyes;
            isLoose = true;
        }
        isLoose = isLoose && glm::distance(lastOnStairs, eyes) < 1;
        // A child's medium shot already reaches the table.
        const double toHands = std::clamp((eyes.y - subject(sample).floor) / 1.1, 1.0, 1.42);
        const bool isHandling = usesHands(sample) || usesHands(sampling.nearest(sampling.timeOf(sample) + 0.7));
        m_loosenings.push_back(isLoose && sample > framedSample ? toFullLength : (isHandling ? toHands : 1));
    }
    m_loosenings = blurred(m_loosenings, 0.7 / sampling.step);
}

} // namespace hitmark
