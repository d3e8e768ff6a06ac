// The part of `Shoot` that finds whom a master holds, and whom it stays with when its subject leaves.

#include "stage/compiler/actors.h"
#include "stage/features/action/action.h"
#include "stage/features/action/schema.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/frame/addresses.h"
#include "stage/features/frame/shoot.h"
#include "stage/features/frame/smoothing.h"
#include "stage/features/set/set.h"
#include "stage/features/shot/cuts.h"

namespace hitmark {

namespace {

/// In metres: far enough to be going somewhere.
constexpr double shortestWalk = 1.5;

} // namespace

void Shoot::findCompany() {
    constexpr std::size_t mostOthers = 7;
    const FramedCast& cast = intention.cast;
    if (cast.size != ShotSize::Wide || intention.follow != Follow::Pan || cast.over || cast.with || !cast.partner) {
        return;
    }
    std::vector<std::size_t> actors{cast.subject, *cast.partner};
    for (const Address& address : addressesOf(m_view.graph())) {
        for (const std::size_t actor : {address.speaker, address.listener}) {
            if (actors.size() <= mostOthers && std::ranges::count(actors, actor) == 0) {
                actors.push_back(actor);
            }
        }
    }
    Evaluator framed = m_view.at(intention.time);
    std::vector<Member> members{{cast.subject, &m_subject, presenceOf(m_subject)}};
    for (const std::size_t actor : std::span(actors).subspan(1)) {
        // A voice has a body that nobody sees.
        if (!isPerson(m_view.actor(actor)) || framed.actor(actor).opacity <= 0) {
            continue;
        }
        const SubjectTrack& track = subjectTrackOf(m_view.graph(), actor);
        Member member{actor, &track, presenceOf(track)};
        const auto isThere = [&](const SampleSpan& span) {
            return std::ranges::max(std::span(member.presence).subspan(span.first, span.last - span.first + 1)) > 0.5;
        };
        if (std::ranges::any_of(airtime, isThere)) {
            members.push_back(std::move(member));
        }
    }
    if (members.size() > 1) {
        company = std::move(members);
    }
}

bool Shoot::isArriving(const SubjectTrack& track) const {
    const Vec3& start = track.poses.front().eyes;
    return isLive.front() && glm::distance(start, track.poses[framedSample].eyes) > 2 * shortestWalk &&
           glm::distance(start, subject(0).eyes) > 2.5 * shortestWalk;
}

std::vector<double> Shoot::presenceOf(const SubjectTrack& track) const {
    constexpr double farthest = 6;
    Graph& graph = m_view.graph();
    const Ground walls = groundOf(graph).filtered(
        [&](const SetPiece& piece) { return kindsIn(graph, piece.owner).front() == kinds::wall; });
    const Vec3& centre = m_subject.poses[framedSample].eyes;
    const bool makesEntrance = &track != &m_subject && ceiling == infinity && isArriving(track);
    std::vector<double> presence;
    presence.reserve(sampling.count);
    for (const SubjectPose& pose : track.poses) {
        const double distance = glm::distance(pose.eyes, centre);
        const bool isNear = distance < farthest && !walls.hitBy(
                                                       {centre, unitOr(pose.eyes - centre, unitY)}, distance,
                                                       [](const Ground::Hit& hit) { return hit.owner != 0; });
        // Out of doors there is no door to come in by, so the picture's edge must do.
        const bool isYetToCome = makesEntrance && presence.size() < framedSample &&
                                 glm::distance(pose.eyes, track.poses.front().eyes) < shortestWalk;
        presence.push_back(isNear && !isYetToCome ? 1 : 0);
    }
    return blurred(presence, 0.4 / sampling.step);
}

/// At the very time of the cut that is on that sample, if one is. The samples fall differently after each note on
/// timing, and a stride between two of them would tip a choice.
Vec3 Shoot::placeAtCut(std::size_t actor, std::size_t sample) const {
    const std::vector<CameraCut>& cuts = cameraCutsOf(m_view.graph());
    const auto sampleOf = [&](const CameraCut& cut) { return sampling.nearest(cut.start); };
    const auto cut = std::ranges::lower_bound(cuts, sample, {}, sampleOf);
    const bool isOnCut = cut != cuts.end() && sampleOf(*cut) == sample;
    return m_view.at(isOnCut ? cut->start : sampling.timeOf(sample)).worldOf(actor).position;
}

/// When the cut comes back to a master, and its subject walks off or has gone, it stays with one whom they talked to.
const Member* Shoot::whoStaysIn(const SampleSpan& shot) const {
    if (company.empty() || shot.first <= framedSample ||
        !partnerInTalk(m_view.graph(), intention.cast.subject, intention.time)) {
        return nullptr;
    }
    const SubjectPose& framed = subject(framedSample);
    const Vec3 home = placeAtCut(intention.cast.subject, framedSample);
    const auto endsAway = [&](std::size_t actor) { return glm::distance(placeAtCut(actor, shot.last), home); };
    const double gone = endsAway(intention.cast.subject);
    const bool hasMoreToSay = std::ranges::any_of(addressesOf(m_view.graph()), [&](const Address& address) {
        return address.speaker == intention.cast.subject && address.span.end > sampling.timeOf(shot.first);
    });
    const auto isTakeToCome = [&](const Deed& deed) {
        return deed.kind == kinds::take && deed.span.end > sampling.timeOf(shot.first);
    };
    // One who is only going for something has not left, and out of doors there is room to hold both.
    if (hasMoreToSay && showsErrand(shot) &&
        std::ranges::any_of(deedsOf(m_view.actor(intention.cast.subject)), isTakeToCome)) {
        return nullptr;
    }
    const bool walksOff = gone >= glm::distance(placeAtCut(intention.cast.subject, shot.first), home) + shortestWalk;
    const bool isUpOrDownstairs = std::abs(subject(shot.last).floor - framed.floor) > 0.6;
    const bool hasLeft = (gone > 2 * shortestWalk || isUpOrDownstairs) && !hasMoreToSay;
    if (!walksOff && !hasLeft) {
        return nullptr;
    }
    const Member* stayer = nullptr;
    double least = isUpOrDownstairs ? infinity : gone - 0.5;
    for (const Member& member : std::span(company).subspan(1)) {
        const auto presence = std::span(member.presence).subspan(shot.first, shot.last - shot.first + 1);
        const bool keepsLevel = std::abs(member.track->poses[shot.last].floor - framed.floor) <= 0.6;
        if (std::ranges::min(presence) > 0.5 && keepsLevel && endsAway(member.actor) < least) {
            least = endsAway(member.actor);
            stayer = &member;
        }
    }
    return stayer;
}

/// Out of doors, people scatter after the talk. If that shot had a say in the first one's place, any note on the end
/// would change the opening. Indoors, one who has moved during the talk may have turned the line round.
bool Shoot::isClosing(const SampleSpan& shot) const {
    const auto isOver = [&](const Address& address) { return address.span.end < sampling.timeOf(shot.first + 1); };
    const auto hasMoved = [&](const Member& member) {
        return glm::distance(placeAtCut(member.actor, shot.first), placeAtCut(member.actor, framedSample)) >
               shortestWalk / 2;
    };
    return !company.empty() && shot.first > framedSample && (showsPlace() || std::ranges::any_of(company, hasMoved)) &&
           std::ranges::all_of(addressesOf(m_view.graph()), isOver);
}

/// Likewise a note may send someone far off for a thing in the middle of the talk, perhaps right past the lens.
bool Shoot::showsErrand(const SampleSpan& shot) const {
    const auto goesOff = [&](const Member& member) {
        const auto isAwayAt = [&](std::size_t sample) {
            return glm::distance(placeAtCut(member.actor, sample), placeAtCut(member.actor, framedSample)) >
                   shortestWalk;
        };
        return isAwayAt(shot.first) || isAwayAt(shot.last);
    };
    return showsPlace() && shot.first > framedSample && std::ranges::any_of(company, goesOff);
}

/// It is framed where the stayer ends up, and holds the rest of the company.
Shoot::Shoot(const Shoot& master, const Member& stayer, const std::vector<SampleSpan>& shots, bool hasGone)
    : intention(master.intention), sampling(master.sampling), framedSample(shots.front().last), moves(master.moves),
      ceiling(master.ceiling), company{stayer}, uprights(master.uprights),
      leaver(stayer.track == &master.m_subject ? nullptr : &master.m_subject), isAfterExit(hasGone),
      m_view(master.m_view), m_subject(*stayer.track), m_occluders(master.m_occluders),
      m_halfPictures(master.m_halfPictures) {
    intention.time = sampling.timeOf(framedSample);
    intention.cast = {.subject = stayer.actor, .size = ShotSize::Wide};
    setAirtime(shots);
    // A vehicle may have come or gone since the master's own moment.
    findLandmarks();
    findDressing();
    fetched = master.fetched;
    std::ranges::copy_if(master.lineRules, std::back_inserter(lineRules),
                         [&](const LineRule& rule) { return isLive[rule.sample] && !isAfterExit; });
    std::ranges::copy_if(master.neighbours, std::back_inserter(neighbours),
                         [&](const Neighbour& neighbour) { return isLive[neighbour.sample]; });
    std::ranges::copy_if(std::span(master.company).subspan(1), std::back_inserter(company),
                         [&](const Member& member) { return member.actor != stayer.actor; });
    if (company.size() > 1) {
        intention.cast.partner = company[1].actor;
        m_partner = company[1].track;
    } else {
        company.clear();
    }
}

Shoot Shoot::handoverTo(const LaterShots& later) const {
    const auto member = std::ranges::find(company, later.stayer, &Member::actor);
    HITMARK_ASSERT(member != company.end());
    return {*this, *member, later.airtime, later.isAfterExit};
}

void Shoot::keepSideOf(const Shoot& master, const Vec3& place) {
    if (isAfterExit) {
        return;
    }
    firstPlace = place;
    const std::size_t framed = master.framedSample;
    const SubjectTrack& other = leaver ? m_subject : required(m_partner);
    const auto lineAt = [&](std::size_t sample) { return other.poses[sample].eyes - master.subject(sample).eyes; };
    for (const SampleSpan& shot : airtime) {
        // Once one has walked past the other, they have changed sides in the master's picture too.
        const std::size_t judged = glm::dot(lineAt(framed), lineAt(shot.first)) < 0 ? shot.first : framed;
        const double side = sideOfLine(master.subject(judged).eyes, other.poses[judged].eyes, place);
        const bool hasRule = std::ranges::count(lineRules, shot.first, &LineRule::sample) > 0;
        if (!hasRule && std::abs(side) > onTheLine) {
            lineRules.push_back(
                {shot.first, master.subject(shot.first).eyes, other.poses[shot.first].eyes, side > 0 ? 1.0 : -1.0});
        }
    }
}

std::vector<LaterShots> Shoot::splitOffHandovers() {
    constexpr std::size_t mostPlaces = 6;
    std::vector<SampleSpan> kept;
    // A place that suits the one who is left need not suit the parting before it.
    enum class Occasion { Errand, Parting, AfterExit };
    // Nor need one that suits the way to a thing suit the way back, so each shot of an errand has its own.
    std::map<std::tuple<const Member*, Occasion, std::size_t>, std::vector<SampleSpan>> handedOver;
    for (const SampleSpan& shot : airtime) {
        const Member* stayer = kept.empty() ? nullptr : whoStaysIn(shot);
        if (!stayer && !kept.empty() && isClosing(shot)) {
            stayer = &company.front();
        }
        if (!stayer && !kept.empty() && showsErrand(shot)) {
            handedOver[{&company.front(), Occasion::Errand, std::min(handedOver.size(), mostPlaces)}].push_back(shot);
        } else if (!stayer) {
            kept.push_back(shot);
        } else {
            const double apart = glm::distance(subject(shot.first).eyes, stayer->track->poses[shot.first].eyes);
            const bool hasGone = stayer != &company.front() &&
                                 (glm::distance(subject(shot.first).eyes, subject(shot.last).eyes) < shortestWalk ||
                                  apart > 2 * shortestWalk);
            handedOver[{stayer, hasGone ? Occasion::AfterExit : Occasion::Parting, 0}].push_back(shot);
            intention.cast.handovers.push_back(
                {{sampling.timeOf(shot.first) - sampling.step / 2, sampling.timeOf(shot.last) + sampling.step / 2},
                 stayer->actor,
                 hasGone});
        }
    }
    std::vector<LaterShots> later;
    later.reserve(handedOver.size());
    for (auto& [kind, shots] : handedOver) {
        later.push_back(
            {std::get<const Member*>(kind)->actor, std::move(shots), std::get<Occasion>(kind) == Occasion::AfterExit});
    }
    std::ranges::sort(later, {}, [](const LaterShots& each) { return each.airtime.front().first; });
    if (!later.empty()) {
        setAirtime(kept);
        std::erase_if(neighbours, [&](const Neighbour& neighbour) { return !isLive[neighbour.sample]; });
        std::erase_if(lineRules,
                      [&](const LineRule& rule) { return !isLive[rule.sample] && rule.sample != framedSample; });
    }
    return later;
}

} // namespace hitmark
