#include "stage/features/frame/operating.h"
#include "stage/features/frame/placing.h"

namespace hitmark {

namespace {

struct TripodSpot {
    Standoff standoff;
    double cost = 0; ///< Before anything is looked at.
};

/// The framed moment, and then moments through the camera's shots.
std::vector<std::size_t> probesOf(const Shoot& shoot) {
    constexpr std::size_t mostProbes = 128;
    const auto live = static_cast<std::size_t>(std::count(shoot.isLive.begin(), shoot.isLive.end(), true));
    const std::size_t stride = 1 + live / mostProbes;
    std::vector<std::size_t> probes{shoot.framedSample};
    for (const SampleSpan& span : shoot.airtime) {
        for (std::size_t sample = span.first; sample < span.last; sample += stride) {
            probes.push_back(sample);
        }
        probes.push_back(span.last);
    }
    return probes;
}

class TripodSearch {
public:
    TripodSearch(Shoot& shoot, const Composition& ideal)
        : m_shoot(shoot), m_ideal(ideal), m_pivot(shoot.pivot(shoot.framedSample)), m_probes(probesOf(shoot)) {}

    /// A spot's own cost is the least that it can come to, so most are never looked through.
    TripodSpot best() {
        std::vector<TripodSpot> spots = listSpots();
        std::ranges::stable_sort(spots, {}, &TripodSpot::cost);
        TripodSpot best{{m_ideal.yaws[0], m_ideal.elevation, m_ideal.distance}, infinity};
        for (const TripodSpot& spot : spots) {
            if (spot.cost >= best.cost) {
                break;
            }
            if (const double cost = costOf(spot, best.cost); cost < best.cost) {
                best = {spot.standoff, cost};
            }
        }
        return best;
    }

    Vec3 positionAt(const Standoff& standoff, std::size_t sample) const {
        return afterMoves(m_shoot.moves, m_pivot + standoff.offset(), m_shoot.sampling.timeOf(sample));
    }

private:
    std::vector<TripodSpot> listSpots() {
        constexpr int yawSteps = 24;
        constexpr std::array<std::pair<double, double>, 4> lifts{{{0, 0}, {9, 3}, {22, 8}, {-9, 2.5}}};
        const bool isWritten = m_shoot.intention.angle.has_value();
        // From above, a close-up lets in the heads of others from below, and a wide lens makes the walls lean.
        constexpr std::array weightsBySize{1.4, 1.0, 1.0, 2.0};
        const double liftWeight =
            m_shoot.showsPerson() ? weightsBySize[static_cast<std::size_t>(m_shoot.intention.cast.size)] : 1;
        std::vector<TripodSpot> spots;
        for (std::size_t side = 0; side < (isWritten ? 1 : 2); ++side) {
            for (int step = isWritten ? 0 : -yawSteps; step <= (isWritten ? 0 : yawSteps); ++step) {
                // Fine steps near the ideal, and coarse ones behind.
                const double share = static_cast<double>(step) / yawSteps;
                const double yaw = m_ideal.yaws[side] + pi * share * (0.35 + 0.65 * std::abs(share));
                for (const auto& [lift, cost] : lifts) {
                    if (lift == 0 || !(isWritten || m_shoot.intention.elevation)) {
                        const Standoff standoff{yaw, m_ideal.elevation + glm::radians(lift), m_ideal.distance};
                        addSpots(standoff, liftWeight * cost + costOfYaw(m_ideal, yaw), spots);
                    }
                }
            }
        }
        return spots;
    }

    /// As far back as there is room for, and unless the angle is written, somewhat closer too. A company may need more.
    void addSpots(Standoff standoff, double cost, std::vector<TripodSpot>& spots) {
        const bool mayStandBack = !m_shoot.company.empty() && m_shoot.intention.distance == 1;
        standoff.distance *= mayStandBack ? farthestForCompany : 1;
        const double most = roomFor(sightlinesFor(m_shoot, m_ideal, m_shoot.framedSample), m_pivot, standoff);
        const double room = std::min(most, m_ideal.distance);
        std::vector<double> distances{room};
        if (!m_shoot.intention.angle) {
            distances.push_back(0.8 * room);
        }
        if (!m_shoot.intention.angle && m_shoot.intention.cast.size == ShotSize::Close &&
            0.66 * room > leastRoomFor(m_shoot, m_ideal)) {
            // That may get it past someone who stands at arm's length.
            distances.push_back(0.66 * room);
        }
        if (most > 1.1 * room) {
            distances.insert(distances.end(), {(room + most) / 2, most});
        }
        for (const double distance : distances) {
            standoff.distance = distance;
            if (standoff.distance < leastRoomFor(m_shoot, m_ideal) || peersOverWall(standoff)) {
                return;
            }
            double crossings = 0;
            for (const LineRule& rule : m_shoot.lineRules) {
                crossings += rule.isKeptBy(positionAt(standoff, rule.sample), onTheLine) ? 0 : costOfCrossing;
            }
            spots.push_back({standoff, cost + crossings + costOfBacks(m_pivot + standoff.offset()) +
                                           costOfEmptiness(standoff) +
                                           costOfCloseness(standoff.distance / m_ideal.distance)});
        }
    }

    /// A master sets the side of the line for the shots after it, so it takes the one that the two are turned toward.
    double costOfBacks(const Vec3& camera) const {
        if (m_shoot.company.empty()) {
            return 0;
        }
        // One who has only just arrived has yet to turn.
        const std::size_t settled = m_shoot.sampling.nearest(m_shoot.intention.time + 1.5);
        const SubjectPose& one = m_shoot.subject(settled);
        const Member& member = m_shoot.company[1];
        const SubjectPose& other = member.track->poses[settled];
        const Vec3 normal = sideways(other.eyes - one.eyes);
        const double openness = glm::dot(one.front + other.front, normal);
        const double side = glm::dot(camera - one.eyes, normal) < 0 ? -1 : 1;
        return 24 * member.presence[m_shoot.framedSample] * saturate(-side * openness - 0.3);
    }

    /// Of the share of the landmarks, by how large they look, that is not behind the subject.
    double costOfEmptiness(const Standoff& standoff) const {
        const double halfField = std::atan(m_shoot.halfPicture(m_shoot.framedSample).x);
        double all = 0;
        double missed = 0;
        for (const Bounds& landmark : m_shoot.landmarks) {
            const Vec3 way = horizontal(landmark.center() - m_pivot);
            const double size = std::atan2(landmark.size().y, glm::length(way)) *
                                std::atan2(glm::length(horizontal(landmark.size())), glm::length(way));
            all += size;
            missed += size * saturate(angleBetween(way, horizontal(-standoff.offset())) / halfField - 0.7);
        }
        return 5 * missed / std::max(all, 0.1);
    }

    bool peersOverWall(const Standoff& standoff) const {
        return standoff.elevation > m_ideal.elevation &&
               m_pivot.y + standoff.offset().y > m_shoot.ceiling - cameraClearance;
    }

    /// It gives up once it is past `limit`.
    double costOf(const TripodSpot& spot, double limit) {
        // The worst moment counts too, since a face that is hidden for one second spoils a long shot.
        double sum = 0;
        double worst = 0;
        double cost = spot.cost;
        for (std::size_t i = 0; i < m_probes.size() && cost < limit; ++i) {
            const double now = costAt(spot.standoff, m_probes[i]);
            sum += now;
            worst = std::max(worst, i == 0 ? 2 * now : now);
            cost = spot.cost + sum / static_cast<double>(m_probes.size()) + 0.3 * worst;
        }
        return cost;
    }

    double costAt(const Standoff& standoff, std::size_t sample) {
        const Sightlines& sightlines = sightlinesFor(m_shoot, m_ideal, sample);
        const Vec3 camera = positionAt(standoff, sample);
        double cost = costOfBodies(m_shoot, sightlines, sample, camera) + costOfProfile(m_shoot, sample, camera) +
                      costOfScenery(sightlines, sample, camera) + costOfForeground(sightlines, sample, camera);
        cost += m_shoot.company.empty() ? costOfPartner(sightlines, sample, camera)
                                        : costOfCompany(sightlines, sample, camera);
        cost += costOfLiningUp(sample, camera) + costOfLeaver(sample, camera) +
                costOfUprights(m_shoot, sample, camera) + costOfStare(m_shoot, sample, camera);
        const Vec3 sight = m_shoot.subject(sample).eyes - camera;
        const Vec3 next = m_shoot.subject(std::min(sample + 1, m_shoot.sampling.count - 1)).eyes - camera;
        cost += 60 * std::max(0.0, angleBetween(sight, next) / m_shoot.sampling.step / fastestAim - 0.8);
        if (m_shoot.moves.empty()) {
            // One who walks up to the camera outgrows the shot.
            cost += 0.5 * costOfCloseness(std::clamp(glm::length(sight) / standoff.distance, 0.05, 1.0));
        }
        return cost;
    }

    double costOfScenery(const Sightlines& sightlines, std::size_t sample, const Vec3& camera) const {
        const SubjectPose& subject = m_shoot.subject(sample);
        if (sightlines.sceneryBetween(subject.eyes, camera) || sightlines.isNearScenery(camera, cameraClearance)) {
            return 100;
        }
        const Vec3 right = sideways(subject.eyes - camera);
        const double depth = glm::distance(subject.eyes, camera);
        const Vec2 half = m_shoot.halfPicture(sample) * depth;
        const double drop = std::min(1.1 * half.y, 0.55 * (subject.eyes.y - subject.floor));
        // A sitter is expected behind a table, but a long shot is for the whole of someone who is on their feet.
        const bool wantsBody =
            m_shoot.intention.cast.size <= ShotSize::Full && m_shoot.showsPerson() && !isStill(m_shoot, sample);
        double cost = sightlines.sceneryBetween(subject.eyes - unitY * drop, camera) ? (wantsBody ? 12 : 2) : 0;
        if (m_shoot.showsPerson() &&
            sightlines.sceneryBetween(subject.eyes - unitY * (0.9 * subject.headHeight), camera)) {
            cost += 6;
        }
        for (const double side : {-1.0, 1.0}) {
            if (m_shoot.showsPerson() &&
                sightlines.sceneryBetween(camera, subject.eyes + right * (0.4 * side * subject.headHeight))) {
                cost += 8;
            }
            // A wall, a door or a lamp beside the lens would fill a side of the picture.
            if (sightlines.sceneryBetween(camera,
                                          glm::mix(camera, subject.eyes + right * (0.8 * side * half.x), 0.45))) {
                cost += 4;
            }
        }
        return cost;
    }

    /// Of what is across the upper part of a near shot, well before the subject. A table below that is no fault.
    double costOfBars(const Sightlines& sightlines, std::size_t sample, const Vec3& camera) const {
        const Vec3 sight = m_shoot.subject(sample).eyes - camera;
        const Vec2 half = m_shoot.halfPicture(sample);
        // The picture's middle is toward whom they look at.
        const SubjectPose* partner = m_shoot.partner(sample);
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

    /// A wide lens makes a lampshade just ahead of it as large as a person.
    double costOfForeground(const Sightlines& sightlines, std::size_t sample, const Vec3& camera) const {
        const Vec3 sight = m_shoot.subject(sample).eyes - camera;
        if (m_shoot.showsPerson() && m_shoot.intention.cast.size > ShotSize::Full) {
            return costOfBars(sightlines, sample, camera);
        }
        if (!m_shoot.showsPerson() || glm::length(sight) < 2) {
            return 0;
        }
        const double spread = std::min(std::sin(std::atan(m_shoot.halfPicture(sample).x)), 0.7);
        const auto costToward = [&](const Vec3& eyes) {
            double cost = 0;
            for (const double depth : {0.45, 0.9}) {
                cost += sightlines.isNearScenery(camera + unitOr(eyes - camera, unitZ) * depth, spread * depth) ? 2 : 0;
            }
            return cost;
        };
        double worst = costToward(m_shoot.subject(sample).eyes);
        for (const Member& member : m_shoot.company) {
            if (member.actor != m_shoot.intention.cast.subject && member.presence[sample] > 0.5) {
                worst = std::max(worst, costToward(member.track->poses[sample].eyes));
            }
        }
        return worst;
    }

    /// Of each who is there, and cannot be in the picture with the subject, or is hidden.
    double costOfCompany(const Sightlines& sightlines, std::size_t sample, const Vec3& camera) const {
        const Vec3 sight = m_shoot.subject(sample).eyes - camera;
        const Vec2 half = m_shoot.halfPicture(sample);
        const double field = 2 * std::atan(safeForHeads * half.x);
        Vec2 turns(0);
        double cost = 0;
        for (const Member& member : m_shoot.company) {
            if (member.actor == m_shoot.intention.cast.subject || member.presence[sample] < 0.05) {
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

    /// Of the worst pair of the company who stand one behind the other. Those who walk may cross.
    double costOfLiningUp(std::size_t sample, const Vec3& camera) const {
        const std::size_t next = std::min(sample + 1, m_shoot.sampling.count - 1);
        const auto stands = [&](const Member& member) {
            const double step = glm::distance(member.track->poses[sample].eyes, member.track->poses[next].eyes);
            return member.presence[sample] > 0.5 &&
                   (sample == m_shoot.framedSample || step < slowestWalk * m_shoot.sampling.step);
        };
        const std::vector<Member>& company = m_shoot.company;
        double worst = 0;
        for (std::size_t i = 0; i < company.size(); ++i) {
            for (std::size_t j = 0; j < i && stands(company[i]); ++j) {
                if (stands(company[j])) {
                    worst = std::max(
                        worst, overlapOf(company[i].track->poses[sample], company[j].track->poses[sample], camera));
                }
            }
        }
        return 16 * worst;
    }

    /// One who has made their exit should not be seen standing at the end of it.
    double costOfLeaver(std::size_t sample, const Vec3& camera) const {
        if (!m_shoot.leaver) {
            return 0;
        }
        const Vec3& eyes = m_shoot.leaver->poses[sample].eyes;
        const Vec3& next = m_shoot.leaver->poses[std::min(sample + 1, m_shoot.sampling.count - 1)].eyes;
        const Vec3& stayer = m_shoot.subject(sample).eyes;
        const double turn = angleBetween(horizontal(eyes - camera), horizontal(stayer - camera));
        const bool stands = glm::distance(eyes, next) < slowestWalk * m_shoot.sampling.step;
        return stands && glm::distance(eyes, stayer) > 1.5
                   ? 12 * saturate((1.6 - turn / std::atan(m_shoot.halfPicture(sample).x)) / 0.3)
                   : 0;
    }

    /// A shoulder and a second subject must be seen, and a wide shot is the better for showing the partner.
    double costOfPartner(const Sightlines& sightlines, std::size_t sample, const Vec3& camera) const {
        const FramedCast& cast = m_shoot.intention.cast;
        const SubjectPose* partner = m_shoot.partner(sample);
        if (!partner || !(cast.over || cast.with || cast.size == ShotSize::Wide)) {
            return 0;
        }
        if (cast.over) {
            // Past this, only a sliver of the near head is in the picture.
            const double turn =
                angleBetween(horizontal(partner->eyes - camera), horizontal(m_shoot.subject(sample).eyes - camera));
            // And past this, only its crown.
            const double drop =
                elevationOf(m_shoot.subject(sample).eyes - camera) - elevationOf(partner->eyes - camera);
            const Vec2 halfField = glm::atan(m_shoot.halfPicture(sample));
            return 14 * std::max(saturate(turn / halfField.x - 1.05), saturate(4 * (drop / halfField.y - 1.3)));
        }
        const auto isOther = [&](std::size_t actor, const Vec3& /*point*/) { return actor != cast.partner; };
        const double apart = angleBetween(partner->eyes - camera, m_shoot.subject(sample).eyes - camera);
        const bool isSeen = apart < 1.4 * std::atan(m_shoot.halfPicture(sample).x) &&
                            apart > 1.2 * partner->width / glm::distance(partner->eyes, camera) &&
                            !sightlines.sceneryBetween(partner->eyes, camera, isOther) &&
                            !sightlines.bodyBetween(partner->eyes, camera, 0, isOther);
        if (isSeen) {
            // One who is much nearer than the subject is only a head at the picture's edge.
            const double depth =
                glm::distance(partner->eyes, camera) / glm::distance(m_shoot.subject(sample).eyes, camera);
            return 10 * std::max(0.0, 0.6 - depth);
        }
        return cast.with ? 50 : 4;
    }

    Shoot& m_shoot;
    const Composition& m_ideal;
    Vec3 m_pivot;
    std::vector<std::size_t> m_probes;
};

} // namespace

CameraPlacing placeTripod(Shoot& shoot, const Composition& ideal) {
    TripodSearch search(shoot, ideal);
    const TripodSpot best = search.best();
    CameraPlacing placing{.standoff = best.standoff, .cost = best.cost};
    for (std::size_t i = 0; i < shoot.sampling.count; ++i) {
        placing.positions.push_back(search.positionAt(placing.standoff, i));
    }
    if (!shoot.moves.empty()) {
        keepOutOfSet(shoot, ideal, std::vector(shoot.sampling.count, shoot.pivot(shoot.framedSample)),
                     placing.positions);
    }
    return placing;
}

bool standInForShoulder(Shoot& shoot, Composition& ideal, CameraPlacing& placing) {
    constexpr double poor = 10;
    if (placing.cost < poor || !shoot.mayLoseShoulder()) {
        return false;
    }
    Shoot single = shoot;
    single.lookPastArm();
    const Composition nearer = compose(single);
    CameraPlacing other = placeTripod(single, nearer);
    if (other.cost >= 0.6 * placing.cost) {
        return false;
    }
    shoot.lookPastArm();
    ideal = nearer;
    placing = std::move(other);
    return true;
}

} // namespace hitmark
