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

TEST_CASE("The mannequin has its promised size, bones and clips", "[rig]") {
    const Model& model = *builtinModel("mannequin");
    CHECK(model.triangleCount() < 1500);
    CHECK(model.bounds.min.y == Approx(0).margin(1e-6));
    CHECK(model.bounds.max.y == Approx(1.75));
    CHECK(model.skeleton.size() == 21);
    std::string clips;
    for (const Animation& animation : model.animations) {
        clips += animation.name + " ";
    }
    CHECK(clips == "idle walk run wave punch kick throw ");
}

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

TEST_CASE("A walker is posed to the same bits alone and in any company", "[rig]") {
    Random random(52);
    const std::array gaits{mannequinGait(), mannequinGait({1.1})};
    std::vector<Stroll> strolls;
    while (strolls.size() < 11) {
        strolls.emplace_back(randomPath(random, {.sharpestTurn = pi}, 5), random.pick(gaits));
    }
    for (int run = 0; run < 40; ++run) {
        const double time = random.between(0, 12);
        std::vector<Walker::Sample> company(1 + random.below(strolls.size()));
        std::vector<Pose> alone;
        for (Walker::Sample& each : company) {
            const Stroll& stroll = random.pick(strolls);
            each = {&stroll.walker, stroll.path->placeAt(time)};
            alone.push_back(stroll.walker.poseAt(time));
        }
        onEachVectorTarget([&](const char* target) {
            INFO(target);
            Walker::sample(time, company);
            REQUIRE(std::ranges::equal(company, alone, {}, &Walker::Sample::pose));
        });
    }
}

TEST_CASE("Two-bone IK lands on any target in reach and keeps the bones' lengths", "[rig]") {
    const Skeleton& skeleton = builtinModel("mannequin")->skeleton;
    const Limb arm{skeleton.find("upper_arm_l"), skeleton.find("forearm_l"), skeleton.find("hand_l"), -unitZ};
    Random random(51);
    for (int run = 0; run < 500; ++run) {
        Posture posture(skeleton, skeleton.restPose());
        const double length = arm.length(posture);
        const Vec3 shoulder = posture.position(arm.upper);
        const Vec3 direction = random.rotation() * unitX;
        const double distance = random.between(0.1, 1.5) * length;
        const Vec3 pole = random.vector(1);
        arm.solve(posture, shoulder + direction * distance, pole);
        REQUIRE(glm::distance(posture.position(arm.end), shoulder + direction * std::min(distance, length)) < 1e-6);
        REQUIRE(arm.length(posture) == Approx(length));
        REQUIRE(glm::dot(across(posture.position(arm.middle) - shoulder, direction), pole) >= -1e-6);
    }
}

} // namespace hitmark::test
