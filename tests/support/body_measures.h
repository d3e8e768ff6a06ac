/// How a person moves, in the measures by which capture of real people was judged.
#pragma once

#include "rig/body/body.h"
#include "stage/features/gait/gait.h"
#include "support/staging.h"

#include <cstdlib>

namespace hitmark::test {

/// The worst value of something, and when it came.
struct Worst {
    double value = 0;
    double time = 0;

    void lower(double now, double when) { *this = now < value ? Worst{now, when} : *this; }
    void raise(double now, double when) { *this = now > value ? Worst{now, when} : *this; }
};

/// Lengths are scaled to the mannequin's leg, and angles are in degrees.
struct BodyMeasures {
    Worst shinGap{infinity};
    Worst kneeSpeed;
    Worst straightestKnee{infinity};
    Worst toeClearance{infinity}; ///< Of the toe's joint and its tip, in the middle third of a swing.
    Worst slide;                  ///< Not scaled.
    double hipBounce = 0;
    int steps = 0;
};

/// With HITMARK_TRIALS set.
inline void reportFigure(const std::string& what, double figure) {
    if (std::getenv("HITMARK_TRIALS")) {
        fmt::print("figure\t{}\t{:.4g}\n", what, figure);
    }
}

inline double gapBetweenSegments(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
    double least = infinity;
    for (int i = 0; i <= 16; ++i) {
        const Vec3 point = glm::mix(a, b, i / 16.0);
        least = std::min(
            least, glm::distance(point, glm::mix(c, d, saturate(glm::dot(point - c, d - c) / glm::dot(d - c, d - c)))));
    }
    return least;
}

inline double bendOf(const ActorFrame& frame, BoneIndex upper, BoneIndex middle, BoneIndex end) {
    return glm::degrees(angleBetween(frame.bonePosition(middle) - frame.bonePosition(upper),
                                     frame.bonePosition(end) - frame.bonePosition(middle)));
}

/// Those that follow the bone closely, in its frame.
inline std::vector<Vec3> verticesOn(const Model& model, BoneIndex bone) {
    std::vector<Vec3> found;
    for (const Mesh& mesh : model.meshes) {
        for (const Vertex& vertex : mesh.vertices) {
            if (vertex.skin.bones[0] == bone && vertex.skin.weights[0] > 0.8F) {
                found.emplace_back(model.skeleton[bone].inverseBind * Vec4(vertex.position, 1));
            }
        }
    }
    return found;
}

/// Of the last actor, on level ground, 120 times a second.
inline BodyMeasures measureBody(const Stage& stage, double from, double to) {
    constexpr double step = 1.0 / 120;
    const std::size_t index = stage.actors.size() - 1;
    const Skeleton& skeleton = stage.actors[index].skeleton();
    const Body body(skeleton.bodyParts);
    const Gait& gait = required(walkerOf(stage.actors[index])).gait();
    const double toMannequin = 0.84 / gait.legs.front().length;
    const std::array shoeTips{verticesOn(*stage.actors[index].model, gait.legs[0].toe),
                              verticesOn(*stage.actors[index].model, gait.legs[1].toe)};
    struct Foot {
        std::optional<double> bend;
        std::optional<Vec3> landing;
        Vec3 liftOff{0};
        std::vector<double> swing;
    };
    std::array<Foot, 2> feet;
    BodyMeasures found;
    Bounds hips;
    for (int i = 0; from + i * step <= to; ++i) {
        const double time = from + i * step;
        const ActorFrame frame = Evaluator(stage, time).actor(index);
        const auto at = [&](BoneIndex bone) { return frame.bonePosition(bone); };
        hips.add(at(body.hips));
        found.shinGap.lower(toMannequin * gapBetweenSegments(at(body.sides[0].shin), at(body.sides[0].foot),
                                                             at(body.sides[1].shin), at(body.sides[1].foot)),
                            time);
        for (std::size_t side = 0; side < feet.size(); ++side) {
            Foot& foot = feet[side];
            const Leg& leg = gait.legs[side];
            const double bend = bendOf(frame, leg.limb.upper, leg.limb.middle, leg.limb.end);
            found.kneeSpeed.raise(std::abs(bend - foot.bend.value_or(bend)) / step, time);
            found.straightestKnee.lower(*(foot.bend = bend), time);
            const Vec3 toe = at(leg.toe);
            const double standing = gait.standingFeet[side].toe.y;
            if (toe.y - standing > 0.005) {
                foot.liftOff = foot.landing ? toe : foot.liftOff;
                foot.landing.reset();
                double lowest = toe.y - standing;
                for (const Vec3& vertex : shoeTips[side]) {
                    lowest = std::min(lowest, (frame.posture.matrices()[leg.toe] * Vec4(vertex, 1)).y);
                }
                foot.swing.push_back(lowest);
                continue;
            }
            if (!foot.landing && i > 0 && glm::distance(toe, foot.liftOff) * toMannequin > 0.1) {
                ++found.steps;
                for (std::size_t j = foot.swing.size() / 3; j < 2 * foot.swing.size() / 3 && found.steps > 2; ++j) {
                    found.toeClearance.lower(foot.swing[j] * toMannequin, time);
                }
            }
            foot.swing.clear();
            foot.landing = foot.landing.value_or(toe);
            found.slide.raise(glm::length(horizontal(toe - *foot.landing)), time);
        }
    }
    found.hipBounce = hips.size().y * toMannequin;
    return found;
}

} // namespace hitmark::test
