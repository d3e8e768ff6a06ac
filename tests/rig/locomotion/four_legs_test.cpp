#include "builtin/builtin_models.h"
#include "rig/locomotion/walker.h"
#include "support/testing.h"

namespace hitmark::test {

namespace {

/// Two pairs of the mannequin's legs under one body, the fore pair half a stride ahead.
std::shared_ptr<const Gait> fourLeggedGait() {
    const ModelPtr person = builtinModel("mannequin");
    const Skeleton& from = person->skeleton;
    auto beast = std::make_shared<Model>();
    const BoneIndex body = beast->skeleton.add({"body"});
    std::vector<BoneIndex> sources;
    std::vector<BoneIndex> toes;
    for (const std::string pair : {"fore_", "hind_"}) {
        const BoneIndex end = beast->skeleton.add({pair + "end", body, {unitZ * (pair == "fore_" ? 0.5 : -0.5)}});
        sources.push_back(noBone);
        const BoneIndex hips =
            beast->skeleton.add({pair + "hips", end, from[sources.emplace_back(from.find("hips"))].rest});
        for (const std::string side : {"_l", "_r"}) {
            BoneIndex parent = hips;
            for (const std::string part : {"thigh", "shin", "foot", "toe"}) {
                Bone bone = from[sources.emplace_back(from.find(part + side))];
                bone.name.insert(0, pair);
                bone.parent = parent;
                parent = beast->skeleton.add(bone);
            }
            toes.push_back(parent);
        }
    }
    beast->skeleton.bindAtRest();
    for (const Animation& source : std::span(person->animations).first(2)) {
        Animation& animation = beast->animations.emplace_back(Animation{source.name, source.duration});
        for (int key = 0; key <= 32; ++key) {
            Pose pose = beast->skeleton.restPose();
            for (std::size_t i = 0; i < sources.size(); ++i) {
                const double phase = fraction(key / 32.0 + (2 * i < sources.size() ? 0.5 : 0));
                if (sources[i] != noBone) {
                    pose[i + 1] = source.poseAt(from, phase * source.duration)[sources[i]];
                }
            }
            animation.record(source.duration * key / 32, pose);
        }
    }
    const auto clip = [&](std::size_t i) {
        return std::make_shared<const Clip>("clip", beast, i, 0, beast->animations[i].duration);
    };
    return std::make_shared<const Gait>(Gait::make(clip(0), {clip(1)}, toes, {}));
}

} // namespace

TEST_CASE("Four feet find a slope and its steps, and the body lies along it", "[rig]") {
    const double grade = GENERATE(0.4, -0.4);
    const bool isStepped = GENERATE(false, true);
    const SurfaceProbe surface = [=](const Vec3& point) {
        return grade * (isStepped ? 0.4 * std::round(point.z / 0.4) : point.z);
    };
    const PathSpec spec{{{Vec3(0), 0.8}, {Vec3(0, 8 * grade, 8), 0.8}}};
    const auto path = std::make_shared<const Trajectory>(spec, solvePath(spec), true);
    const auto gait = fourLeggedGait();
    REQUIRE(gait->legs.size() == 4);
    const Walker walker(gait, path, {}, 10, 1, surface);
    const auto placeOf = [&](BoneIndex bone, double time) {
        return path->transformAt(time).apply(Posture(gait->skeleton(), walker.poseAt(time)).position(bone));
    };
    int planted = 0;
    for (int frame = 48; frame < 200; ++frame) {
        const double time = frame / 24.0;
        CAPTURE(grade, isStepped, time);
        for (std::size_t foot = 0; foot < gait->legs.size(); ++foot) {
            const Vec3 toe = placeOf(gait->legs[foot].toe, time);
            const double clearance = toe.y - surface(toe) - gait->standingFeet[foot].toe.y;
            REQUIRE(clearance > -0.01);
            if (glm::distance(toe, placeOf(gait->legs[foot].toe, time + 0.04)) < 1e-4) {
                REQUIRE(clearance < 0.01);
                ++planted;
            }
        }
        const Vec3 spine = placeOf(gait->legs[0].limb.upper, time) - placeOf(gait->legs[2].limb.upper, time);
        REQUIRE(spine.y / spine.z == Approx(grade).margin(0.2));
    }
    CHECK(planted > 152);
}

} // namespace hitmark::test
