// The part of `Shoot` that finds what the cameras before and after it in the cut ask of its place.

#include "stage/compiler/actors.h"
#include "stage/features/camera/schema.h"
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
            addLineRule(cuts[i].start, other, isCutTo);
            addNeighbour(cuts[i].start, other);
            if (isCutTo) {
                addRuleOfTravel(cuts[i].start, other);
            }
        }
    }
    // With no cut to go by, it keeps to the side of any that was solved while the subject was in the same place.
    const bool isCutaway = showsLargeThing() && looksAway(intention.cast);
    for (std::size_t other = 0; !isCutaway && lineRules.empty() && other < actorKeysOf(m_view.graph()).size();
         ++other) {
        const bool isCamera = other != self && kindOfActor(m_view.graph(), other) == kinds::camera;
        const SolvedFraming* solved = isCamera ? solvedFramingOf(m_view.actor(other)) : nullptr;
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

void Shoot::addNeighbour(double time, std::size_t otherCamera) {
    const StageActor& other = m_view.actor(otherCamera);
    if (isWaitingForFraming(other) || !showsPerson()) {
        return;
    }
    const std::size_t sample = sampling.nearest(time);
    const Vec2 own = halfPicture(sample);
    const double aspect = own.x / own.y;
    const double halfHeight = std::tan(required(lensOf(other)).fieldOfViewAt(time, aspect) / 2);
    const Transform pose = m_view.at(time).worldOf(otherCamera);
    const Vec3 seen = pose.unapply(subject(sample).eyes);
    if (std::abs(seen.x) < -seen.z * halfHeight * aspect) {
        neighbours.push_back({sample, {pose.position, halfHeight}});
    }
}

/// One who walks off to the left of the shot before must not come into this one walking to the right.
void Shoot::addRuleOfTravel(double time, std::size_t otherCamera) {
    constexpr double acrossPicture = 0.35;
    const Vec3& from = subject(sampling.nearest(time - 1.5)).eyes;
    const Vec3& to = subject(sampling.nearest(time)).eyes;
    if (!showsPerson() || !looksAway(intention.cast) || intention.follow == Follow::Track ||
        isWaitingForFraming(m_view.actor(otherCamera)) || glm::length(horizontal(to - from)) < 0.8) {
        return;
    }
    const double side = sideOfLine(from, to, m_view.at(time).worldOf(otherCamera).position);
    if (std::abs(side) > acrossPicture) {
        lineRules.push_back({sampling.nearest(time), from, to, side > 0 ? 1.0 : -1.0, costOfCrossing / 2});
    }
}

void Shoot::addLineRule(double time, std::size_t otherCamera, bool isCutTo) {
    const StageActor& other = m_view.actor(otherCamera);
    if (isWaitingForFraming(other)) {
        // It will keep to this one's side.
        return;
    }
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
    // The line runs along a vehicle that both show large, so that it does not turn round at the cut.
    LineRule rule{sampling.nearest(time), own.eyes, own.eyes + own.front};
    if (!looksAway(intention.cast) || !framed || !isCutTo || theirs.size != ShotSize::Full ||
        !isBeside(theirs.subject)) {
        if (!line) {
            return;
        }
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
