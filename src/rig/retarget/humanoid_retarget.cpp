#include "rig/retarget/humanoid_retarget.h"

#include "rig/retarget/retarget_check.h"

#include <set>

namespace hitmark {

namespace {

constexpr std::size_t anatomySamples = 300;

bool isOfTrunk(std::string_view part) {
    return part.find('_') == std::string_view::npos && part != "head";
}

} // namespace

PairedParts PairedParts::of(const Skeleton& source, const Skeleton& target, const BoneMap& map) {
    PairedParts paired{source.bodyParts, target.bodyParts};
    std::set<BoneIndex> taken;
    for (const auto& [part, bone] : target.bodyParts) {
        taken.insert(bone);
    }
    for (const auto& [part, bone] : source.bodyParts) {
        const BoneIndex own = target.part(part);
        for (BoneIndex driven = 0; driven < map.size() && (own == noBone || map[own] != bone); ++driven) {
            if (map[driven] == bone && (!isOfTrunk(part) || !target.isHumanoid) && taken.insert(driven).second) {
                paired.target[part] = driven;
                break;
            }
        }
    }
    for (const auto& [part, bone] : paired.target) {
        const bool isFinger = std::ranges::any_of(part, [](char c) { return c >= '1' && c <= '3'; });
        if (map[bone] != noBone && !isFinger && (!isOfTrunk(part) || !source.isHumanoid)) {
            paired.source[part] = map[bone];
        }
    }
    for (auto [parts, skeleton] : {std::pair(&paired.source, &source), std::pair(&paired.target, &target)}) {
        const Body body(*parts);
        if (const BoneIndex fork = skeleton->commonAncestor(body.sides[0].thigh, body.sides[1].thigh); fork != noBone) {
            parts->emplace("hips", fork);
        }
    }
    return paired;
}

HumanoidRetarget::HumanoidRetarget(const Model& source, const Model& target, const BoneMap& map,
                                   const PairedParts& parts)
    : m_source(source), m_target(target), m_map(map),
      m_from(source, parts.source, sampleMotion(source, anatomySamples)),
      m_to(target, parts.target, hasFlesh(target) ? std::vector<Posture>() : sampleMotion(target, anatomySamples)),
      m_areTwins(areTwins()), m_toSoles(solesOf(target, m_to)), m_fromSoles(sourceSoles()),
      m_volume(source, m_from, m_fromSoles, m_areTwins), m_start(targetStart()),
      m_hipWidth(glm::length(m_to.body.hipLine(Posture(target.skeleton, target.skeleton.restPose())))),
      m_transfer(target.skeleton, links()), m_poser(target.skeleton, m_to, m_toSoles, map) {}

bool HumanoidRetarget::areTwins() const {
    // Bones that all point along their own Y look alike however they are rolled, but their anatomy does not.
    const auto agrees = [&](BoneIndex bone) {
        return bone == noBone || (m_map[bone] != noBone &&
                                  angleBetween(m_from.frames[m_map[bone]], m_to.frames[bone]) < glm::radians(40.0));
    };
    const BoneMap namesakes = mapNamesakes(m_source.skeleton, m_target.skeleton);
    return kinshipOf(m_source.skeleton, m_target.skeleton) == Kinship::SameBuild &&
           std::ranges::all_of(m_to.body.sides, [&](const Body::Side& side) {
               return agrees(side.thigh) && agrees(side.shin) && agrees(side.foot) &&
                      m_map[side.thigh] == namesakes[side.thigh];
           });
}

std::vector<BoneLink> HumanoidRetarget::links() const {
    const Skeleton& skeleton = m_target.skeleton;
    const BoneMap namesakes = mapNamesakes(m_source.skeleton, skeleton);
    std::vector<bool> isStructural(skeleton.size());
    for (const auto& [part, bone] : skeleton.bodyParts) {
        for (BoneIndex above = bone; above != noBone && !isStructural[above]; above = skeleton[above].parent) {
            isStructural[above] = true;
        }
    }
    std::vector<BoneLink> all(skeleton.size());
    for (BoneIndex bone = 0; bone < all.size(); ++bone) {
        const BoneIndex driver = m_map[bone];
        if (driver != noBone && m_areTwins && driver == namesakes[bone]) {
            all[bone] = {driver, noRotation, BoneLink::Position::Absolute, true};
        } else if (driver != noBone) {
            // A jaw or a prop may slide, but the body keeps its own proportions.
            const bool slides = driver == namesakes[bone] && !isStructural[bone];
            all[bone] = {driver, m_from.frames[driver] * glm::conjugate(m_to.frames[bone]),
                         slides ? BoneLink::Position::Moved : BoneLink::Position::Own};
        }
    }
    return all;
}

Soles HumanoidRetarget::sourceSoles() const {
    Soles soles = solesOf(m_source, m_from);
    const double leg = m_from.legLength;
    for (std::size_t side = 0; side < 2; ++side) {
        const Sole& own = m_toSoles[side];
        const double scale = leg / m_to.legLength;
        Sole& sole = soles[side];
        if (m_areTwins) {
            sole = {m_map[own.foot], own.frame, own.heel * scale, own.ball * scale, own.halfWidth * scale};
        } else if (!hasFlesh(m_source)) {
            // Bones tell nothing of these, so the target's will do, if a person could have them.
            sole.heel.z = std::clamp(own.heel.z * scale, -0.11 * leg, -0.02 * leg);
            sole.halfWidth = std::clamp(own.halfWidth * scale, 0.02 * leg, 0.06 * leg);
        }
    }
    return soles;
}

Transform HumanoidRetarget::targetStart() const {
    if (!m_to.restAxes || (!hasFlesh(m_target) && !m_target.animations.empty())) {
        return {Vec3(0), m_to.restAxes.value_or(rotationBetween(unitY, m_to.up))};
    }
    const Posture rest(m_target.skeleton, m_target.skeleton.restPose());
    const Vec3 up = *m_to.restAxes * unitY;
    return {across(m_to.body.center(rest), up) + up * lowestOf(m_toSoles, rest, up), *m_to.restAxes};
}

BoneTurns HumanoidRetarget::turnsToSpareLegs(const Posture& source, const Transform& placement) const {
    const Vec3 up = m_start.rotation * unitY;
    const auto excessOf = [&](double own, double sources) {
        return own * sources > 0 ? saturate(1 - placement.scale.x * sources / own) : 0;
    };
    const Vec3 hipLine = m_from.body.hipLine(source);
    const Vec3 left = placement.rotation * unitOr(hipLine, Vec3(0));
    Vec3 leftOfFeet(0);
    BoneTurns turns;
    for (std::size_t side = 0; side < 2; ++side) {
        const Sole& from = m_fromSoles[side];
        const Sole& to = m_toSoles[side];
        const Quat frame = placement.rotation * m_from.frameOf(source, from.foot);
        const double nearFloor = 1 - easeInOut(heightOfSole(source, placement, side) / (0.5 * m_to.legLength));
        const double toesUp = glm::dot(frame * unitZ, up);
        const double excess = toesUp > 0 ? excessOf(to.heel.z, from.heel.z) : excessOf(to.ball.z, from.ball.z);
        const double roll = excessOf(to.halfWidth, from.halfWidth) * glm::dot(frame * unitX, up);
        turns[to.foot] = fromRotationVector(frame * Vec3(excess * toesUp, 0, -roll) * nearFloor);
        leftOfFeet += glm::mix(left, frame * unitX, nearFloor);
    }
    // The width that the source's hips do not have stays square with the feet.
    const Vec3 spared = glm::mix(left, unitOr(leftOfFeet, left), excessOf(m_hipWidth, glm::length(hipLine)));
    m_poser.turnPelvis(rotationBetween(left, spared), turns);
    return turns;
}

double HumanoidRetarget::heightOfSole(const Posture& source, const Transform& placement, std::size_t side) const {
    return placement.scale.x * m_fromSoles[side].heightIn(source, m_from.up) +
           glm::dot(placement.position - m_start.position, m_start.rotation * unitY);
}

Posture HumanoidRetarget::rough(const Posture& source, const Transform& placement) const {
    if (m_areTwins) {
        return m_transfer.apply(source, placement);
    }
    BoneTurns turns = turnsToSpareLegs(source, placement);
    m_poser.aimTrunk(m_transfer.apply(source, placement, turns), placement.rotation * m_from.body.trunk(source), turns);
    Posture posture = m_transfer.apply(source, placement, turns);
    m_poser.place(posture, placement.apply(m_from.body.center(source)));
    return posture;
}

std::vector<std::string> HumanoidRetarget::play(const Animation& animation, double from,
                                                const std::vector<double>& times,
                                                const std::function<void(double, const Pose&)>& record) const {
    const double scale = m_to.legLength / m_from.legLength;
    const Transform placement =
        m_start * Transform{.scale = Vec3(scale)} * m_volume.startOf(animation, from).rigidInverse();
    const Vec3 up = m_start.rotation * unitY;
    const double floor = glm::dot(m_start.position, up);
    const auto sourceAt = [&](double time) {
        return Posture(m_source.skeleton, animation.poseAt(m_source.skeleton, time));
    };

    // The poses are made twice, since those of a long capture would not fit in memory.
    std::vector<std::array<FootSample, 2>> feet(times.size());
    for (std::size_t i = 0; i < times.size(); ++i) {
        const Posture source = sourceAt(times[i]);
        const Posture posture = rough(source, placement);
        for (std::size_t side = 0; side < 2; ++side) {
            const Sole& lent = m_fromSoles[side];
            const Sole& to = m_toSoles[side];
            feet[i][side] = {placement.apply(lent.pointIn(source, lent.ball)), heightOfSole(source, placement, side),
                             to.pointIn(posture, to.ball), to.heightIn(posture, up) - floor};
        }
    }
    if (!hasFlesh(m_source) && !m_areTwins) {
        levelFloor(times, feet, m_to.legLength);
    }
    const std::vector<FootCorrections> corrections = planFootCorrections(times, feet, up, m_to.legLength);

    RetargetCheck check(Body(m_source.skeleton.bodyParts), Body(m_target.skeleton.bodyParts));
    for (std::size_t i = 0; i < times.size(); ++i) {
        const Posture source = sourceAt(times[i]);
        Posture posture = rough(source, placement);
        if (!m_areTwins) {
            m_poser.plantFeet(posture, corrections[i], up, floor);
            m_poser.finishHands(posture);
        }
        check.comparePoses(source, posture, placement.rotation, m_map);
        for (std::size_t side = 0; side < 2; ++side) {
            check.compareSoles(feet[i][side].sourceHeight / m_to.legLength,
                               (m_toSoles[side].heightIn(posture, up) - floor) / m_to.legLength);
        }
        record(times[i], posture.pose());
    }
    return check.doubts();
}

} // namespace hitmark
