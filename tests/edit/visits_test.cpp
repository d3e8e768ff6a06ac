#include "edit/staged_coverage.h"
#include "stage/features/say/say.h"
#include "stage/review/review.h"
#include "support/body_measures.h"
#include "support/camera_view.h"
#include "support/visits.h"

namespace hitmark::test {

namespace {

bool isInside(const CameraView& view, const Vec3& point) {
    const std::optional<Vec2> pixel = view.camera.project(point);
    return pixel && *pixel == glm::clamp(*pixel, Vec2(0), view.camera.size);
}

/// The scene's own warnings, and what the triangles say of each line's start and of the mug at each beat.
std::string faultsOf(const Workbench& bench) {
    const Stage& stage = *bench.stage;
    std::string faults = problemsOf(stage);
    for (const Diagnostic& warning : review(bench.scene, stage)) {
        faults += warning.message + "\n";
    }
    for (const SpokenLine& line : linesOf(stage)) {
        const CameraView view(stage, cameraIdAt(bench, line.start + 0.5), line.start + 0.5);
        const std::string& speaker = stage.actors[line.speaker].id;
        if (!isInside(view, view.eyes(speaker)) || !view.blocker(speaker).empty()) {
            faults += fmt::format("'{}' is not seen at {:.1f} s\n", speaker, line.start + 0.5);
        }
    }
    for (const auto& [action, beat] : stage.beats) {
        const Kind kind = bench.element(action).kind;
        const CameraView view(stage, cameraIdAt(bench, beat), beat);
        if ((kind == kinds::take || kind == kinds::give) &&
            !isInside(view, placeOf(stage, "mug", beat) + unitY * 0.05)) {
            faults += fmt::format("the mug is out of the picture at {:.1f} s\n", beat);
        }
    }
    return faults;
}

} // namespace

TEST_CASE("A covered visit needs no repair after four notes", "[edit][visits]") {
    const char* trials = std::getenv("HITMARK_TRIALS");
    const int visits = trials ? std::stoi(trials) : 4;
    std::array<int, 2> faulty{};
    for (int seed = 0; seed < visits; ++seed) {
        Visit visit(static_cast<std::uint64_t>(seed));
        Workbench bench(visit.body());
        bench.apply(required(coverAsStaged(bench)));
        for (int& count : faulty) {
            if (const std::string faults = faultsOf(bench); !faults.empty()) {
                WARN("visit " << seed << ": " << faults << bench.xml());
                ++count;
            }
            if (&count == faulty.data()) {
                bench.apply(visit.withNotes(bench));
            }
        }
    }
    reportFigure("visits with a fault as covered", faulty[0]);
    reportFigure("visits with a fault after the notes", faulty[1]);
    CHECK(faulty[0] <= visits / 10);
    CHECK(faulty[1] <= visits / 10);
}

} // namespace hitmark::test
