#include "edit/camera_edits.h"
#include "edit/framing_edits.h"
#include "stage/features/camera/camera.h"
#include "stage/features/shot/cuts.h"
#include "stage/review/review.h"
#include "support/workbench.h"

namespace hitmark::test {

TEST_CASE("Each framing puts the actor in the picture at its size, on one side of the line", "[edit]") {
    Workbench bench(
        R"(<actor id="a" model="mannequin" euler="0 90 0"/><actor id="b" model="mannequin" position="1.5 0 0" euler="0 -90 0"/><cue id="end" time="9"/>)");
    std::vector<double> heads;
    for (const Framing framing : {Framing::Wide, Framing::Medium, Framing::Close, Framing::OverTheShoulder}) {
        bench.time = static_cast<double>(heads.size());
        bench.apply(required(frameActor(bench, bench.uid(heads.size() == 2 ? "b" : "a"), framing)));
        const Stage& stage = *bench.stage;
        const Camera camera = cameraOf(stage, must(stage.cameraAt(bench.time)), bench.time, {16, 9});
        const Vec3 head = placeOf(stage, heads.size() == 2 ? "b:head" : "a:head", 0);
        CHECK(must(camera.project(head + unitY * 0.19)).y > 0);
        heads.push_back(1 / camera.metresPerPixelAt(head));
    }
    CHECK((heads[1] > 3 * heads[0] && heads[2] > 1.8 * heads[1]));
    CHECK(review(bench.scene, *bench.stage).empty());
}

} // namespace hitmark::test
