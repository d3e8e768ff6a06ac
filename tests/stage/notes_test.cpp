// HITMARK_TRIALS is the number of notes. With it, this prints each that fails, and the worst figures of the rest.

#include "stage/review/review.h"
#include "support/landing.h"
#include "support/notes.h"

namespace hitmark::test {

namespace {

/// Two who walk into each other are given a wait or a detour by the director, and not by their actions.
std::string warningsAboutActions(const Scene& scene, const Stage& stage) {
    std::string all = problemsOf(stage);
    for (const Diagnostic& warning : review(scene, stage)) {
        all += contains(warning.message, " collide at") ? "" : warning.message + "\n";
    }
    return all;
}

} // namespace

TEST_CASE("After a note that moves the furniture and recasts the parts, every action lands", "[stage][notes]") {
    const char* trials = std::getenv("HITMARK_TRIALS");
    const int notes = trials ? std::stoi(trials) : 10;
    ModelLibrary library({});
    StageCache cache(library);
    int failed = 0;
    int silent = 0;
    std::map<std::string, double> worst;
    for (int seed = 0; seed < notes; ++seed) {
        const Scene scene = sceneOf(NotedScene(static_cast<std::uint64_t>(seed)).text());
        const Stage stage = compile(scene, cache);
        const Landing landing = landingOf(scene, stage);
        const std::string warnings = warningsAboutActions(scene, stage);
        if (!warnings.empty() || !landing.faults().empty()) {
            WARN("note " << seed << ": " << landing.faults() << warnings);
            ++failed;
            silent += warnings.empty() ? 1 : 0;
            continue;
        }
        for (const auto& [name, figure] : std::map<std::string, Worst>{{"seat", landing.seatGap},
                                                                       {"grip", landing.gripGap},
                                                                       {"fist", landing.fistGap},
                                                                       {"facing", landing.facing},
                                                                       {"jump", landing.propJump},
                                                                       {"tilt", landing.tilt},
                                                                       {"inside", landing.inSet},
                                                                       {"slide", landing.slide},
                                                                       {"knee", landing.kneeSpeed},
                                                                       {"elbow", landing.elbowSpeed}}) {
            worst[name] = std::max(worst[name], figure.value);
        }
    }
    for (const auto& [name, figure] : worst) {
        reportFigure(name, figure);
    }
    reportFigure("failed", failed);
    reportFigure("failed with no warning", silent);
    CHECK(failed <= notes / 100);
}

} // namespace hitmark::test
