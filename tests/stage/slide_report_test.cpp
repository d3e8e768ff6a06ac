#include "stage/features/gait/gait.h"
#include "support/foot_slide.h"
#include "support/random_paths.h"
#include "support/staging.h"

namespace hitmark::test {

// Hidden, since it needs a scene: HITMARK_SCENE=scene.xml core_tests "[slide]"
TEST_CASE("Each gait in a scene slides at most 2% of its shortest leg on random paths", "[.slide]") {
    const char* file = std::getenv("HITMARK_SCENE");
    REQUIRE(file);
    const Stage stage = stageOf(loadScene(file), FilePath(file).parent_path());
    for (const StageActor& actor : stage.actors) {
        if (!walkerOf(actor) || walkerOf(actor)->gait().legs.empty()) {
            continue;
        }
        const auto gait = std::make_shared<const Gait>(walkerOf(actor)->gait());
        Random random(7);
        double worst = 0;
        int footfalls = 0;
        for (int run = 0; run < 100; ++run) {
            const PathSpec spec = randomPath(random, {.sharpestTurn = run % 3 == 0 ? pi : 2}, 6);
            const auto path = std::make_shared<const Trajectory>(spec, solvePath(spec), true);
            const FootReport report = watchFeet(Walker(gait, path, {}, 10, 1), *path, 0, path->end() + 3);
            worst = std::max(worst, report.worstSlide);
            footfalls += report.footfalls;
        }
        const double share = worst / std::ranges::min(gait->legs, {}, &Leg::length).length;
        fmt::print("{}: {} footfalls, worst slide {:.2f} mm, {:.2f}% of the leg\n", actor.id, footfalls, 1000 * worst,
                   100 * share);
        CHECK(share <= 0.02);
    }
}

} // namespace hitmark::test
