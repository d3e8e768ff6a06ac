#include "stage/shots.h"

#include "stage/evaluate.h"

namespace hitmark {

Camera cameraOf(const Stage& stage, std::size_t actor, double time, const Vec2& size) {
    const StageActor& camera = stage.actors[actor];
    Evaluator evaluator(stage, time);
    Camera view{.pose = evaluator.frameOf({actor}), .size = glm::max(size, Vec2(1))};
    view.fieldOfView = camera.lens ? camera.lens->fieldOfViewAt(time, view.size.x / view.size.y) : view.fieldOfView;
    // Its subject, or else the ground that it sees.
    view.focusDistance = std::abs(view.pose.position.y) / std::max(-view.forward().y, 0.15);
    for (const Look& look : camera.looks) {
        view.focusDistance =
            glm::mix(view.focusDistance, glm::distance(evaluator.middleOf(look.target), view.pose.position),
                     look.weightAt(time));
    }
    view.focusDistance = std::clamp(view.focusDistance, 2.0, 100.0);
    return view;
}

std::vector<Cut> cutsOf(const Stage& stage, long first, long last) {
    if (stage.shots.empty()) {
        const std::optional<std::size_t> camera = stage.cameraAt(0);
        return {{camera ? stage.actors[*camera].id : "overview", camera, first, last}};
    }
    const auto frameOf = [&](const Shot& shot) { return std::lround(std::ceil((shot.start - 1e-9) * stage.fps)); };
    std::vector<Cut> cuts;
    for (std::size_t i = 0; i < stage.shots.size(); ++i) {
        const Shot& shot = stage.shots[i];
        const Cut cut{shot.name, shot.camera, i == 0 ? first : std::max(first, frameOf(shot)),
                      i + 1 == stage.shots.size() ? last : std::min(last, frameOf(stage.shots[i + 1]) - 1)};
        if (cut.first <= cut.last) {
            cuts.push_back(cut);
        }
    }
    return cuts;
}

} // namespace hitmark
