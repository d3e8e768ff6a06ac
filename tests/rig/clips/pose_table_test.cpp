#include "rig/clips/clip.h"
#include "rig/skeleton/pose_kernels.h"
#include "support/same_frames.h"
#include "support/testing.h"

namespace hitmark::test {

namespace {

Transform anyTransform(Random& random) {
    return {random.vector(1), random.chance(0.5) ? random.rotation() : -random.rotation(), 1.0 + random.vector(0.3)};
}

/// A random tree. Each channel has up to `keys` keys in 2 s, at times of its own, some of them jumps.
ModelPtr raggedModel(Random& random, std::size_t bones, std::size_t keys) {
    Model model;
    Animation& animation = model.animations.emplace_back(Animation{.duration = 2});
    const auto fill = [&](auto& channel, auto part) {
        double time = 0;
        for (std::size_t left = random.below(keys + 1); left > 0; --left) {
            time = random.chance(0.1) ? time : random.between(-0.2, 2.2);
            channel.add(time, anyTransform(random).*part);
        }
    };
    for (BoneIndex bone = 0; bone < bones; ++bone) {
        const BoneIndex parent = bone == 0 || random.chance(0.1) ? noBone : random.below(bone);
        model.skeleton.add({"bone", random.chance(0.5) && bone > 0 ? bone - 1 : parent, anyTransform(random)});
        BoneTrack& track = animation.tracks.emplace_back(BoneTrack{bone});
        fill(track.position, &Transform::position);
        fill(track.rotation, &Transform::rotation);
        fill(track.scale, &Transform::scale);
    }
    return std::make_shared<const Model>(std::move(model));
}

double meanGap(const Pose& a, const Pose& b) {
    REQUIRE(a.size() == b.size());
    double gap = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        // A sum, so that a NaN is not lost.
        gap += glm::distance(a[i].position, b[i].position) + angleBetween(a[i].rotation, b[i].rotation) +
               std::abs(glm::length(a[i].rotation) - 1) + glm::distance(a[i].scale, b[i].scale);
    }
    return gap / static_cast<double>(a.size());
}

} // namespace

TEST_CASE("A clip gives the pose that its keys do, between them, on them and across jumps", "[rig]") {
    Random random(11);
    // The last has too many different times for a table.
    for (const auto& [bones, keys] :
         {std::pair(1U, 0U), {1U, 1U}, {3U, 2U}, {8U, 5U}, {9U, 9U}, {37U, 4U}, {70U, 30U}}) {
        const ModelPtr model = raggedModel(random, bones, keys);
        const Animation& animation = model->animations[0];
        const Clip whole("clip", model, 0, 0, 2);
        const Clip part = whole.trimmed(0.5, 1.25);
        std::vector<double> times = animation.tracks.back().rotation.times;
        std::generate_n(std::back_inserter(times), 40, [&] { return random.between(-0.1, 2.1); });
        Pose pose(100);
        for (const double time : times) {
            CAPTURE(bones, time);
            whole.sample(time, RootMotion::Keep, pose);
            REQUIRE(meanGap(pose, animation.poseAt(model->skeleton, std::clamp(time, 0.0, 2.0))) < 1e-9);
            part.sample(time, RootMotion::Keep, pose);
            REQUIRE(meanGap(pose, animation.poseAt(model->skeleton, 0.5 + std::clamp(time, 0.0, 0.75))) < 1e-9);
        }
    }
}

TEST_CASE("Poses blend and compose as their bones do one at a time", "[rig]") {
    Random random(12);
    for (const std::size_t bones : {1U, 7U, 32U, 33U, 70U}) {
        const ModelPtr model = raggedModel(random, bones, 0);
        const Skeleton& skeleton = model->skeleton;
        const double u = random.between(0, 1);
        Pose pose = skeleton.restPose();
        Pose toward;
        Pose expected;
        for (const Transform& local : pose) {
            expected.push_back(blend(local, toward.emplace_back(anyTransform(random)), u));
        }
        blendPoses(pose, toward, u);
        REQUIRE(meanGap(pose, expected) < 1e-9);

        const std::vector<Mat4> matrices = skeleton.modelMatrices(expected);
        for (BoneIndex bone = 0; bone < bones; ++bone) {
            Mat4 product(1);
            for (BoneIndex above = bone; above != noBone; above = skeleton[above].parent) {
                product = expected[above].matrix() * product;
            }
            for (int column = 0; column < 4; ++column) {
                REQUIRE(glm::distance(matrices[bone][column], product[column]) < 1e-11);
            }
        }
    }
}

TEST_CASE("Every set of vector instructions poses to the same bits", "[rig]") {
    std::vector<std::vector<Mat4>> widest;
    onEachVectorTarget([&](const char* target) {
        Random random(13);
        std::vector<std::vector<Mat4>> found;
        for (std::size_t bones = 1; bones < 42; bones += 4) {
            const ModelPtr model = raggedModel(random, bones, 3);
            const Clip clip("clip", model, 0, 0, 2);
            Pose pose = clip.poseAt(random.between(0, 2), RootMotion::Keep);
            blendPoses(pose, clip.poseAt(random.between(0, 2), RootMotion::Keep), 0.3);
            found.push_back(model->skeleton.modelMatrices(pose));
        }
        if (widest.empty()) {
            widest = found;
        }
        INFO(target);
        CHECK((found == widest));
    });
}

} // namespace hitmark::test
