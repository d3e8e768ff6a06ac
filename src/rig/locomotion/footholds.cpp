#include "rig/locomotion/footholds.h"
#include <ranges>

namespace hitmark {

namespace {

constexpr double lowestRiser = 0.04;

/// A stretch of ground between risers. Its ends are distances along a line.
struct Tread {
    double from = 0;
    double to = 0;
    double height = 0; ///< At `from`.
};

/// In order, within `reach` of `point` along the level unit vector `forward`.
std::vector<Tread> treadsAround(const SurfaceProbe& surface, const Vec3& point, const Vec3& forward, double reach) {
    constexpr int samples = 14;
    const auto heightAt = [&](double distance, double near) {
        return surface(horizontal(point + forward * distance) + unitY * near);
    };
    const double step = reach / samples;
    // Outward from the middle, so that it keeps to one storey.
    std::array<double, 2 * samples + 1> heights{};
    heights[samples] = surface(point);
    for (int i = 1; i <= samples; ++i) {
        heights[samples + i] = heightAt(i * step, heights[samples + i - 1]);
        heights[samples - i] = heightAt(-i * step, heights[samples - i + 1]);
    }
    std::vector<Tread> treads{{-reach, reach, heights.front()}};
    for (int i = 1; i <= 2 * samples; ++i) {
        const double before = heights[i - 1];
        const double after = heights[i];
        if (std::abs(after - before) < lowestRiser + step) {
            continue;
        }
        double low = (i - 1 - samples) * step;
        double high = low + step;
        for (int halving = 0; halving < 5; ++halving) {
            const double height = heightAt((low + high) / 2, std::min(before, after));
            (std::abs(height - before) < std::abs(height - after) ? low : high) = (low + high) / 2;
        }
        treads.back().to = low;
        treads.push_back({high, reach, after});
    }
    return treads;
}

class FootholdFinder {
public:
    FootholdFinder(const Gait& gait, const Transform& offset, const SurfaceProbe& surface)
        : m_gait(gait), m_offset(offset), m_surface(surface) {}

    /// Moves the plant on to the surface.
    Foothold seat(const Footfall& footfall, FootPlant& plant) {
        const Sole sole = soleOf(footfall.foot);
        const Vec3 forward = yawRotation(plant.yaw) * unitZ;
        Vec3 under = plant.position - unitY * sole.toeHeight;
        const Vec3 left = glm::cross(unitY, forward);
        const std::array corners{forward * (sole.tip + 0.01) + left * 0.02, forward * -(sole.heel + 0.01) - left * 0.02,
                                 left * 0.04};
        const auto isLevel = [&](const Vec3& corner) { return std::abs(m_surface(under + corner) - under.y) < 1e-4; };
        if (footfall.treads == 0 && std::ranges::all_of(corners, isLevel)) {
            m_last = under;
            return {};
        }
        const std::vector<Tread> treads = treadsAround(m_surface, under, forward, 0.6 * sole.leg);
        if (treads.size() > 1) {
            const auto [shift, height] = chooseTread(treads, sole, under, forward, footfall);
            under = horizontal(under + forward * shift) + unitY * height;
        }
        if (const double height = m_surface(under); std::abs(height - under.y) < 0.6 * sole.leg) {
            under.y = height;
        }
        Vec3 slope = left * gradeOver(under, left, -0.04 * sole.leg, 0.04 * sole.leg);
        if (treads.size() > 1) {
            slope += forward * gradeOver(under, forward, -0.8 * sole.heel, 0.5 * sole.tip);
        } else {
            // Across a hollow it rests on its heel and its tip.
            const double atHeel = m_surface(under - forward * sole.heel);
            const double grade =
                std::clamp((m_surface(under + forward * sole.tip) - atHeel) / (sole.heel + sole.tip), -1.3, 1.3);
            slope += forward * grade;
            under.y = std::clamp(atHeel + grade * sole.heel, under.y, under.y + lowestRiser);
        }
        plant.position = under + glm::normalize(unitY - slope) * sole.toeHeight;
        m_last = under;
        return {.slope = slope};
    }

    /// Notes in `hold` what the swing between the two must clear.
    void measureSwing(std::size_t foot, const FootPlant& from, const FootPlant& to, Foothold& hold) const {
        const Sole sole = soleOf(foot);
        const bool climbs = to.position.y > from.position.y;
        hold.descends = !climbs;
        const Vec3 low = (climbs ? from : to).position - unitY * sole.toeHeight;
        const Vec3 way = (climbs ? to : from).position - unitY * sole.toeHeight - low;
        const double length = glm::length(horizontal(way));
        if (length < 1e-3) {
            return;
        }
        const Vec3 upward = horizontal(way) / length;
        // Whichever end of the foot points up the stairs meets each riser first.
        const double ahead = glm::dot(upward, yawRotation((climbs ? from : to).yaw) * unitZ) > 0 ? sole.tip : sole.heel;
        const std::vector<Tread> treads =
            way.y > lowestRiser ? treadsAround(m_surface, low + way / 2.0, upward, length / 2) : std::vector<Tread>();
        for (std::size_t i = 1; i < treads.size(); ++i) {
            if (treads[i].height > treads[i - 1].height) {
                hold.lastRiser = saturate((treads[i - 1].to + length / 2 - ahead) / length);
                hold.firstRiser = hold.risers++ == 0 ? hold.lastRiser : hold.firstRiser;
            }
        }
        constexpr int samples = 6;
        for (int i = 1; i < samples; ++i) {
            Vec3 over = low + way * (static_cast<double>(i) / samples);
            over.y = hold.risers > 0 ? low.y + way.y : over.y;
            hold.hurdle = std::max(hold.hurdle, m_surface(over) - over.y);
        }
    }

private:
    /// In the world's metres.
    struct Sole {
        double leg = 0;
        double toeHeight = 0;
        /// From the toe's joint, back to the heel and on to the tip.
        double heel = 0;
        double tip = 0;
    };

    Sole soleOf(std::size_t foot) const {
        const Gait::StandingFoot& standing = m_gait.standingFeet[foot];
        const double size = std::abs(m_offset.scale.z);
        const double leg = m_gait.legs[foot].length * size;
        const double toAnkle = (standing.pose.ankle * standing.pose.toeFromAnkle).z * size;
        return {leg, m_offset.apply(standing.toe).y, toAnkle + 0.077 * leg, (toAnkle > 0.02 * leg ? 0.08 : 0.2) * leg};
    }

    /// 0 if there is an edge in between.
    double gradeOver(const Vec3& sole, const Vec3& direction, double from, double to) const {
        const double first = m_surface(sole + direction * from);
        const double last = m_surface(sole + direction * to);
        const double grade = (last - first) / (to - from);
        return std::abs(first - grade * from - sole.y) < 0.008 && std::abs(grade) < 1.3 ? grade : 0;
    }

    /// How far to move the foot, and the height that it is then at.
    std::pair<double, double> chooseTread(const std::vector<Tread>& treads, const Sole& sole, const Vec3& under,
                                          const Vec3& forward, const Footfall& footfall) const {
        const int treadsWanted = footfall.treads;
        constexpr double gap = 0.008;
        const double near = under.y;
        const double rise = std::abs(treads[1].height - treads[0].height);
        std::tuple<double, double, double> best{infinity, 0, near};
        for (std::size_t i = 0; i < treads.size(); ++i) {
            const Tread& tread = treads[i];
            const double earliest = i == 0 ? -infinity : tread.from + sole.heel + gap;
            const double latest = i + 1 == treads.size() ? infinity : tread.to - sole.tip - gap;
            // A foot that is too long hangs over the edge, and keeps clear of the riser.
            const bool facesRiser = i + 1 < treads.size() && treads[i + 1].height > tread.height;
            const double shift =
                facesRiser ? std::min(std::max(0.0, earliest), latest) : std::max(std::min(0.0, latest), earliest);
            const double treadsTaken = (tread.height - m_last.y) / rise;
            // A walker takes one more step on the level, rather than lunge for the first tread.
            const double step = glm::length(horizontal(under + forward * shift - m_last));
            const double lunge = footfall.isWalkedStair ? std::max(step - std::max(0.75 * sole.leg, 0.35), 0.0) : 0;
            const double cost = std::abs(shift) + 2 * lunge +
                                (treadsWanted != 0 ? 0.28 * std::abs(treadsTaken - treadsWanted) : 0) +
                                (std::abs(tread.height - near) > 0.6 * sole.leg ? 1e3 : 0);
            best = std::min(best, {cost, shift, tread.height});
        }
        return {std::get<1>(best), std::get<2>(best)};
    }

    const Gait& m_gait;
    Transform m_offset;
    const SurfaceProbe& m_surface;
    Vec3 m_last{0}; ///< The footfall before.
};

} // namespace

std::optional<double> treadDepthAt(const SurfaceProbe& surface, const Vec3& point, const Vec3& velocity) {
    if (std::abs(velocity.y) <= 0.15 * glm::length(velocity)) {
        return std::nullopt;
    }
    const std::vector<Tread> treads = treadsAround(surface, point, unitOr(horizontal(velocity), unitZ), 0.55);
    return treads.size() > 2
               ? std::optional((treads.back().from - treads[1].from) / static_cast<double>(treads.size() - 2))
               : std::nullopt;
}

void findFootholds(const Gait& gait, const Transform& offset, const SurfaceProbe& surface,
                   const std::vector<Footfall>& footfalls, StepPlan& plan) {
    const std::vector<std::vector<FootPlant>> planned = plan.plants;
    for (const std::vector<FootPlant>& plants : planned) {
        plan.holds.emplace_back(plants.size());
    }
    FootholdFinder finder(gait, offset, surface);
    for (const Footfall& footfall : footfalls) {
        const std::size_t foot = footfall.foot;
        const std::size_t index = footfall.plant;
        std::vector<FootPlant>& plants = plan.plants[foot];
        std::vector<Foothold>& holds = plan.holds[foot];
        if (index > 0 && planned[foot][index] == planned[foot][index - 1]) {
            plants[index] = plants[index - 1];
            holds[index] = {holds[index - 1].slope, holds[index - 1].shift};
            continue;
        }
        holds[index] = finder.seat(footfall, plants[index]);
        holds[index].shift = plants[index].position - planned[foot][index].position;
        if (index > 0) {
            finder.measureSwing(foot, plants[index - 1], plants[index], holds[index]);
        }
    }
    const auto isPlain = [](const Foothold& hold) {
        return hold.slope == Vec3(0) && hold.shift == Vec3(0) && hold.hurdle < 1e-4 && hold.risers == 0;
    };
    if (std::ranges::all_of(plan.holds | std::views::join, isPlain)) {
        plan.holds.clear();
    }
}

} // namespace hitmark
