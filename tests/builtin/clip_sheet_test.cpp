#include "base/contract.h"
#include "builtin/clip_sheet.h"
#include "builtin/mannequin.h"
#include "support/testing.h"

namespace hitmark::test {

namespace {

/// Where a bone is, `time` into a sheet's clip.
Vec3 boneInSheet(const ClipSheet& sheet, const std::string& bone, double time) {
    static const Skeleton skeleton = mannequinBody().skeleton;
    return Posture(skeleton, animationOf(sheet, skeleton).poseAt(skeleton, time)).position(skeleton.find(bone));
}

} // namespace

TEST_CASE("A hand goes to its keyed target, mirrored on the right, by way of its arc", "[builtin]") {
    ClipSheet sheet{.curves = {{RigPart::Right, Control::HandIk, {{0, {0}}, {1, {1}}}},
                               {RigPart::Right, Control::HandTarget, {{0, {0.3, 1.3, 0.3}}}},
                               {RigPart::Right, Control::ElbowPole, {{0, {0, -1, 0}}}}}};
    CHECK(glm::distance(boneInSheet(sheet, "hand_r", 1), Vec3(-0.3, 1.3, 0.3)) < 1e-9);
    const Vec3 straight = boneInSheet(sheet, "hand_r", 0.5);
    sheet.curves.push_back({RigPart::Right, Control::HandArc, {{0, {0, 0, 0.05}}}});
    CHECK(glm::distance(boneInSheet(sheet, "hand_r", 0.5), straight + unitZ * 0.05) < 1e-9);
}

TEST_CASE("A control's curves add up, and a sine takes its amplitude from the keys", "[builtin]") {
    const ClipSheet sheet{.duration = 2,
                          .curves = {{RigPart::Body, Control::HipsShift, {{0, {0.01}}}},
                                     {RigPart::Body, Control::HipsShift, {{0, {0.02}}}, Sine{3, 0.25}}}};
    for (const double time : {0.0, 0.1, 0.5, 1.7}) {
        CHECK(boneInSheet(sheet, "hips", time).x == Approx(0.01 + 0.02 * std::cos(3 * pi * time)).margin(1e-12));
    }
}

TEST_CASE("In a stride a planted toe goes back at the speed of the ground, half a cycle after the other", "[builtin]") {
    const ClipSheet sheet{
        .duration = 1,
        .stride = Stride{.length = 1, .width = 0.1, .reach = 0.3, .footFlat = 0.1, .heelOff = 0.3, .toeOff = 0.6},
        .curves = {{RigPart::Body, Control::HipsShift, {{0, {0, -0.1, 0}}}}}};
    for (const double time : {0.1, 0.2, 0.4}) {
        CHECK(glm::distance(boneInSheet(sheet, "toe_l", time), Vec3(0.1, 0.025, 0.3 - time)) < 1e-9);
        CHECK(glm::distance(boneInSheet(sheet, "toe_r", time + 0.5), Vec3(-0.1, 0.025, 0.3 - time)) < 1e-9);
    }
}

TEST_CASE("A curve on a control that its part lacks is caught", "[builtin]") {
    CHECK_THROWS_AS(boneInSheet({.curves = {{RigPart::Body, Control::Elbow, {{0, {1}}}}}}, "hips", 0), BrokenContract);
}

} // namespace hitmark::test
