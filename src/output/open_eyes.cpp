#include "output/open_eyes.h"

#include "output/shot_view.h"
#include "stage/features/say/mouth_rig.h"

namespace hitmark {

namespace {

struct Eyelids {
    std::size_t actor = 0;
    std::vector<std::size_t> morphs;
};

std::vector<std::size_t> lidMorphsOf(const Model& model) {
    const auto own = std::ranges::find(model.morphNames, "blink");
    return own == model.morphNames.end() ? MouthRig::of(model).lids
                                         : std::vector{static_cast<std::size_t>(own - model.morphNames.begin())};
}

/// Among many faces someone always blinks and nobody notices, so then it is only the subject's.
std::vector<Eyelids> eyelidsShown(const Stage& stage, const ListedShot& shot, long frame) {
    constexpr std::size_t mostFaces = 4;
    ShotView view(stage, shot.cut, static_cast<double>(frame) / stage.fps);
    std::vector<std::size_t> faces;
    for (std::size_t actor = 0; actor < stage.actors.size() && faces.size() <= mostFaces; ++actor) {
        const ModelPtr& model = stage.actors[actor].model;
        if (model && !model->morphNames.empty() && view.showsFace(actor)) {
            faces.push_back(actor);
        }
    }
    if (faces.size() > mostFaces) {
        faces.assign(shot.subjectActor && stage.actors[*shot.subjectActor].model ? 1 : 0,
                     shot.subjectActor.value_or(0));
    }
    std::vector<Eyelids> lids;
    lids.reserve(faces.size());
    for (const std::size_t actor : faces) {
        lids.push_back({actor, lidMorphsOf(*stage.actors[actor].model)});
    }
    return lids;
}

} // namespace

long frameWithOpenEyes(const Stage& stage, const ListedShot& shot, long frame, const FrameRange& within) {
    constexpr double unnoticed = 0.1;
    const std::vector<Eyelids> lids = eyelidsShown(stage, shot, frame);
    const auto shutAt = [&](long other) {
        Evaluator evaluator(stage, static_cast<double>(other) / stage.fps);
        double shut = 0;
        for (const auto& [actor, morphs] : lids) {
            const std::vector<double>& weights = evaluator.actor(actor).morphWeights;
            for (const std::size_t morph : morphs) {
                shut += (actor == shot.subjectActor ? 3 : 1) * (morph < weights.size() ? weights[morph] : 0);
            }
        }
        return shut;
    };
    // An expression may hold the lids part way down, so it is how much wider they get that counts.
    long best = frame;
    double least = shutAt(frame);
    for (long away = 1; away <= static_cast<long>(0.25 * stage.fps) && least > unnoticed; ++away) {
        for (const long other : {frame - away, frame + away}) {
            if (const double shut = other >= within.first && other <= within.last ? shutAt(other) : infinity;
                shut < least - unnoticed) {
                best = other;
                least = shut;
            }
        }
    }
    return best;
}

} // namespace hitmark
