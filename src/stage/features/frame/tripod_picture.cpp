#include "stage/features/frame/tripod_picture.h"

#include "stage/features/frame/operating.h"
#include "stage/features/frame/placing.h"
#include "stage/features/frame/vehicle_picture.h"

namespace hitmark {

namespace {

double costOfScenery(const Shoot& shoot, const Sightlines& sightlines, std::size_t sample, const Vec3& camera) {
    const SubjectPose& subject = shoot.subject(sample);
    if (sightlines.sceneryBetween(subject.eyes, camera) || sightlines.isNearScenery(camera, cameraClearance)) {
        return 100;
    }
    const Vec3 right = sideways(subject.eyes - camera);
    const double depth = glm::distance(subject.eyes, camera);
    const Vec2 half = shoot.halfPicture(sample) * depth;
    // One who fetches a thing is best seen across the table that it is on.
    const bool fetches = shoot.showsFetch();
    const double drop = std::min(1.1 * half.y, (fetches ? 0.25 : 0.55) * (subject.eyes.y - subject.floor));
    // A sitter is expected behind a table, but a long shot is for the whole of someone who is on their feet.
    const bool standsInTheOpen = shoot.ceiling == infinity && subject.eyes.y - subject.floor > 0.8 * subject.height;
    const bool wantsBody = shoot.intention.cast.size <= ShotSize::Full && shoot.showsPerson() &&
                           (standsInTheOpen || !isStill(shoot, sample));
    double cost = sightlines.sceneryBetween(subject.eyes - unitY * drop, camera) ? (wantsBody ? 12 : 2) : 0;
    if (shoot.showsPerson() && sightlines.sceneryBetween(subject.eyes - unitY * (0.9 * subject.headHeight), camera)) {
        cost += 6;
    }
    if (shoot.showsPerson() && sightlines.sceneryBetween(chinOf(subject), camera)) {
        cost += 40;
    }
    for (const double side : {-1.0, 1.0}) {
        if (shoot.showsPerson() &&
            sightlines.sceneryBetween(camera, subject.eyes + right * (0.4 * side * subject.headHeight))) {
            cost += 8;
        }
        // A parked car may hide one side of them from the hips down.
        const Vec3 thigh = subject.eyes - unitY * (1.15 * drop) + right * (0.5 * side * subject.width);
        if (wantsBody && !fetches && standsInTheOpen && shoot.company.empty() &&
            sightlines.sceneryBetween(camera, thigh)) {
            cost += 12;
        }
        // A wall, a door or a lamp beside the lens would fill a side of the picture.
        if (sightlines.sceneryBetween(camera, glm::mix(camera, subject.eyes + right * (0.8 * side * half.x), 0.45))) {
            cost += 4;
        }
    }
    return cost;
}

/// Of what is across the upper part of a near shot, well before the subject. A table below that is no fault.
double costOfBars(const Shoot& shoot, const Sightlines& sightlines, std::size_t sample, const Vec3& camera) {
    const Vec3 sight = shoot.subject(sample).eyes - camera;
    const Vec2 half = shoot.halfPicture(sample);
    // The picture's middle is toward whom they look at.
    const SubjectPose* partner = shoot.partner(sample);
    const Vec3 aside = sideways(sight) * glm::length(sight) * (0.55 * half.x);
    const double toward = partner && glm::dot(partner->eyes - camera, aside) < 0 ? -1 : 1;
    double cost = 0;
    for (const double across : {-0.4, 0.6, 1.6}) {
        const auto isBarred = [&](double share) {
            const Vec3 point = camera + (sight + aside * (toward * across)) * share;
            return sightlines.isNearScenery(point, share * glm::length(sight) * half.y);
        };
        cost += std::ranges::any_of(std::array{0.2, 0.3, 0.45}, isBarred) ? 5 : 0;
    }
    return cost;
}

/// How much of the picture's width is covered by what is on the way to `point`, or to either side of it. The middle
/// counts for more than the edges.
double coverageToward(const Shoot& shoot, const Sightlines& sightlines, std::size_t sample, const Vec3& camera,
                      const Vec3& point) {
    const double halfWidth = shoot.halfPicture(sample).x;
    const double aim = std::atan(placeInPicture(shoot, sample, camera).x * halfWidth);
    double coverage = 0;
    for (const double across : {-0.9, -0.6, -0.3, 0.3, 0.6, 0.9}) {
        const Vec3 end = camera + yawRotation(aim + across * std::atan(halfWidth)) * (point - camera);
        const std::optional<Sightlines::Block> block = sightlines.sceneryBetween(camera, end);
        coverage += block && block->actor ? 1.3 - std::abs(across) : 0;
    }
    return coverage;
}

/// Of a shelf or an open door so near the lens that it blanks a part of a wide picture.
double costOfBlanking(const Shoot& shoot, const Sightlines& sightlines, std::size_t sample, const Vec3& camera) {
    const SubjectPose& subject = shoot.subject(sample);
    const Vec3 sight = horizontal(subject.eyes - camera);
    const auto coverageOn = [&](double height, double share) {
        const Vec3 way = sight + unitY * (height - camera.y);
        return coverageToward(shoot, sightlines, sample, camera, camera + way * share);
    };
    double cost = 10 * coverageOn(camera.y, std::min(0.5, 1.5 / glm::length(sight)));
    // Out of doors it could look over or along a car, and have the bonnet fill a part of the picture.
    if (shoot.showsPlace()) {
        cost += 12 * coverageOn(subject.floor + 0.15, 0.6);
    } else if (shoot.ceiling == infinity && shoot.intention.cast.size == ShotSize::Full && !shoot.showsFetch()) {
        cost += 12 * coverageOn(subject.floor + 0.5, 0.8);
    }
    return cost;
}

/// A wide lens makes a lampshade just ahead of it as large as a person.
double costOfForeground(const Shoot& shoot, const Sightlines& sightlines, std::size_t sample, const Vec3& camera) {
    const Vec3 sight = shoot.subject(sample).eyes - camera;
    if (shoot.showsPerson() && shoot.intention.cast.size > ShotSize::Full) {
        return costOfBars(shoot, sightlines, sample, camera);
    }
    if (!shoot.showsPerson() || glm::length(sight) < 2) {
        return 0;
    }
    const double spread = std::min(std::sin(std::atan(shoot.halfPicture(sample).x)), 0.7);
    const auto costToward = [&](const Vec3& eyes) {
        double cost = 0;
        for (const double depth : {0.45, 0.9}) {
            cost += sightlines.isNearScenery(camera + unitOr(eyes - camera, unitZ) * depth, spread * depth) ? 2 : 0;
        }
        return cost;
    };
    double worst = costToward(shoot.subject(sample).eyes);
    for (const Member& member : shoot.company) {
        if (member.actor != shoot.intention.cast.subject && member.presence[sample] > 0.5) {
            worst = std::max(worst, costToward(member.track->poses[sample].eyes));
        }
    }
    return worst + costOfBlanking(shoot, sightlines, sample, camera);
}

/// Of each who is there, and cannot be in the picture with the subject, or is hidden.
double costOfCompany(const Shoot& shoot, const Sightlines& sightlines, std::size_t sample, const Vec3& camera) {
    const Vec3 sight = shoot.subject(sample).eyes - camera;
    const Vec2 half = shoot.halfPicture(sample);
    const double field = 2 * std::atan(safeForHeads * half.x);
    Vec2 turns(0);
    double cost = 0;
    for (const Member& member : shoot.company) {
        if (member.actor == shoot.intention.cast.subject || member.presence[sample] < 0.05) {
            continue;
        }
        const SubjectPose& pose = member.track->poses[sample];
        const Vec3 toMember = pose.eyes - camera;
        const double turn = wrapAngle(yawOf(toMember) - yawOf(sight));
        const Vec2 wider(std::min(turns.x, turn), std::max(turns.y, turn));
        const double spread = (wider.y - wider.x) / field;
        turns = spread <= 1 ? wider : turns;
        const auto isOther = [&](std::size_t actor, const Vec3& /*point*/) { return actor != member.actor; };
        const bool isHidden = angleBetween(toMember, sight) < 1.2 * pose.width / glm::length(toMember) ||
                              sightlines.sceneryBetween(pose.eyes, camera, isOther) ||
                              sightlines.bodyBetween(pose.eyes, camera, 0, isOther);
        // One who is too near for head and feet to fit is only a body at the picture's edge.
        const double share = pose.height / (2 * half.y * std::max(glm::length(horizontal(toMember)), 0.1));
        // And to hold the head of one who towers, it would have to leave the subject low in the picture.
        const double rise = (elevationOf(crownOf(pose) - camera) - elevationOf(sight)) / std::atan(half.y);
        const double own = std::max(14 * saturate((spread - 0.85) / 0.3), isHidden ? 4.0 : 0.0) +
                           (spread < 1.3 ? 12 * (saturate(share - 0.7) + saturate((rise - 0.65) / 0.2)) : 0);
        cost += own * member.presence[sample];
    }
    return cost;
}

/// As `overlapOf`, but only if it lasts longer than it takes to walk across someone.
double lastingOverlapOf(const Shoot& shoot, const SubjectTrack& one, const SubjectTrack& other, std::size_t sample,
                        const Vec3& camera) {
    constexpr double crossingSeconds = 0.8;
    const std::size_t later = shoot.sampling.nearest(shoot.sampling.timeOf(sample) + crossingSeconds);
    return std::min(overlapOf(one.poses[sample], other.poses[sample], camera),
                    overlapOf(one.poses[later], other.poses[later], camera));
}

/// Of the worst pair of the company who are one behind the other. Those who walk may cross, but not go along the lens.
double costOfLiningUp(const Shoot& shoot, std::size_t sample, const Vec3& camera) {
    const auto overlap = [&](const SubjectTrack& one, const SubjectTrack& other) {
        return sample == shoot.framedSample ? overlapOf(one.poses[sample], other.poses[sample], camera)
                                            : lastingOverlapOf(shoot, one, other, sample, camera);
    };
    const auto counts = [&](const Member& member) { return member.presence[sample] > 0.5 || shoot.showsPlace(); };
    const std::vector<Member>& company = shoot.company;
    double worst = 0;
    for (std::size_t i = 0; i < company.size(); ++i) {
        for (std::size_t j = 0; j < i && counts(company[i]); ++j) {
            worst = std::max(worst, counts(company[j]) ? overlap(*company[i].track, *company[j].track) : 0);
        }
    }
    return 16 * worst;
}

/// One who makes their exit should not pass under the lens, nor be seen standing at the end of it.
double costOfLeaver(const Shoot& shoot, const Sightlines& sightlines, std::size_t sample, const Vec3& camera) {
    if (!shoot.leaver) {
        return 0;
    }
    const Vec3& eyes = shoot.leaver->poses[sample].eyes;
    const Vec3& next = shoot.leaver->poses[std::min(sample + 1, shoot.sampling.count - 1)].eyes;
    const Vec3& stayer = shoot.subject(sample).eyes;
    const double turn = angleBetween(horizontal(eyes - camera), horizontal(stayer - camera));
    const bool stands = glm::distance(eyes, next) < slowestWalk * shoot.sampling.step;
    if (const double gap = glm::length(horizontal(eyes - camera)); gap < 2 && turn < pi / 2) {
        return 40 * saturate(2 - gap);
    }
    const double inPicture = saturate((1.6 - turn / std::atan(shoot.halfPicture(sample).x)) / 0.3);
    if (!stands) {
        // Nor walk off behind the one who stays, and be hidden for all of the way.
        return 16 * lastingOverlapOf(shoot, shoot.subjectTrack(), *shoot.leaver, sample, camera);
    }
    if (glm::distance(eyes, stayer) <= 1.5 || inPicture == 0) {
        return 0;
    }
    // Out of doors, one who ends up behind a post or the other looks lost rather than gone.
    if (shoot.ceiling == infinity) {
        const Vec3 chest = glm::mix(Vec3(eyes.x, shoot.leaver->poses[sample].floor, eyes.z), eyes, 0.7);
        const double hidden = sightlines.sceneryBetween(camera, chest)
                                  ? 1
                                  : overlapOf(shoot.subject(sample), shoot.leaver->poses[sample], camera);
        return 12 * (1 + 2 * hidden) * inPicture;
    }
    // Beyond a door, the wall may hide them.
    const Vec3 aside = sideways(eyes - camera) * shoot.leaver->poses[sample].width;
    const bool isHidden = std::ranges::all_of(std::array{-0.7, 0.0, 0.7}, [&](double across) {
        return sightlines.sceneryBetween(camera, eyes + aside * across).has_value();
    });
    return isHidden ? 0 : 24 * inPicture;
}

/// A shoulder and a second subject must be seen, and a wide shot is the better for showing the partner.
double costOfPartner(const Shoot& shoot, const Sightlines& sightlines, std::size_t sample, const Vec3& camera) {
    const FramedCast& cast = shoot.intention.cast;
    const SubjectPose* partner = shoot.partner(sample);
    if (!partner || !(cast.over || cast.with || cast.size == ShotSize::Wide)) {
        return 0;
    }
    if (cast.over) {
        // Past this, only a sliver of the near head is in the picture.
        const double turn =
            angleBetween(horizontal(partner->eyes - camera), horizontal(shoot.subject(sample).eyes - camera));
        // And past this, only its crown.
        const double drop = elevationOf(shoot.subject(sample).eyes - camera) - elevationOf(partner->eyes - camera);
        const Vec2 halfField = glm::atan(shoot.halfPicture(sample));
        // From too far below, the top of the picture takes that head off.
        return 14 * std::max({saturate(turn / halfField.x - 1.05), saturate(4 * (drop / halfField.y - 1.3)),
                              saturate(4 * (-drop / halfField.y - 0.45))});
    }
    const auto isOther = [&](std::size_t actor, const Vec3& /*point*/) { return actor != cast.partner; };
    const double apart = angleBetween(partner->eyes - camera, shoot.subject(sample).eyes - camera);
    const bool isSeen = apart < 1.4 * std::atan(shoot.halfPicture(sample).x) &&
                        apart > 1.2 * partner->width / glm::distance(partner->eyes, camera) &&
                        !sightlines.sceneryBetween(partner->eyes, camera, isOther) &&
                        !sightlines.bodyBetween(partner->eyes, camera, 0, isOther);
    if (isSeen) {
        // One who is much nearer than the subject is only a head at the picture's edge.
        const double depth = glm::distance(partner->eyes, camera) / glm::distance(shoot.subject(sample).eyes, camera);
        // And from too near, the lower of two faces sinks to the bottom.
        const double rise =
            std::abs(elevationOf(partner->eyes - camera) - elevationOf(shoot.subject(sample).eyes - camera));
        const double halves = shoot.showsTwoPeople() ? rise / std::atan(shoot.halfPicture(sample).y) : 0;
        const double overlap = shoot.showsTwoPeople() ? overlapOf(shoot.subject(sample), *partner, camera) : 0;
        return 10 * std::max(0.0, 0.6 - depth) + 20 * std::max(0.0, halves - 0.7) + 30 * overlap;
    }
    return cast.with ? 50 : 4;
}

/// From straight behind, a body hides what its hands are doing. A master has others to see to.
double costOfHiddenHands(const Shoot& shoot, std::size_t sample, const Vec3& camera) {
    const auto costOf = [&](std::size_t actor, const SubjectPose& pose) {
        const double away = glm::dot(pose.front, unitOr(horizontal(pose.eyes - camera), Vec3(0)));
        return away > 0.6 && shoot.usesHands(actor, sample) ? 24 * saturate((away - 0.6) / 0.35) : 0;
    };
    const FramedCast& cast = shoot.intention.cast;
    if (!shoot.company.empty()) {
        return 0;
    }
    return costOf(cast.subject, shoot.subject(sample)) +
           (cast.with ? costOf(*cast.with, required(shoot.partner(sample))) : 0);
}

/// Across a table, a child who hands something over is only a head and shoulders.
double costOfHiddenBodies(const Shoot& shoot, const Sightlines& sightlines, std::size_t sample, const Vec3& camera) {
    if (!shoot.showsTwoPeople() || !shoot.usesHands(sample)) {
        return 0;
    }
    double cost = 0;
    for (const SubjectPose* pose : {&shoot.subject(sample), shoot.partner(sample)}) {
        const bool stands = pose->eyes.y - pose->floor > 0.85 * pose->height;
        cost += stands && sightlines.sceneryBetween(camera, pose->eyes - unitY * (0.42 * pose->height)) ? 14 : 0;
    }
    return cost;
}

/// What is taken must be in the picture with the subject, and not behind what it stands on.
double costOfHiddenProps(const Shoot& shoot, const Sightlines& sightlines, std::size_t sample, const Vec3& camera) {
    const double time = shoot.sampling.timeOf(sample);
    double cost = 0;
    for (const Shoot::Fetched& each : shoot.fetched) {
        if (time < each.span.start || time > each.span.end) {
            continue;
        }
        const auto isOther = [&](std::size_t actor, const Vec3& /*point*/) { return actor != each.item; };
        const double turn =
            angleBetween(horizontal(each.place - camera), horizontal(shoot.subject(sample).eyes - camera));
        const bool isHidden = turn > 1.4 * std::atan(shoot.halfPicture(sample).x) ||
                              sightlines.sceneryBetween(each.place + unitY * 0.02, camera, isOther);
        cost += isHidden ? 30 : 0;
    }
    return cost;
}

/// In a full shot of one, the other is to be well in the picture or well out of it: no leg at its side, and no second
/// head behind the first.
double costOfOnlooker(const Shoot& shoot, std::size_t sample, const Vec3& camera) {
    if (!shoot.onlooker || shoot.fromVehicle || (shoot.fetched.empty() && !isStill(shoot, sample))) {
        return 0;
    }
    const SubjectPose& other = shoot.onlooker->poses[sample];
    const Vec3 sight = horizontal(shoot.subject(sample).eyes - camera);
    const Vec3 way = horizontal(other.eyes - camera);
    const double halves = angleBetween(way, sight) / std::atan(shoot.halfPicture(sample).x);
    // Only a shot that keeps the line pans to take in one who is near its side.
    const bool isWhole = halves < (shoot.partner(sample) ? 0.9 : 0.7) && glm::length(way) > 0.85 * glm::length(sight);
    return isWhole ? 10 * overlapOf(shoot.subject(sample), other, camera) : 24 * saturate((1.6 - halves) / 0.3);
}

/// A near shot may go round to see what is done, but not so far that one speaks with their back to it. Nor does anyone
/// sit down with their back to a shot that is there to see them do it.
double costOfHiddenFaces(const Shoot& shoot, std::size_t sample, const Vec3& camera) {
    const FramedCast& cast = shoot.intention.cast;
    const auto costOf = [&](std::size_t actor, const SubjectPose& pose) {
        const Vec3 facing = cast.with ? pose.front : unitOr(horizontal(pose.gaze), pose.front);
        const double away = glm::dot(facing, unitOr(horizontal(pose.eyes - camera), Vec3(0)));
        const bool sits = cast.size == ShotSize::Full && !shoot.fromVehicle && shoot.sits(sample);
        return away > 0.15 && (sits || shoot.speaks(actor, sample)) ? 30 * saturate((away - 0.15) / 0.5) : 0;
    };
    if (!shoot.showsPerson() || (cast.size == ShotSize::Wide && !cast.with)) {
        return 0;
    }
    return costOf(cast.subject, shoot.subject(sample)) +
           (cast.with ? costOf(*cast.with, required(shoot.partner(sample))) : 0);
}

/// Out of doors, one who is far off is still in the picture, and must not be a speck, nor a head above a car.
double costOfFarOnes(const Shoot& shoot, const Sightlines& sightlines, std::size_t sample, const Vec3& camera) {
    if (!shoot.showsPlace()) {
        return 0;
    }
    const Vec2 half = shoot.halfPicture(sample);
    const Vec3 sight = horizontal(shoot.subject(sample).eyes - camera);
    double cost = 0;
    for (const Member& member : shoot.company) {
        const SubjectPose& pose = member.track->poses[sample];
        const Vec3 way = horizontal(pose.eyes - camera);
        if (angleBetween(way, sight) > 1.2 * std::atan(half.x)) {
            continue;
        }
        const double share = pose.height / (2 * half.y * std::max(glm::length(way), 0.1));
        const auto isOther = [&](std::size_t actor, const Vec3& /*point*/) { return actor != member.actor; };
        const Vec3 hips(pose.eyes.x, (pose.eyes.y + pose.floor) / 2, pose.eyes.z);
        const bool isCovered =
            member.actor != shoot.intention.cast.subject && sightlines.sceneryBetween(hips, camera, isOther);
        cost += 8 * saturate((0.22 - share) / 0.12) + (isCovered ? 6 : 0);
    }
    return cost;
}

/// Whoever comes through a door is what the shot is for, so only those nearer the lens are in the way.
double costOfDoorPicture(const Shoot& shoot, const Sightlines& sightlines, std::size_t sample, const Vec3& camera) {
    const SubjectPose& door = shoot.subject(sample);
    const auto& [inward, toHandle] = required(shoot.doorway);
    const bool isOutside = glm::dot(camera - door.eyes, inward) < 0;
    // From the side of the hinges, the leaf hides them.
    const double fromHinges = saturate(-3 * glm::dot(unitOr(camera - door.eyes, inward), toHandle));
    const bool isHidden = sightlines.isNearBody(camera, 3 * cameraClearance) ||
                          sightlines.bodyBetween(glm::mix(door.eyes, camera, 0.55), camera, 0.2);
    // Beside a wide lens, even someone at the picture's side is as large as the door.
    const double halfField = std::atan(shoot.halfPicture(sample).x);
    const Vec3 sight = horizontal(door.eyes - camera);
    const bool isCrowded = std::ranges::any_of(sightlines.bodies(), [&](const Sightlines::Body& body) {
        const Vec3 way = horizontal(body.bounds.center() - camera);
        const double inside = (halfField - angleBetween(way, sight)) * glm::length(way);
        // Farther off, they must be wholly in it or wholly out, with whatever they hold.
        return inside > -0.5 && (inside < 0.35 || glm::length(way) < 0.55 * glm::length(sight));
    });
    return costOfScenery(shoot, sightlines, sample, camera) + (isCrowded ? 14 : 0) + (isOutside ? 30 : 0) +
           (isHidden ? 30 : 0) + 20 * fromHinges;
}

} // namespace

double costOfTripodPicture(const Shoot& shoot, const Sightlines& sightlines, std::size_t sample, const Vec3& camera) {
    if (shoot.doorway) {
        return costOfDoorPicture(shoot, sightlines, sample, camera);
    }
    double cost = costOfBodies(shoot, sightlines, sample, camera) + costOfProfile(shoot, sample, camera) +
                  costOfScenery(shoot, sightlines, sample, camera) +
                  costOfForeground(shoot, sightlines, sample, camera);
    cost += shoot.company.empty() ? costOfPartner(shoot, sightlines, sample, camera)
                                  : costOfCompany(shoot, sightlines, sample, camera);
    cost += costOfFarOnes(shoot, sightlines, sample, camera) + costOfLiningUp(shoot, sample, camera) +
            costOfLeaver(shoot, sightlines, sample, camera) + costOfUprights(shoot, sample, camera) +
            costOfStare(shoot, sample, camera) + costOfHiddenHands(shoot, sample, camera) +
            costOfHiddenBodies(shoot, sightlines, sample, camera) +
            costOfHiddenProps(shoot, sightlines, sample, camera) + costOfOnlooker(shoot, sample, camera) +
            costOfHiddenFaces(shoot, sample, camera) + costOfVehiclePicture(shoot, sightlines, sample, camera);
    return cost;
}

} // namespace hitmark
