#include "stage/features/frame/aim_ranges.h"

#include "stage/features/frame/placing.h"

namespace hitmark {

namespace {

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
        // Out of doors, all of the room for one who is to come would leave the subject at the edge of an empty field.
        const double roomLeft = m_shoot.ceiling == infinity ? 0.65 : 1;
        Vec2 turns(0);
        Vec2 turnsOfPresent(0);
        for (const Member& member : m_shoot.company) {
            // It does not start after one whom it would lose before the shot ends.
            if (isHeldAt(member, last)) {
                const std::size_t there = entranceOf(member, {sample, last});
                const double turn = turnTo(member, there);
                const double weight = std::max(member.presence[sample], there > sample ? roomLeft : 0.0);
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
            const double drop = m_shoot.showsPlace() ? pose.eyes.y - pose.floor : 2 * pose.headHeight;
            const double needed = pitchThatShows(pose.eyes - unitY * drop, turnTo(member, sample), -safeForHeads);
            highest =
                std::min(highest, glm::mix(alone.most.y, needed, isHeldAt(member, last) ? shareShown(member) : 0));
        }
        const double least = std::min(
            alone.least.y, std::max(highest, pitchThatShows(crownOf(m_shoot.subject(sample)), 0, safeForHeads)));
        double lowest = least;
        for (const Member& member : m_shoot.company) {
            const double needed =
                pitchThatShows(crownOf(member.track->poses[sample]), turnTo(member, sample), safeForHeads);
            // To hold the head of one who leaves past the lens, it would have to nod.
            const double depth =
                glm::distance(member.track->poses[sample].eyes, m_positions[sample]) / glm::length(sight);
            const double care = isHeldAt(member, last) ? 1 : easeInOut((depth - 0.5) / 0.25);
            lowest = std::max(lowest, glm::mix(least, needed, care * shareShown(member)));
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

    /// It is settled once for each wait, so that the camera does not pan them out and in again. Out is better, since
    /// it makes an entrance.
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
            bool canLose = true;
            for (; end < poses.size() && waitsAt(end); ++end) {
                canLose = canLose && panToLose(member, end) > -0.6 * reachAt(end);
            }
            for (; first < end; ++first) {
                waits[first] = canLose ? Wait::OutOfPicture : Wait::InPicture;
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

    bool isHeldAt(const Member& member, std::size_t sample) const {
        return std::abs(turnTo(member, sample)) < 2 * reachAt(sample) && member.presence[sample] > 0.5;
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

} // namespace

Vec2 aimThatShows(const Vec3& sight, const Vec3& inPicture) {
    const Vec3 own = glm::normalize(inPicture);
    const double sine = unitOr(sight, -unitZ).y / std::hypot(own.y, own.z);
    const double pitch = std::asin(std::clamp(sine, -1.0, 1.0)) - std::atan2(own.y, -own.z);
    return {yawOf(sight) - yawOf(glm::angleAxis(pitch, unitX) * own), pitch};
}

std::vector<AimRange> rangesOfAims(const Shoot& shoot, const std::vector<Vec3>& positions,
                                   const std::vector<Vec2>& exact) {
    std::vector<AimRange> ranges = rangesRound(shoot, exact);
    const CompanyAim company(shoot, positions);
    for (std::size_t i = 0; !shoot.company.empty() && i < ranges.size(); ++i) {
        ranges[i] = company.at(i, ranges[i]);
    }
    return ranges;
}

} // namespace hitmark
