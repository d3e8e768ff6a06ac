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
    auto node = actor.nodes.begin();
    if (actor.travelsOnRootBone) {
        recordTransform(*node++, {}, key);
    }
    recordTransform(*node++, frame.world, key);
    for (std::size_t bone = 0; node != actor.nodes.end(); ++bone) {
        recordTransform(*node++, frame.posture.pose()[bone], key);
    }
    recordNumber(actor.opacity, frame.opacity, key);
    if (!frame.morphWeights.empty()) {
        actor.morphWeights.add(std::vector<float>(frame.morphWeights.begin(), frame.morphWeights.end()), key);
    }
}

using ActorIds = std::set<std::string_view>;

/// Its bone 0 is a new one at the origin, which carries the others and the vertices that had none. It has no clips.
ModelPtr withRootBone(const Model& model, const ActorIds& ids) {
    std::string name = "root";
    while (model.skeleton.find(name) != noBone || ids.contains(name)) {
        name += "_";
    }
    Model rooted{.meshes = model.meshes,
                 .materials = model.materials,
                 .morphNames = model.morphNames,
                 .bounds = model.bounds,
                 .restWeights = model.restWeights,
                 .nodes = model.nodes,
                 .isStickFigure = model.isStickFigure};
    rooted.skeleton.bones.push_back({.name = name});
    for (Bone bone : model.skeleton.bones) {
        bone.parent = bone.parent == noBone ? 0 : bone.parent + 1;
        rooted.skeleton.bones.push_back(std::move(bone));
    }
    for (Mesh& mesh : rooted.meshes) {
        for (Vertex& vertex : mesh.vertices) {
            if (vertex.skin.empty()) {
                vertex.skin = {.weights = {1}};
                continue;
            }
            for (std::uint16_t& bone : vertex.skin.bones) {
                ++bone;
            }
        }
    }
    return std::make_shared<const Model>(std::move(rooted));
}

/// Null unless it shines.
const Light* lightOfPerformer(const Stage& stage, const Performer& performer) {
    return performer.crowd || !stage.environment.isLit ? nullptr : lightOf(stage.actors[performer.index]);
}

bool isCamera(const Stage& stage, const Performer& performer) {
    return !performer.crowd && lensOf(stage.actors[performer.index]);
}

/// With no keys yet.
BakedActor hierarchyOf(const Take& take, const Performer& performer, const Transform& start, const ActorIds& ids) {
    BakedActor actor{performer};
    // A lens or a light is on the actor's own node, which must then move.
    actor.travelsOnRootBone = take.options.perActor && performer.model && !isCamera(take.stage, performer) &&
                              !lightOfPerformer(take.stage, performer);
    if (actor.travelsOnRootBone) {
        actor.performer.model = withRootBone(*performer.model, ids);
    }
    actor.nodes.reserve(actor.performer.skeleton().size() + 1);
    actor.nodes.push_back({.name = performer.id, .rest = actor.travelsOnRootBone ? Transform() : start});
    for (const Bone& bone : actor.performer.skeleton().bones) {
        // An actor must be the only node with its id for a name.
        std::string name = ids.contains(bone.name) ? performer.id + "." + bone.name : bone.name;
        const std::size_t parent = bone.parent == noBone ? 0 : bone.parent + 1;
        actor.nodes.push_back({std::move(name), parent, bone.rest});
    }
    return actor;
}

/// A channel takes its keys in order, so threads share out the actors. Between batches the user can cancel.
void recordActors(const Take& take, std::span<BakedActor> actors, const Progress& progress) {
    constexpr std::size_t keysInBatch = 32;
    constexpr std::size_t actorsInTask = 8;
    using Range = tbb::blocked_range<std::size_t>;
    for (std::size_t start = 0; start < take.keys; start += keysInBatch) {
        progress(static_cast<double>(start) / static_cast<double>(take.keys));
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
BakedLens bakeLens(const Take& take, const std::function<std::size_t(std::size_t key)>& cameraOn,
                   const std::function<void()>& poll) {
    BakedLens baked{.sensor = required(lensOf(take.stage.actors[cameraOn(0)])).sensor};
    bool hasFocus = false;
    for (std::size_t key = 0; key < take.keys; ++key) {
        const Lens& lens = required(lensOf(take.stage.actors[cameraOn(key)]));
        recordNumber(baked.fieldOfView, lens.fieldOfViewAt(take.timeOf(key), take.stage.aspect), key);
        hasFocus = hasFocus || !lens.fstop.empty();
    }
    for (std::size_t key = 0; hasFocus && key < take.keys; ++key) {
        poll();
        const ThinLens lens =
            cameraOf(take.stage, cameraOn(key), take.timeOf(key), {take.stage.aspect * 100, 100}).lens;
        recordNumber(baked.focus, focusOf(take.stage, cameraOn(key), take.timeOf(key)), key);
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

    BakedCut cut{{.name = nameOfNoActor(stage, "cut"), .rest = poseOn(0)},
                 bakeLens(take, cameraOn, [&] { take.report(take.keys); })};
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

/// Where the group of the cast that starts at `first` ends, if its keys are to take about `room` bytes.
std::size_t endOfGroup(const Take& take, std::size_t first, std::size_t room) {
    const std::size_t bytesOfNode = 2 * sizeof(BakedNode) + take.keys * 7 * sizeof(float);
    std::size_t end = first;
    for (std::size_t bytes = 0; end < take.cast.size() && bytes < room; ++end) {
        bytes += (take.cast[end].skeleton().size() + 1) * bytesOfNode;
    }
    return end;
}

} // namespace

BakedScene bakeScene(const Take& take, const std::function<void(const BakedActor&)>& consume) {
    const Stage& stage = take.stage;
    BakedScene scene{.rate = take.rate, .keys = take.keys, .aspect = stage.aspect, .environment = stage.environment};
    scene.sun.name = nameOfNoActor(stage, "sun");
    scene.sun.rest = {stage.ground.pointUnder(Vec3(0)) + unitY * 10.0, facing(stage.environment.toSun)};
    ActorIds ids;
    for (const Performer& performer : take.cast) {
        ids.insert(performer.id);
    }

    const std::size_t room = consume ? std::size_t{16} << 20 : std::numeric_limits<std::size_t>::max();
    scene.actors.reserve(take.cast.size());
    while (scene.actors.size() < take.cast.size()) {
        const std::size_t first = scene.actors.size();
        const std::size_t end = endOfGroup(take, first, room);
        Performance start = take.performanceAt(0);
        for (const Performer& performer : std::span(take.cast).subspan(first, end - first)) {
            scene.actors.push_back(hierarchyOf(take, performer, start.frameOf(performer).world, ids));
        }
        const std::span group = std::span(scene.actors).subspan(first);
        const auto report = [&](double done) {
            take.progress((static_cast<double>(first) + done * static_cast<double>(group.size())) /
                          static_cast<double>(take.cast.size()));
        };
        recordActors(take, group, report);
        for (BakedActor& actor : group) {
            report(1);
            if (isCamera(stage, actor.performer)) {
                actor.lens =
                    bakeLens(take, [&](std::size_t /*key*/) { return actor.performer.index; }, [&] { report(1); });
            }
            if (const Light* light = lightOfPerformer(stage, actor.performer)) {
                actor.light = bakeLight(take, *light);
            }
            if (consume) {
                consume(actor);
                actor.nodes = std::vector<BakedNode>();
                actor.morphWeights = {};
                actor.opacity = {};
            }
        }
    }
    const bool hasCamera = std::ranges::any_of(take.cast, [&](const Performer& each) { return isCamera(stage, each); });
    if (hasCamera && !stage.shots.empty() && !take.options.perActor) {
        scene.cut = bakeCut(take);
    }
    return scene;
}

} // namespace hitmark
