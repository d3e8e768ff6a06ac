#include "stage/features/frame/composition.h"

namespace hitmark {

namespace {

/// The conventions for one size of shot. Angles are in degrees.
struct SizeRule {
    // How much of the world the picture's height spans: for a person the greater of these two, though no head makes it
    // more than all of them.
    double statures;
    double heads;
    double things;   ///< For anything else.
    double offLine;  ///< How far round it stands from whom the subject faces.
    double offFront; ///< And from the subject's own gaze, where that is nobody.
    double elevation;
    double tolerance;
};

constexpr std::array<SizeRule, 4> sizeRules{{{2.15, 0, 2.8, 65, 38, 2, 45},
                                             {1.36, 0, 1.4, 45, 32, -2, 35},
                                             {0.54, 3.5, 1.0, 32, 26, 2, 22},
                                             {0.2, 2.15, 0.6, 24, 20, 2, 16}}};

const SizeRule& ruleFor(const Shoot& shoot) {
    return sizeRules[static_cast<std::size_t>(shoot.intention.cast.size)];
}

/// How much of the world the picture's height spans at the subject.
double spanAtSubject(const Shoot& shoot) {
    const SizeRule& rule = ruleFor(shoot);
    const Vec2 half = shoot.halfPicture(shoot.framedSample);
    const double aspect = half.x / half.y;
    const auto spanOf = [&](const SubjectPose& pose) {
        return shoot.showsPerson()
                   ? std::max(rule.statures * pose.height, std::min(rule.heads * pose.headHeight, pose.height))
                   : rule.things * std::max(pose.height, pose.width / aspect);
    };
    const SubjectPose& subject = shoot.subject(shoot.framedSample);
    // A tall picture must still be wide enough for shoulders, or for surroundings.
    const double leastWidth = shoot.intention.cast.size == ShotSize::Wide ? 1 : 0.6;
    // What a child fetches may be well above their head.
    constexpr double spanOfFetch = 2.3;
    const double withOnlooker = shoot.hasOnlookerNear() ? spanOf(shoot.onlooker->poses[shoot.framedSample]) : 0;
    const double alone = std::max({spanOf(subject), withOnlooker, shoot.showsFetch() ? spanOfFetch : 0}) *
                         std::max(1.0, shoot.showsPerson() ? leastWidth / aspect : 0);
    if (!shoot.intention.cast.with || shoot.intention.cast.over) {
        return alone;
    }
    // Both pairs of eyes go in the upper half, and neither near a side.
    const SubjectPose& other = required(shoot.partner(shoot.framedSample));
    constexpr double handingGap = 1.5;
    const double gap = glm::length(horizontal(other.eyes - subject.eyes));
    double span = std::max({alone, spanOf(other), gap / (0.56 * aspect)});
    // Two who are framed as they lean toward each other will straighten up. One who walks off is let go.
    for (std::size_t i = 0; i < shoot.sampling.count; ++i) {
        const Vec3 apart = required(shoot.partner(i)).eyes - shoot.subject(i).eyes;
        const double width = glm::length(horizontal(apart));
        if (i == shoot.framedSample || (shoot.isLive[i] && shoot.showsTwoPeople() && width < gap + 1)) {
            span = std::max(
                {span, std::abs(apart.y) / 0.25, std::min(width, std::max(gap, handingGap)) / (0.64 * aspect)});
            // What changes hands is to be above the subtitles.
            const bool hasProp = shoot.usesHands(i) || shoot.usesHands(required(shoot.intention.cast.with), i);
            span = std::max(span, hasProp ? 1.2 + 1.3 * std::abs(apart.y) : 0);
        }
    }
    return span;
}

/// Over the first two seconds that are framed, so that a glance does not decide it.
Vec3 usualGaze(const Shoot& shoot) {
    const std::size_t last = shoot.sampling.nearest(shoot.intention.time + 2);
    Vec3 sum = shoot.subject(shoot.framedSample).front;
    for (std::size_t i = shoot.framedSample; i <= last && (i == shoot.framedSample || shoot.isLive[i]); ++i) {
        sum += horizontal(shoot.subject(i).gaze) + 0.5 * shoot.subject(i).front;
    }
    return unitOr(sum, unitZ);
}

/// Through all of its shots.
Vec3 meanGaze(const Shoot& shoot) {
    Vec3 sum(0);
    for (std::size_t i = 0; i < shoot.sampling.count; ++i) {
        sum += shoot.isLive[i] ? horizontal(shoot.subject(i).gaze) : Vec3(0);
    }
    return unitOr(sum, unitZ);
}

/// Behind the near head, and as far round as puts that head at the side of the picture.
double composeOverShoulder(const Shoot& shoot, const Vec3& toNear, Composition& ideal) {
    const SubjectPose& near = required(shoot.partner(shoot.framedSample));
    const double gap = std::max(glm::length(toNear), 1e-3);
    const double halfWidth = shoot.halfPicture(shoot.framedSample).x;
    // The near head takes up no more than a third of the picture's width.
    const double behind = std::max(std::max(2.8, 1.15 / halfWidth) * near.headHeight, 0.4 * gap);
    ideal.distance = std::max(ideal.distance, gap + behind);
    ideal.elevation = std::clamp(0.85 * elevationOf(toNear) - glm::radians(0.5), -0.5, 0.6);
    // Behind a much lower head it stands back, at that head's height, so as not to look up at nothing but sky.
    const double drop = -toNear.y;
    if (drop > 1.5 * near.headHeight && shoot.intention.cast.size == ShotSize::Medium && !shoot.intention.elevation) {
        const double forHorizon = drop / (0.8 * shoot.halfPicture(shoot.framedSample).y);
        ideal.distance = std::clamp(forHorizon, ideal.distance, 1.25 * ideal.distance);
        ideal.elevation = std::max(ideal.elevation, -std::asin(std::min(0.92 * drop / ideal.distance, 1.0)));
    }
    ideal.tolerance = glm::radians(6.0);
    // By the law of sines, in the triangle of the camera and the two heads.
    const double apart = std::atan(0.9 * halfWidth);
    const double sine = std::min(ideal.distance * std::sin(apart) / gap, 0.9);
    // Any farther round, and the face would be in profile.
    return std::min(std::asin(sine) - std::asin(sine * gap / ideal.distance), glm::radians(30.0));
}

/// Between the two eye lines, and near and far enough round that no more than an arm of the tall one is seen.
double composePastArm(const Shoot& shoot, const Vec3& toNear, Composition& ideal) {
    const double gap = glm::length(horizontal(toNear));
    if (shoot.intention.cast.size == ShotSize::Medium) {
        ideal.distance = std::clamp(1.5 * gap, 0.66 * ideal.distance, ideal.distance);
    }
    ideal.elevation = std::min(std::atan2(0.3 * toNear.y, ideal.distance), glm::radians(7.0));
    ideal.tolerance = glm::radians(8.0);
    return glm::radians(gap < 0.8 * ideal.distance ? 42.0 : 30.0);
}

/// A wide shot of a child must have room for the adult beside them, and is not taken from the child's height.
void composeCompany(const Shoot& shoot, Composition& ideal) {
    const SubjectPose& subject = shoot.subject(shoot.framedSample);
    double tallest = subject.height;
    double highestEyes = subject.eyes.y;
    for (const Member& member : shoot.company) {
        const SubjectPose& pose = member.track->poses[shoot.framedSample];
        tallest = std::max(tallest, pose.height);
        highestEyes = std::max(highestEyes, subject.floor + pose.eyes.y - pose.floor);
    }
    tallest = std::max(tallest, shoot.leaver ? shoot.leaver->poses[shoot.framedSample].height : 0);
    ideal.distance *= std::min(tallest / subject.height, 2.0);
    if (shoot.showsPlace()) {
        // From chest height, heads stand against the sky, and less of the picture is ground.
        ideal.elevation = std::atan2(subject.floor + 0.75 * tallest - subject.eyes.y, ideal.distance);
    } else {
        ideal.elevation += std::min(std::atan2(0.7 * (highestEyes - subject.eyes.y), ideal.distance), 0.2);
    }
}

} // namespace

Vec3 Standoff::offset() const {
    return yawRotation(yaw) * Vec3(0, std::sin(elevation), std::cos(elevation)) * distance;
}

Composition compose(const Shoot& shoot) {
    const SizeRule& rule = ruleFor(shoot);
    const Intention& intention = shoot.intention;
    const SubjectPose& subject = shoot.subject(shoot.framedSample);
    Composition ideal{.tolerance = glm::radians(rule.tolerance),
                      .elevation = glm::radians(shoot.showsPerson() ? rule.elevation : 18),
                      .distance = spanAtSubject(shoot) / (2 * shoot.halfPicture(shoot.framedSample).y)};
    // The near side of a thing looks larger than its middle does.
    ideal.distance += shoot.showsPerson() ? 0 : 0.4 * subject.width;
    ideal.sizeDistance = ideal.distance * intention.distance;
    if (!shoot.company.empty() || shoot.showsPlace()) {
        composeCompany(shoot, ideal);
    }
    // One who stoops for a thing would otherwise take the camera down level with the table.
    if (shoot.showsLargeThing() || shoot.doorway || (shoot.showsFetch() && intention.follow != Follow::Track)) {
        // It is seen as someone who stood there would see it, with the horizon behind.
        ideal.elevation = std::atan2(subject.floor + 1.6 - subject.eyes.y, ideal.distance);
    }
    Vec3 axis = shoot.doorway ? shoot.doorway->inward : usualGaze(shoot);
    double turn = glm::radians(rule.offFront);
    // Two cameras that know nothing of each other still agree on a side.
    double side = intention.cast.partner && *intention.cast.partner < intention.cast.subject ? -1 : 1;
    if (const SubjectPose* partner = shoot.partner(shoot.framedSample)) {
        const Vec3 toPartner = partner->eyes - subject.eyes;
        const Vec3 line = unitOr(horizontal(toPartner), axis);
        if (intention.cast.over) {
            axis = line;
            turn = composeOverShoulder(shoot, toPartner, ideal);
        } else if (shoot.isPastArm) {
            axis = line;
            turn = composePastArm(shoot, toPartner, ideal);
        } else if (intention.cast.with) {
            // Nearly square to the line, and favouring the subject.
            axis = line;
            turn = glm::radians(80.0);
            ideal.tolerance = glm::radians(18.0);
        } else if (looksAway(intention.cast)) {
            // A reaction is seen from the front, on the side from which the head has turned.
            axis = meanGaze(shoot);
            side = wrapAngle(yawOf(line) - yawOf(axis)) < 0 ? -1 : 1;
        } else if (glm::dot(line, axis) > 0.5 && glm::length(toPartner) < 4 * subject.height) {
            axis = line;
            turn = glm::radians(rule.offLine);
            // A tracking camera soon leaves the partner behind.
            const bool takesEyeLine = intention.cast.size >= ShotSize::Medium && intention.follow != Follow::Track;
            ideal.elevation += takesEyeLine ? std::clamp(0.4 * elevationOf(toPartner), -0.16, 0.25) : 0;
        }
    }
    if (shoot.fromVehicle) {
        // To see their face it would have to stand against the vehicle, which would then be only a wheel and a wing.
        axis = *shoot.fromVehicle;
        turn = glm::radians(50.0);
        ideal.tolerance = glm::radians(12.0);
        constexpr double heightWithVehicle = 2.25;
        ideal.distance *= std::max(heightWithVehicle / subject.height, 1.0);
        ideal.elevation = std::atan2(subject.floor + 1.5 - subject.eyes.y, ideal.distance);
    }
    ideal.yaws = {yawOf(axis) + side * turn, yawOf(axis) - side * turn};
    if (intention.angle) {
        ideal.yaws.fill(yawOf(subject.front) + *intention.angle);
    }
    ideal.elevation = intention.elevation.value_or(ideal.elevation);
    ideal.distance *= intention.distance;
    return ideal;
}

Vec2 placeInPicture(const Shoot& shoot, std::size_t sample, const Vec3& camera) {
    const FramedCast& cast = shoot.intention.cast;
    const SubjectPose& subject = shoot.subject(sample);
    const Vec2 half = shoot.halfPicture(sample);
    const Vec3 sight = subject.eyes - camera;
    const Vec3 right = -sideways(sight);
    const double body = (subject.eyes.y - subject.floor) / (2 * half.y * std::max(glm::length(sight), 1e-3));
    Vec2 place(0);
    if (shoot.showsPerson()) {
        // The eyes go on the upper third, or higher if that lets in the feet.
        const bool isFullLength = cast.size <= ShotSize::Full || shoot.showsStairs(sample);
        // On stairs the feet tell the story, and get nearly all of the headroom.
        const double highest = shoot.showsStairs(sample) ? 0.7 : 0.54;
        const double forFeet = isFullLength ? std::clamp(2 * body - 0.84, 0.34, highest) : 0.34;
        const double tooTall = 0.49 + highest / 2;
        place.y = glm::mix(forFeet, 0.38, isFullLength ? easeInOut((body - tooTall) / 0.14) : 0);
        place.x = -0.24 * std::clamp(glm::dot(subject.gaze, right) / 0.3, -1.0, 1.0);
    }
    const SubjectPose* partner = shoot.hasOnlookerNear() ? &shoot.onlooker->poses[sample] : shoot.partner(sample);
    if (shoot.showsPlace()) {
        // The feet go near the bottom, which leaves the top to roofs and trees.
        place.y = std::clamp(2 * body - 0.7, -0.1, place.y);
    } else if (!shoot.company.empty()) {
        // Small figures on the upper third would leave half of the picture to the floor.
        place.y = std::clamp(1.2 * body - 0.14, 0.16, place.y);
    }
    if (!partner || !shoot.company.empty()) {
        return place;
    }
    // Where the partner would be in a picture that had the subject at its middle.
    const Vec3 toPartner = partner->eyes - camera;
    const auto tangentOf = [](double angle) { return std::tan(std::clamp(angle, -1.4, 1.4)); };
    const double turn = wrapAngle(yawOf(sight) - yawOf(toPartner));
    const Vec2 apart = Vec2(2 * tangentOf(turn / 2), tangentOf(elevationOf(toPartner) - elevationOf(sight))) / half;
    if (cast.over) {
        place.x = -std::clamp(std::abs(apart.x) - 0.6, 0.1, 0.34) * std::clamp(apart.x / 0.3, -1.0, 1.0);
        if (cast.size == ShotSize::Medium) {
            // It gives up headroom to show a lower head with its shoulders, and not as a ball of hair.
            place.y = std::clamp(-0.2 - apart.y, place.y, 0.54);
        }
    } else if (shoot.isPastArm) {
        // It gives up room to look into rather than let in a body with no head.
        const double inner = std::abs(apart.x) - 0.5 * partner->width / glm::length(horizontal(toPartner)) / half.x;
        place.x = std::clamp(0.9 - inner, -0.24, 0.1) * std::clamp(apart.x / 0.3, -1.0, 1.0);
    } else if (cast.with) {
        place.x = std::clamp(-apart.x / 2, -0.72, 0.72);
        const double higher = std::clamp(0.16 + std::abs(apart.y), place.y, 0.66);
        place.y = shoot.showsPerson() ? std::max(higher - std::max(apart.y, 0.0), 0.16) : -apart.y / 2;
        if (shoot.showsTwoPeople()) {
            // The lower one goes below the middle rather than have the other's head cut off.
            const double toCrown =
                std::max(elevationOf(crownOf(*partner) - camera), elevationOf(crownOf(subject) - camera)) -
                elevationOf(sight);
            place.y = std::min(place.y, std::max(tangentOf(std::atan(0.8 * half.y) - toCrown) / half.y, -0.4));
        }
    } else if (cast.size == ShotSize::Wide) {
        // A wide shot takes in the partner too, where it can.
        const double apartness = easeInOut(std::abs(apart.x) - 1.4);
        place.x = glm::mix(std::clamp(-apart.x / 2, -0.5, 0.5), place.x, apartness);
        place.y = glm::mix(std::clamp(-apart.y - 0.1, place.y, 0.6), place.y, apartness);
    } else if (cast.size == ShotSize::Full) {
        // It pans a little rather than slice a partner at the picture's side.
        const double side = place.x + apart.x;
        const double beyond = std::abs(side) + 0.6 * partner->width / glm::length(toPartner) / half.x - 0.85;
        place.x -= std::copysign(std::clamp(beyond, 0.0, 0.5) * (1 - easeInOut((beyond - 0.6) / 0.3)), side);
        // It tilts up rather than cut off the head of a partner who is in the picture.
        const double crown = apart.y + 0.7 * partner->headHeight / glm::length(toPartner) / half.y;
        place.y = glm::mix(std::clamp(0.88 - crown, std::clamp(2 * body - 0.92, 0.0, 0.18), place.y), place.y,
                           easeInOut((std::abs(place.x + apart.x) - 1) / 0.3));
    }
    return place;
}

} // namespace hitmark
