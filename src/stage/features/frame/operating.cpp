#include "stage/features/frame/operating.h"

#include "stage/features/frame/composition.h"
#include "stage/features/frame/placing.h"
#include "stage/features/frame/smoothing.h"

namespace hitmark {

namespace {

/// The aim, with no roll, that shows the direction `sight` where a camera at rest shows `inPicture`.
Vec2 aimThatShows(const Vec3& sight, const Vec3& inPicture) {
    const Vec3 own = glm::normalize(inPicture);
    const double sine = unitOr(sight, -unitZ).y / std::hypot(own.y, own.z);
    const double pitch = std::asin(std::clamp(sine, -1.0, 1.0)) - std::atan2(own.y, -own.z);
    return {yawOf(sight) - yawOf(glm::angleAxis(pitch, unitX) * own), pitch};
}

/// Off air, it matters little what the subject does.
auto weightsOf(const Shoot& shoot) {
    return [&shoot](std::size_t sample) { return shoot.isLive[sample] ? 1.0 : 0.02; };
}

std::vector<Vec2> exactAims(const Shoot& shoot, const std::vector<Vec3>& positions) {
    const auto shownAt = [&](std::size_t sample) {
        return shoot.intention.follow == Follow::None ? shoot.framedSample : sample;
    };
    std::vector<Vec2> places;
    places.reserve(positions.size());
    for (std::size_t i = 0; i < positions.size(); ++i) {
        places.push_back(placeInPicture(shoot, shownAt(i), positions[i]));
    }
    // The room to look into changes sides slowly, and not for a glance. Two subjects must both be kept, though.
    places = blurred(places, (shoot.intention.cast.with ? 0.5 : 1.5) / shoot.sampling.step, weightsOf(shoot));
    std::vector<Vec2> aims;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        const Vec2 half = shoot.halfPicture(shownAt(i));
        Vec2 aim = aimThatShows(shoot.subject(shownAt(i)).eyes - positions[i], Vec3(places[i] * half, -1));
        aim.x = aims.empty() ? aim.x : aims.back().x + wrapAngle(aim.x - aims.back().x);
        aims.push_back(aim);
    }
    return aims;
}

/// The best aim at one sample, and how far from it will do.
struct AimRange {
    Vec2 best{0};
    Vec2 least{0};
    Vec2 most{0};
};

std::vector<AimRange> rangesRound(const Shoot& shoot, const std::vector<Vec2>& exact) {
    const Vec2 slack(0.17, 0.09);
    std::vector<AimRange> ranges;
    ranges.reserve(exact.size());
    for (std::size_t i = 0; i < exact.size(); ++i) {
        const Vec2 band = glm::atan(slack * shoot.halfPicture(i)) * (shoot.intention.cast.with ? 0.7 : 1.0);
        ranges.push_back({exact[i], exact[i] - band, exact[i] + band});
    }
    return ranges;
}

enum class Wait { None, InPicture, OutOfPicture };

/// Aims a wide shot at all who are there and fit, and cuts off no head that is in the picture.
class CompanyAim {
public:
    CompanyAim(const Shoot& shoot, const std::vector<Vec3>& positions) : m_shoot(shoot), m_positions(positions) {
        for (std::size_t i = 0; shoot.ceiling == infinity && i < shoot.company.size(); ++i) {
            m_waits.push_back(i == 0 ? std::vector(positions.size(), Wait::None) : waitsOf(shoot.company[i]));
        }
    }

    /// `alone` is the range for the subject alone.
    AimRange at(std::size_t sample, const AimRange& alone) const {
        const auto shot = std::ranges::lower_bound(m_shoot.airtime, sample, {}, &SampleSpan::last);
        const std::size_t last = shot == m_shoot.airtime.end() ? sample : shot->last;
        const double reach = reachAt(sample);
        Vec2 turns(0);
        Vec2 turnsOfPresent(0);
        for (const Member& member : m_shoot.company) {
            // It does not start after one whom it would lose before the shot ends.
            if (std::abs(turnTo(member, last)) < 2 * reachAt(last) && member.presence[last] > 0.5) {
                const std::size_t there = entranceOf(member, {sample, last});
                const double turn = turnTo(member, there);
                const double weight = std::max(member.presence[sample], there > sample ? 1.0 : 0.0);
                const double held = turn * weight * (1 - easeInOut(std::abs(turn) / reach - 2.2));
                turns = {std::max(std::min(turns.x, held), turns.y - 2 * reach),
                         std::min(std::max(turns.y, held), turns.x + 2 * reach)};
                if (member.presence[sample] > 0.5) {
                    turnsOfPresent = glm::clamp(
                        Vec2(std::min(turnsOfPresent.x, held), std::max(turnsOfPresent.y, held)), turns.x, turns.y);
                }
            }
        }
        const Vec3 sight = m_shoot.subject(sample).eyes - m_positions[sample];
        const double toSubject = alone.best.x + wrapAngle(aimThatShows(sight, -unitZ).x - alone.best.x);
        const double middle = (turns.x + turns.y) / 2;
        const double play = std::clamp(reach - (turns.y - turns.x) / 2, 0.0, 0.4 * reach);

        const Vec2 half = m_shoot.halfPicture(sample);
        const auto pitchThatShows = [&](const Vec3& point, double turn, double height) {
            const double across = std::tan(std::clamp(turn - middle, -reach, reach));
            return aimThatShows(point - m_positions[sample], {across, height * half.y, -1}).y;
        };
        const auto shareShown = [&](const Member& member) {
            const double aside = std::abs(turnTo(member, sample) - middle) / reach;
            return member.presence[sample] * (1 - easeInOut((aside - 1.3) / 0.4));
        };
        // It tilts down for one who comes near and low, as far as the subject's head allows.
        double highest = alone.most.y;
        for (const Member& member : m_shoot.company) {
            const SubjectPose& pose = member.track->poses[sample];
            const double needed =
                pitchThatShows(pose.eyes - unitY * (2 * pose.headHeight), turnTo(member, sample), -safeForHeads);
            highest = std::min(highest, glm::mix(alone.most.y, needed, shareShown(member)));
        }
        const double least = std::min(
            alone.least.y, std::max(highest, pitchThatShows(crownOf(m_shoot.subject(sample)), 0, safeForHeads)));
        double lowest = least;
        for (const Member& member : m_shoot.company) {
            const double needed =
                pitchThatShows(crownOf(member.track->poses[sample]), turnTo(member, sample), safeForHeads);
            lowest = std::max(lowest, glm::mix(least, needed, shareShown(member)));
        }
        lowest = std::min(lowest, pitchThatShows(m_shoot.subject(sample).eyes, 0, -0.4));
        const double pitch = std::max(std::min(alone.best.y, highest), lowest);
        const double most =
            std::min(pitch + alone.most.y - alone.best.y, highest < alone.most.y ? std::max(highest, pitch) : infinity);
        const Vec2 pans = clearOfThoseWaiting(sample, {middle - play, middle + play},
                                              {turnsOfPresent.y - reach, turnsOfPresent.x + reach});
        return {{toSubject + std::clamp(middle, pans.x, pans.y), pitch},
                {toSubject + pans.x, lowest},
                {toSubject + pans.y, most}};
    }

private:
    /// Out of doors, one who waits to come in is in plain sight, and must not be sliced by the picture's edge. The pans
    /// are the least and the most turn from the subject; `bounds` are those that still hold all who are there.
    Vec2 clearOfThoseWaiting(std::size_t sample, Vec2 pans, const Vec2& bounds) const {
        for (std::size_t i = 0; i < m_waits.size(); ++i) {
            const Member& member = m_shoot.company[i];
            if (m_waits[i][sample] == Wait::None) {
                continue;
            }
            const double turn = turnTo(member, sample);
            const bool isShown = m_waits[i][sample] == Wait::InPicture;
            const double edge =
                std::copysign(1.0, turn) * (isShown ? panToShow(member, sample) : panToLose(member, sample));
            if (const double pan = std::clamp(edge, std::min(bounds.x, bounds.y), bounds.y); isShown == (turn > 0)) {
                pans = glm::max(pans, pan);
            } else {
                pans = glm::min(pans, pan);
            }
        }
        return pans;
    }

    /// With room for a slow move to be a little late.
    double halfAngleOf(const Member& member, std::size_t sample) const {
        const SubjectPose& pose = member.track->poses[sample];
        return std::atan2(0.6 * pose.width, glm::distance(pose.eyes, m_positions[sample])) + glm::radians(2.0);
    }
    /// The least turn toward them that has all of them in the picture, and the most that has none.
    double panToShow(const Member& member, std::size_t sample) const {
        return std::abs(turnTo(member, sample)) + halfAngleOf(member, sample) -
               std::atan(m_shoot.halfPicture(sample).x);
    }
    double panToLose(const Member& member, std::size_t sample) const {
        return panToShow(member, sample) - 2 * halfAngleOf(member, sample);
    }

    /// It is settled once for each wait, so that the camera does not pan them out and in again.
    std::vector<Wait> waitsOf(const Member& member) const {
        const std::vector<SubjectPose>& poses = member.track->poses;
        const auto waitsAt = [&](std::size_t sample) {
            const double step = glm::distance(poses[sample].eyes, poses[std::min(sample + 1, poses.size() - 1)].eyes);
            return m_shoot.isLive[sample] && member.presence[sample] < 0.5 &&
                   step < slowestWalk * m_shoot.sampling.step;
        };
        std::vector<Wait> waits(poses.size(), Wait::None);
        for (std::size_t first = 0; first < poses.size(); ++first) {
            std::size_t end = first;
            bool fits = true;
            for (; end < poses.size() && waitsAt(end); ++end) {
                fits = fits && panToShow(member, end) < 0.9 * reachAt(end);
            }
            for (; first < end; ++first) {
                waits[first] = fits ? Wait::InPicture : Wait::OutOfPicture;
            }
        }
        return waits;
    }

    /// When they are next there in full, if that is soon. The shot leaves room for them, and need not pan ahead of
    /// them.
    std::size_t entranceOf(const Member& member, const SampleSpan& rest) const {
        constexpr double longestWait = 12;
        const std::size_t last =
            std::min(rest.last, m_shoot.sampling.nearest(m_shoot.sampling.timeOf(rest.first) + longestWait));
        for (std::size_t sample = rest.first; sample <= last; ++sample) {
            if (member.presence[sample] > 0.95) {
                return sample;
            }
        }
        return rest.first;
    }

    /// How far to either side a head may be.
    double reachAt(std::size_t sample) const { return std::atan(safeForHeads * m_shoot.halfPicture(sample).x); }

    /// From the subject.
    double turnTo(const Member& member, std::size_t sample) const {
        return wrapAngle(yawOf(member.track->poses[sample].eyes - m_positions[sample]) -
                         yawOf(m_shoot.subject(sample).eyes - m_positions[sample]));
    }

    const Shoot& m_shoot;
    const std::vector<Vec3>& m_positions;
    std::vector<std::vector<Wait>> m_waits; ///< For each of the company, and each sample. Empty indoors.
};

/// The calmest aim that keeps within its ranges. Each round mends, with a quicker move, what the last lost.
std::vector<Vec2> calmed(const Shoot& shoot, const std::vector<AimRange>& ranges) {
    std::vector<Vec2> aims(ranges.size());
    std::ranges::transform(ranges, aims.begin(), &AimRange::best);
    for (const double seconds : {1.6, 1.0, 0.7, 0.5, 0.36, 0.26, 0.2}) {
        for (std::size_t i = 0; i < aims.size(); ++i) {
            aims[i] = glm::clamp(aims[i], ranges[i].least, ranges[i].most);
        }
        aims = blurred(aims, seconds / shoot.sampling.step, weightsOf(shoot));
    }
    return aims;
}

class RateLimit {
public:
    explicit RateLimit(const Shoot& shoot) {
        for (std::size_t i = 0; i < shoot.sampling.count; ++i) {
            double turn = fastestAim * shoot.sampling.step;
            for (const CameraMove& move : shoot.moves) {
                turn += std::abs(move.orbit) *
                        (move.progressAt(shoot.sampling.timeOf(i + 1)) - move.progressAt(shoot.sampling.timeOf(i)));
            }
            m_turns.push_back(turn);
        }
    }

    /// Goes from one sample to another, either way, and holds each back to what can be reached from the one before.
    void chase(std::vector<Vec2>& aims, std::size_t from, std::size_t to) const {
        for (std::size_t i = from; i != to;) {
            const std::size_t next = to > from ? i + 1 : i - 1;
            const Vec2 turn = aims[next] - aims[i];
            if (const double most = m_turns[std::min(i, next)]; glm::length(turn) > most) {
                aims[next] = aims[i] + glm::normalize(turn) * most;
            }
            i = next;
        }
    }

private:
    std::vector<double> m_turns; ///< From each sample to the next.
};

/// In a shot, it is as much early as late for what is too fast. Between shots, it is sure to be ready for the next.
void limitRate(const Shoot& shoot, std::vector<Vec2>& aims) {
    const RateLimit limit(shoot);
    std::vector<Vec2> early = aims;
    for (const SampleSpan& span : shoot.airtime) {
        limit.chase(aims, span.first, span.last);
        limit.chase(early, span.last, span.first);
    }
    std::ranges::transform(aims, early, aims.begin(), [](const Vec2& a, const Vec2& b) { return (a + b) / 2.0; });
    limit.chase(aims, shoot.airtime.front().first, 0);
    limit.chase(aims, shoot.airtime.back().last, aims.size() - 1);
    for (std::size_t i = 1; i < shoot.airtime.size(); ++i) {
        const std::size_t off = shoot.airtime[i - 1].last;
        const std::size_t on = shoot.airtime[i].first;
        limit.chase(aims, off, on - 1);
        limit.chase(aims, on, off + 1);
    }
}

} // namespace

std::vector<Vec2> operate(const Shoot& shoot, const std::vector<Vec3>& positions) {
    std::vector<Vec2> aims = exactAims(shoot, positions);
    if (shoot.intention.follow != Follow::None) {
        std::vector<AimRange> ranges = rangesRound(shoot, aims);
        const CompanyAim company(shoot, positions);
        for (std::size_t i = 0; !shoot.company.empty() && i < ranges.size(); ++i) {
            ranges[i] = company.at(i, ranges[i]);
        }
        aims = calmed(shoot, ranges);
    }
    limitRate(shoot, aims);
    // Rounds the corners that the limit leaves.
    aims = blurred(aims, 0.8);
    for (Vec2& aim : aims) {
        aim += shoot.intention.trim;
    }
    return aims;
}

} // namespace hitmark
