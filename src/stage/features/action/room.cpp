#include "stage/features/action/room.h"

namespace hitmark {

Room Room::without(Uid thing) const {
    return withGround(m_ground.filtered([&](const SetPiece& piece) { return piece.owner != thing; }));
}

Vec3 Room::floorUnder(const Vec3& point, double reach) const {
    return {point.x, m_ground.heightAt(point, reach), point.z};
}

bool Room::fits(const Player& player, const Stance& stance, double margin) const {
    const double radius = player.size * player.rig->hipHalfWidth;
    const auto isInTheWay = [&](const WalkMap::Pillar& person) { return person.distanceTo(stance.position) < radius; };
    if (std::ranges::any_of(m_people, isInTheWay)) {
        return false;
    }
    const Transform frame = player.frameAt(stance);
    for (std::size_t side = 0; side < 2; ++side) {
        const Sole& sole = player.rig->soles[side];
        for (const Vec3& point : {sole.heel, sole.ball + unitZ * (0.4 * sole.ball.z)}) {
            const Vec3 tread = frame.apply(horizontal(sole.pointIn(player.rig->standing, point)));
            if (std::abs(m_ground.heightAt(tread, 0.3 * player.leg()) - stance.position.y) > 0.06) {
                return false;
            }
        }
    }
    // A surface overhead may be that of a solid which it is inside.
    return m_ground.heightAt(stance.position, player.height()) < stance.position.y + 0.02 &&
           intrusionsOf(player, player.rig->standing, frame, -margin, true) == 0;
}

int Room::intrusionsOf(const Player& player, const Posture& posture, const Transform& frame, double slack,
                       bool countsArms) const {
    int count = 0;
    for (const ActingRig::Ball& ball : player.rig->balls) {
        if (countsArms || !ball.isOfArm) {
            const Vec3 center = frame.apply(ball.centerIn(posture));
            count += m_ground.ownerNear(center, std::max(player.size * ball.radius - slack, 0.005)) != 0 ? 1 : 0;
        }
    }
    return count;
}

int Room::intrusionsAt(const Player& player, const Choreography& moves, const Stance& stance, double time,
                       bool countsArms) const {
    if (!m_ground.hasSet()) {
        return 0;
    }
    return intrusionsOf(player, player.postureIn(moves, stance, time), player.frameAt(stance) * moves.rootAt(time),
                        0.006, countsArms);
}

} // namespace hitmark
