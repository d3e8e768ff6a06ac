#include "stage/features/shot/cuts.h"

namespace hitmark {

long firstFrameOf(const Shot& shot, double fps) {
    return std::lround(std::ceil((shot.start - 1e-9) * fps));
}

std::vector<Cut> cutsOf(const Stage& stage, long first, long last) {
    if (stage.shots.empty()) {
        const std::optional<std::size_t> camera = stage.cameraAt(0);
        return {{camera ? stage.actors[*camera].id : "overview", camera, first, last}};
    }
    const auto frameOf = [&](const Shot& shot) { return firstFrameOf(shot, stage.fps); };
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
