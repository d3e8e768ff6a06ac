// The part of `Shoot` that finds what the cameras before and after it in the cut ask of its place.

#include "stage/compiler/actors.h"
#include "stage/features/action/action.h"
#include "stage/features/camera/schema.h"
#include "stage/features/frame/addresses.h"
#include "stage/features/frame/shoot.h"
#include "stage/features/shot/cuts.h"

namespace hitmark {

void Shoot::findCutRules() {
    const std::vector<CameraCut>& cuts = cameraCutsOf(m_view.graph());
    const std::size_t self = m_view.index();
    for (std::size_t i = 1; i < cuts.size(); ++i) {
        if ((cuts[i].camera == self) != (cuts[i - 1].camera == self)) {
            const bool isCutTo = cuts[i].camera == self;
            const std::size_t other = cuts[isCutTo ? i - 1 : i].camera;
            const double time = cuts[i].start;
            if (isCutTo && i > 1 && showsPerson() && looksAway(intention.cast)) {
                keepEyelineOver(cuts[i - 2].camera, {cuts[i - 1].start, time});
            }
            if (isWaitingForFraming(m_view.actor(other), time)) {
                // It will suit itself to this one.
                continue;
            }
            addLineRule(time, other, isCutTo);
            if (!keepsViewOfMaster(time, other) && looksAway(intention.cast) && intention.follow != Follow::Track) {
                addRulesOfCutaway(time, other);
            }
            if (const std::size_t sample = sampling.nearest(time);
                (showsPerson() || showsLargeThing()) && isInPictureOf(other, subject(sample).eyes, time)) {
                neighbours.push_back({sample, viewpointOf(other, time)});
            }
        }
    }
    // With no cut to go by, it keeps to the side of any that was solved while the subject was in the same place.
    const bool isCutaway = showsLargeThing() && looksAway(intention.cast);
    for (std::size_t other = 0; !isCutaway && lineRules.empty() && other < actorKeysOf(m_view.graph()).size();
         ++other) {
        const bool isCamera = other != self && kindOfActor(m_view.graph(), other) == kinds::camera;
        const SolvedFraming* solved = isCamera && !isWaitingForFraming(m_view.actor(other), intention.time)
                                          ? solvedFramingOf(m_view.actor(other))
                                          : nullptr;
        if (solved && glm::distance(subject(sampling.nearest(solved->time)).eyes, subject(framedSample).eyes) < 1) {
            addLineRule(std::max(solved->time, intention.time), other, true);
        }
    }
    // Those that are solved before it have a written angle or side, and it must cut with them.
    if (lineRules.empty() && intention.side && m_partner) {
        // What is written is worth a poorer picture.
        lineRules.push_back({framedSample, subject(framedSample).eyes, partner(framedSample)->eyes, *intention.side,
                             3 * costOfCrossing});
    }
}

/// Of one who was in the picture of that camera before a cutaway.
void Shoot::keepEyelineOver(std::size_t camera, const TimeSpan& cutaway) {
    const std::size_t sample = sampling.nearest(cutaway.start);
    const std::optional<std::size_t> other = partnerInTalk(m_view.graph(), intention.cast.subject, cutaway.start);
    if (other && camera != m_view.index() && !isWaitingForFraming(m_view.actor(camera), cutaway.start) &&
        isInPictureOf(camera, subject(sample).eyes, cutaway.start)) {
        keepEyeline(viewpointOf(camera, cutaway.start).position, subjectTrackOf(m_view.graph(), *other),
                    {sample, sampling.nearest(cutaway.end)});
    }
}

void Shoot::keepEyeline(const Vec3& camera, const SubjectTrack& other, const SampleSpan& away) {
    const double side = sideOfLine(subject(away.first).eyes, other.poses[away.first].eyes, camera);
    const SubjectPose& now = subject(away.last);
    const bool isWatching = angleBetween(now.front, horizontal(other.poses[away.last].eyes - now.eyes)) < pi / 3;
    if (isWatching) {
        keepDirection({away.last, now.eyes, now.eyes + now.front, side, costOfCrossing / 2});
    }
}

/// The rule's `side` is the other camera's, as `sideOfLine` gives it. Nearly end on, a line has no direction to keep.
void Shoot::keepDirection(LineRule rule) {
    constexpr double acrossPicture = 0.15;
    if (std::abs(rule.side) > acrossPicture) {
        rule.side = glm::sign(rule.side);
        lineRules.push_back(rule);
    }
}

Viewpoint Shoot::viewpointOf(std::size_t camera, double time) const {
    const Vec2 own = halfPicture(0);
    return {m_view.at(time).worldOf(camera).position,
            std::tan(required(lensOf(m_view.actor(camera))).fieldOfViewAt(time, own.x / own.y) / 2)};
}

/// Between its sides, at any height.
bool Shoot::isInPictureOf(std::size_t camera, const Vec3& point, double time) const {
    const Vec2 own = halfPicture(0);
    const Vec3 seen = m_view.at(time).worldOf(camera).unapply(point);
    return std::abs(seen.x) < -seen.z * viewpointOf(camera, time).halfHeight * own.x / own.y;
}

/// Out of doors, the line between two who are still on the move says little. A full shot that looks the master's way
/// keeps every direction. Returns whether it is such a shot.
bool Shoot::keepsViewOfMaster(double time, std::size_t otherCamera) {
    const FramedCast* other = framedCastOf(m_view.actor(otherCamera));
    const std::vector<Address>& talk = addressesOf(m_view.graph());
    if (!other || other->size != ShotSize::Wide || intention.cast.size != ShotSize::Full || !showsPerson() ||
        fromVehicle || ceiling < infinity || intention.follow == Follow::Track || talk.empty() ||
        time > talk.front().span.start) {
        return false;
    }
    const Vec3 camera = m_view.at(time).worldOf(otherCamera).position;
    const Vec3& here = subject(framedSample).eyes;
    const Vec3 across = sideways(here - camera);
    keepDirection({sampling.nearest(time), here - across, here + across,
                   sideOfLine(here - across, here + across, camera), costOfCrossing});
    return true;
}

/// A cutaway is not held to the line, but is the better for keeping those who talk on their own sides of the picture,
/// and for having a walker go on the same way across it.
void Shoot::addRulesOfCutaway(double time, std::size_t otherCamera) {
    constexpr double beside = 3;
    constexpr double stride = 0.6;
    const std::vector<Address>& talk = addressesOf(m_view.graph());
    if (talk.empty()) {
        return;
    }
    const auto next = std::ranges::upper_bound(talk, time, {}, [](const Address& each) { return each.span.start; });
    const Address& address = next == talk.begin() ? *next : *std::prev(next);
    const auto placeOf = [&](std::size_t actor, double when) { return m_view.at(when).worldOf(actor).position; };
    const Vec3 camera = placeOf(otherCamera, time);
    const auto isOurs = [&](std::size_t actor, double when) {
        const Vec3 way = horizontal(placeOf(actor, when) - subject(sampling.nearest(when)).eyes);
        return actor == intention.cast.subject || (!showsPerson() && glm::length(way) < beside);
    };
    const auto add = [&](double side, const Vec3& from, const Vec3& to, double cost) {
        if (glm::length(horizontal(to - from)) > stride) {
            keepDirection({sampling.nearest(time), from, to, side, cost});
        }
    };
    const auto [one, other] = std::pair(address.speaker, address.listener);
    if (!doorway && (isOurs(one, intention.time) || isOurs(other, intention.time))) {
        add(sideOfLine(placeOf(one, time), placeOf(other, time), camera), placeOf(one, intention.time),
            placeOf(other, intention.time), costOfCrossing / 2);
    }
    for (const std::size_t walker : {one, other}) {
        const Vec3 from = placeOf(walker, time - stride);
        const Vec3 to = placeOf(walker, time + stride);
        // They may just have walked out of it.
        const auto isSeenAt = [&](double when) { return isInPictureOf(otherCamera, placeOf(walker, when), time); };
        if (isOurs(walker, time) && !isSeatedAt(m_view.actor(walker), time) &&
            (isSeenAt(time) || isSeenAt(time - 1.5))) {
            add(sideOfLine(from, to, camera), from, to, costOfCrossing / 2);
        }
    }
}

void Shoot::addLineRule(double time, std::size_t otherCamera, bool isCutTo) {
    const StageActor& other = m_view.actor(otherCamera);
    const std::optional<Anchor> watched = subjectOfCamera(other, time);
    const FramedCast* framed = framedCastOf(other);
    const FramedCast theirs = framed ? *framed : FramedCast{watched ? watched->actor : intention.cast.subject};
    auto line = isCutTo ? lineOfCut(theirs, intention.cast, time) : lineOfCut(intention.cast, theirs, time);
    Evaluator evaluator = m_view.at(time);
    const SubjectPose& own = subject(sampling.nearest(time));
    const auto isBeside = [&](std::size_t actor) {
        return showsLargeThing() && glm::distance(evaluator.worldOf(actor).position, own.eyes) < 4.5;
    };
    if (looksAway(intention.cast) && theirs.partner && !looksAway(theirs) && isBeside(theirs.subject) &&
        isBeside(*theirs.partner)) {
        // Those who talk beside it are in its picture, and must not swap sides.
        line = {theirs.subject, *theirs.partner};
    }
    // The line runs along a vehicle that both show large, so that it does not turn round at the cut. Nearly end on, it
    // points neither way.
    LineRule rule{.sample = sampling.nearest(time), .from = own.eyes, .to = own.eyes + own.front, .leeway = 0.48};
    if (!looksAway(intention.cast) || !framed || !isCutTo || theirs.size != ShotSize::Full ||
        !isBeside(theirs.subject)) {
        if (!line) {
            return;
        }
        rule.leeway = 0;
        // To break this one is warned of, however good the picture.
        rule.cost *= 1.7;
        rule.from = evaluator.worldOf((*line)[0]).position;
        rule.to = evaluator.worldOf((*line)[1]).position;
    }
    const double side = sideOfLine(rule.from, rule.to, evaluator.worldOf(otherCamera).position);
    if (std::abs(side) > onTheLine / 2) {
        rule.side = side > 0 ? 1 : -1;
        lineRules.push_back(rule);
    }
}

} // namespace hitmark
