#include "io/export/baked_scene.h"

#include "base/contract.h"
#include "stage/features/camera/camera.h"

#include <glm/gtc/vec1.hpp>
#include <tbb/parallel_for.h>

#include <set>

namespace hitmark {

namespace {

void recordNumber(BakedChannel& channel, double value, std::size_t key) {
    channel.add(glm::vec1(static_cast<float>(value)), key);
}

void recordTransform(BakedNode& node, const Transform& transform, std::size_t key) {
    node.translation.add(glm::vec3(transform.position), key);
    node.rotation.add(transform.rotation, key);
    node.scale.add(glm::vec3(transform.scale), key);
}

void recordKey(BakedActor& actor, const ActorFrame& frame, std::size_t key) {
    recordTransform(actor.nodes.front(), frame.world, key);
    for (std::size_t bone = 0; bone + 1 < actor.nodes.size(); ++bone) {
        recordTransform(actor.nodes[bone + 1], frame.posture.pose()[bone], key);
    }
    recordNumber(actor.opacity, frame.opacity, key);
    if (!frame.morphWeights.empty()) {
        actor.morphWeights.add(std::vector<float>(frame.morphWeights.begin(), frame.morphWeights.end()), key);
    }
}

/// With no keys yet.
std::vector<BakedActor> hierarchyOf(const Take& take) {
    std::set<std::string_view> ids;
    for (const Performer& performer : take.cast) {
        ids.insert(performer.id);
    }
    Performance first = take.performanceAt(0);
    std::vector<BakedActor> actors;
    actors.reserve(take.cast.size());
    for (const Performer& performer : take.cast) {
        std::vector<BakedNode> nodes;
        nodes.reserve(performer.skeleton().size() + 1);
        nodes.push_back({.name = performer.id, .rest = first.frameOf(performer).world});
        for (const Bone& bone : performer.skeleton().bones) {
            // An actor must be the only node with its id for a name.
            std::string name = ids.contains(bone.name) ? performer.id + "." + bone.name : bone.name;
            const std::size_t parent = bone.parent == noBone ? 0 : bone.parent + 1;
            nodes.push_back({std::move(name), parent, bone.rest});
        }
        actors.push_back({performer, std::move(nodes)});
    }
    return actors;
}

/// A channel takes its keys in order, so threads share out the actors. Between batches the user can cancel.
void recordActors(const Take& take, std::vector<BakedActor>& actors) {
    constexpr std::size_t keysInBatch = 32;
    constexpr std::size_t actorsInTask = 8;
    using Range = tbb::blocked_range<std::size_t>;
    for (std::size_t start = 0; start < take.keys; start += keysInBatch) {
        take.report(start);
        const std::size_t end = std::min(start + keysInBatch, take.keys);
        tbb::parallel_for(Range(0, actors.size(), actorsInTask), [&](const Range& range) {
            for (std::size_t key = start; key < end; ++key) {
                Performance performance = take.performanceAt(key);
                for (std::size_t i = range.begin(); i < range.end(); ++i) {
                    recordKey(actors[i], performance.frameOf(actors[i].performer), key);
                }
            }
        });
    }
}

/// `cameraOn` gives the actor that is looked through on each key.
BakedLens bakeLens(const Take& take, const std::function<std::size_t(std::size_t key)>& cameraOn) {
    BakedLens baked{.sensor = required(lensOf(take.stage.actors[cameraOn(0)])).sensor};
    bool hasFocus = false;
    for (std::size_t key = 0; key < take.keys; ++key) {
        const Lens& lens = required(lensOf(take.stage.actors[cameraOn(key)]));
        recordNumber(baked.fieldOfView, lens.fieldOfViewAt(take.timeOf(key), take.stage.aspect), key);
        hasFocus = hasFocus || !lens.fstop.empty();
    }
    for (std::size_t key = 0; hasFocus && key < take.keys; ++key) {
        take.report(take.keys);
        const ThinLens lens =
            cameraOf(take.stage, cameraOn(key), take.timeOf(key), {take.stage.aspect * 100, 100}).lens;
        recordNumber(baked.focus, lens.sharpAt, key);
        recordNumber(baked.fstop, lens.fstop, key);
    }
    return baked;
}

BakedLight bakeLight(const Take& take, const Light& light) {
    BakedLight baked{.first = light.beamAt(take.timeOf(0), {}), .bulb = light.bulb};
    for (std::size_t key = 0; key < take.keys; ++key) {
        const Beam beam = light.beamAt(take.timeOf(key), {});
        recordNumber(baked.candelas, beam.candelas() * (beam.shade ? beam.shade->efficiency() : 1), key);
        if (beam.outerAngle) {
            recordNumber(baked.innerAngle, beam.innerAngle(), key);
            // In single precision, a right angle would round to more than glTF allows.
            recordNumber(baked.outerAngle, std::min(*beam.outerAngle, pi / 2 - 1e-6), key);
        }
    }
    return baked;
}

std::string nameOfNoActor(const Stage& stage, std::string name) {
    while (std::ranges::count(stage.actors, name, &StageActor::id) > 0) {
        name += "_";
    }
    return name;
}

/// The stage must have shots.
BakedCut bakeCut(const Take& take) {
    const Stage& stage = take.stage;
    const auto shotOn = [&](std::size_t key) -> const Shot& { return required(stage.shotAt(take.timeOf(key))); };
    const auto cameraOn = [&](std::size_t key) { return shotOn(key).camera; };
    const auto poseOn = [&](std::size_t key) { return Evaluator(stage, take.timeOf(key)).frameOf({cameraOn(key)}); };

    BakedCut cut{{.name = nameOfNoActor(stage, "cut"), .rest = poseOn(0)}, bakeLens(take, cameraOn)};
    for (std::size_t key = 0; key < take.keys; ++key) {
        recordTransform(cut.node, poseOn(key), key);
        const Shot& shot = shotOn(key);
        if (key == 0 || &shot != &shotOn(key - 1)) {
            cut.shots.push_back({key, shot.name, stage.actors[shot.camera].id});
        }
        if (key > 0 && shot.camera != cameraOn(key - 1)) {
            cut.jumps.push_back(key);
        }
    }
    return cut;
}

} // namespace

BakedScene bakeScene(const Take& take) {
    const Stage& stage = take.stage;
    BakedScene scene{.rate = take.rate,
                     .keys = take.keys,
                     .aspect = stage.aspect,
                     .actors = hierarchyOf(take),
                     .environment = stage.environment};
    scene.sun.name = nameOfNoActor(stage, "sun");
    scene.sun.rest = {stage.ground.pointUnder(Vec3(0)) + unitY * 10.0, facing(stage.environment.toSun)};
    recordActors(take, scene.actors);

    bool hasCamera = false;
    for (BakedActor& actor : scene.actors) {
        const Performer& performer = actor.performer;
        if (!performer.crowd && lensOf(stage.actors[performer.index])) {
            actor.lens = bakeLens(take, [&](std::size_t /*key*/) { return performer.index; });
            hasCamera = true;
        }
        if (const Light* light = performer.crowd ? nullptr : lightOf(stage.actors[performer.index]);
            light && stage.environment.isLit) {
            actor.light = bakeLight(take, *light);
        }
    }
    if (hasCamera && !stage.shots.empty()) {
        scene.cut = bakeCut(take);
    }
    return scene;
}

} // namespace hitmark
