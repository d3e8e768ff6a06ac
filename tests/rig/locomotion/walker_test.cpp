#include "builtin/builtin_models.h"
#include "support/foot_slide.h"
#include "support/random_paths.h"
#include "support/same_frames.h"

namespace hitmark::test {

namespace {

std::shared_ptr<const Gait> mannequinGait(const std::vector<double>& strides = {}) {
    const ModelPtr model = builtinModel("mannequin");
    const auto clip = [&](std::size_t i) {
        return std::make_shared<const Clip>("clip", model, i, 0, model->animations[i].duration);
    };
    return std::make_shared<const Gait>(Gait::make(clip(0), {clip(1), clip(2)}, {}, strides));
}

struct Stroll {
    explicit Stroll(const PathSpec& spec, const std::shared_ptr<const Gait>& gait = mannequinGait())
        : path(std::make_shared<const Trajectory>(spec, solvePath(spec), true)), walker(gait, path, {}, 10, 1) {}

    FootReport feet(double from, double to) const { return watchFeet(walker, *path, from, to); }

    Vec3 local(const char* bone, double time) const {
        const Skeleton& skeleton = walker.gait().standing->model().skeleton;
        return Posture(skeleton, walker.poseAt(time)).position(skeleton.find(bone));
    }

    std::shared_ptr<const Trajectory> path;
    Walker walker;
};

} // namespace

TEST_CASE("The feet and strides that the clips were made with are found", "[rig]") {
    const auto gait = mannequinGait();
    const Skeleton& skeleton = gait->standing->model().skeleton;
    REQUIRE(gait->legs.size() == 2);
    CHECK(skeleton[gait->legs[0].toe].name == "toe_l");
    CHECK(skeleton[gait->legs[1].limb.upper].name == "thigh_r");
    CHECK(gait->paces[0].stride == Approx(1.4).epsilon(0.01));
    CHECK(gait->paces[1].stride == Approx(2.45).epsilon(0.01));
    CHECK(gait->paces[0].feet[1].midStance == Approx(0.5).margin(0.02));
}

TEST_CASE("Planted feet slide a centimetre at most on random paths with stops and turns", "[rig]") {
    Random random(50);
    const auto gait = mannequinGait();
    for (int run = 0; run < 60; ++run) {
        PathSpec spec = randomPath(random, {.sharpestTurn = run % 3 == 0 ? pi : 2}, 6);
        for (Mark& mark : spec.marks) {
            mark.heading = random.chance(0.5) ? std::optional(random.between(-pi, pi)) : std::nullopt;
        }
        const Stroll stroll(spec, gait);
        const FootReport report = stroll.feet(0, stroll.path->end() + 3);
        INFO("run " << run << " at " << report.worstTime);
        REQUIRE(report.footfalls > stroll.path->distanceAt(stroll.path->end()) / 1.5);
        REQUIRE(report.worstSlide <= 0.01);
        REQUIRE(report.topSpeed < 16);
    }
}

TEST_CASE("The cycle goes by distance: one stride on, the pose is the same", "[rig]") {
    for (const double stride : {1.4, 1.1}) {
        const Stroll stroll({{{Vec3(0), 1.4}, {unitZ * 40.0, 1.4}}}, mannequinGait({stride}));
        const double cycle =
            stride == 1.4 ? 1 : stroll.walker.gait().between(stroll.walker.gait().mixAt(1.4).level, [](const Pace& p) {
                return p.stride;
            }) / 1.4;
        CHECK(glm::distance(stroll.local("toe_l", 5.1), stroll.local("toe_l", 5.1 + 4 * cycle)) < 0.01);
        CHECK(glm::distance(stroll.local("toe_l", 5.1), stroll.local("toe_l", 5.1 + cycle / 2)) > 0.1);
    }
    const Stroll prompt({{{Vec3(0)}, {unitZ * 10.0}}});
    const Stroll delayed({{{.position = Vec3(0), .hold = 3.7}, {unitZ * 10.0}}});
    CHECK(glm::distance(prompt.local("toe_l", 4), delayed.local("toe_l", 7.7)) < 0.01);
}

TEST_CASE("A turn on the spot takes steps, and a stop ends with the feet side by side", "[rig]") {
    const Stroll stroll({{{Vec3(0)}, {.position = unitZ * 3.0, .heading = pi}}});
    const double arrival = stroll.path->end();
    CHECK(stroll.feet(arrival, arrival + 3).footfalls >= 3);
    CHECK(glm::distance(stroll.local("toe_l", arrival + 3), Vec3(0.1, 0.025, 0.13)) < 0.025);
    CHECK(glm::distance(stroll.local("toe_r", arrival + 3), Vec3(-0.1, 0.025, 0.13)) < 0.025);
}

TEST_CASE("A runner leans into a curve, and feet stay planted round a loop", "[rig]") {
    const Stroll stroll(
        {.marks = {{unitX * 3.0}, {unitZ * -3.0}, {unitX * -3.0}, {unitZ * 3.0}}, .cruise = 3, .loop = true});
    CHECK(stroll.local("head", 4).x - stroll.local("hips", 4).x > 0.05);
    CHECK(stroll.feet(0, 30).worstSlide <= 0.01);
    CHECK(stroll.feet(1000, 1002).footfalls >= 4);
}

TEST_CASE("A walker's pose does not depend on the memory that it reuses, or on the vector width", "[rig]") {
    Random random(52);
    const std::array gaits{mannequinGait(), mannequinGait({1.1})};
    Pose reused(3);
    for (int run = 0; run < 40; ++run) {
        const Stroll stroll(randomPath(random, {.sharpestTurn = pi}, 5), random.pick(gaits));
        const double time = random.between(0, 12);
        const Pose fresh = stroll.walker.poseAt(time);
        onEachVectorTarget([&](const char* target) {
            INFO(target);
            stroll.walker.poseAt(time, stroll.path->placeAt(time), reused);
            REQUIRE((reused == fresh));
        });
    }
}

TEST_CASE("On a circle the lean is that of the centripetal acceleration", "[rig]") {
    constexpr double radius = 6;
    constexpr double speed = 3;
    PathSpec spec{.cruise = speed, .loop = true};
    for (int i = 0; i < 24; ++i) {
        spec.marks.push_back({yawRotation(2 * pi * i / 24) * unitZ * radius});
    }
    const Stroll stroll(spec);
    const Walker upright(mannequinGait(), stroll.path, {}, 10, 0);
    const BoneIndex pelvis = upright.gait().pelvis;
    for (const double time : {15.0, 17.3, 20.1}) {
        const Quat lean =
            stroll.walker.poseAt(time)[pelvis].rotation * glm::conjugate(upright.poseAt(time)[pelvis].rotation);
        // The centre is on the walker's left, which is +X.
        CHECK((lean * unitY).x == Approx(0.6 * speed * speed / radius / gravity).epsilon(0.1));
        CHECK((lean * unitY).z == Approx(0).margin(0.005));
    }
}

} // namespace hitmark::test
