#include "builtin/builtin_models.h"
#include "support/testing.h"

namespace hitmark::test {

TEST_CASE("Every built-in model that is listed can be had, and no other", "[builtin]") {
    for (const std::string& name : builtinModelNames()) {
        INFO(name);
        REQUIRE(builtinModel(name));
        CHECK(builtinModel(name)->triangleCount() > 0);
    }
    CHECK_FALSE(builtinModel("unicorn"));
}

TEST_CASE("The mannequin has its promised size, bones and clips", "[builtin]") {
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

TEST_CASE("Each of a soldier's clips ends in the pose that it began with", "[builtin]") {
    const Model& model = *builtinModel("boxy_soldier");
    for (const Animation& animation : model.animations) {
        const Posture first(model.skeleton, animation.poseAt(model.skeleton, 0));
        const Posture last(model.skeleton, animation.poseAt(model.skeleton, animation.duration));
        for (BoneIndex bone = 0; bone < model.skeleton.size(); ++bone) {
            INFO(animation.name << ", " << model.skeleton[bone].name);
            CHECK(glm::distance(first.tip(bone), last.tip(bone)) < 1e-9);
        }
    }
}

} // namespace hitmark::test
