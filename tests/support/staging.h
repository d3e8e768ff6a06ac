#pragma once

#include "io/import/model_import.h"
#include "io/scene/scene_file.h"
#include "stage/compile.h"
#include "stage/evaluate.h"
#include "stage/review/review.h"
#include "support/testing.h"

#include <fmt/format.h>

namespace hitmark::test {

inline Stage stageOf(const Scene& scene, const FilePath& folder = dataFile("")) {
    ModelLibrary library(folder);
    StageCache cache(library);
    return compile(scene, cache);
}

/// `body` is what goes inside `<scene>`, starting on line 1.
inline Scene sceneOf(const std::string& body) {
    return parseScene("<scene>" + body + "</scene>");
}

inline Stage stageOf(const std::string& body, const FilePath& folder = dataFile("")) {
    return stageOf(sceneOf(body), folder);
}

inline std::string problemsOf(const Stage& stage) {
    std::string all;
    for (const Diagnostic& diagnostic : stage.diagnostics) {
        all += describe(diagnostic, "scene") + "\n";
    }
    return all;
}

/// All that `check` would say.
inline std::string warningsOf(const Scene& scene, Stage stage) {
    std::ranges::copy(review(scene, stage), std::back_inserter(stage.diagnostics));
    return problemsOf(stage);
}

inline double timeOf(const Stage& stage, const std::string& time) {
    return must(stage.resolve(*parseTime(time)));
}

inline std::size_t actorNamed(const Stage& stage, const std::string& id) {
    return static_cast<std::size_t>(std::ranges::find(stage.actors, id, &StageActor::id) - stage.actors.begin());
}

/// `target` is `actor` or `actor:bone`.
inline Transform frameAt(const Stage& stage, const std::string& target, double time) {
    const Target parsed = *parseValue<Target>(prop::target, target);
    const std::size_t actor = actorNamed(stage, parsed.actor);
    return Evaluator(stage, time).frameOf({actor, stage.actors.at(actor).skeleton().find(parsed.bone)});
}

inline Vec3 placeOf(const Stage& stage, const std::string& target, double time) {
    return frameAt(stage, target, time).position;
}

/// The greatest speed of `target` between two times, which shows any jump.
inline double topSpeedOf(const Stage& stage, const std::string& target, double from, double to) {
    constexpr double step = 0.004;
    double top = 0;
    Vec3 before = placeOf(stage, target, from);
    for (int i = 1; from + i * step <= to; ++i) {
        const Vec3 now = placeOf(stage, target, from + i * step);
        top = std::max(top, glm::distance(before, now) / step);
        before = now;
    }
    return top;
}

} // namespace hitmark::test
