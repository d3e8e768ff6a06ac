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
    // Saved scenes are timed by these.
    for (const auto& [name, seconds] : std::map<std::string, double>{
             {"idle", 4}, {"walk", 1}, {"run", 0.7}, {"wave", 2}, {"punch", 1}, {"kick", 1.25}, {"throw", 1.4}}) {
        const auto clip = std::ranges::find(model.animations, name, &Animation::name);
        REQUIRE(clip != model.animations.end());
        CHECK(clip->duration == Approx(seconds));
    }
}

TEST_CASE("Each of a soldier's clips ends in the pose that it began with, but a fall is undone by getting up",
          "[builtin]") {
    const Model& model = *builtinModel("boxy_soldier");
    for (const Animation& animation : model.animations) {
        const std::map<std::string, std::string> sequels{{"fall", "get_up"}, {"get_up", "fall"}};
        const std::string next = sequels.contains(animation.name) ? sequels.at(animation.name) : animation.name;
        const Posture first(model.skeleton,
                            std::ranges::find(model.animations, next, &Animation::name)->poseAt(model.skeleton, 0));
        const Posture last(model.skeleton, animation.poseAt(model.skeleton, animation.duration));
        for (BoneIndex bone = 0; bone < model.skeleton.size(); ++bone) {
            INFO(animation.name << ", " << model.skeleton[bone].name);
            CHECK(glm::distance(first.tip(bone), last.tip(bone)) < 1e-9);
        }
    }
}

} // namespace hitmark::test
