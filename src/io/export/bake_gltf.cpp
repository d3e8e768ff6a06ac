#include "base/contract.h"
#include "io/export/baked_scene.h"
#include "io/export/gltf_film.h"
#include "io/export/key_tolerance.h"
#include "io/export/writers.h"
#include "stage/features/camera/camera.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// Where one actor is among the nodes of the glTF.
struct GltfActor {
    std::vector<int> nodes; ///< Beside its baked nodes.
    int meshNode = 0;
};

GltfActor addActorNodes(GltfBuilder& builder, const BakedActor& actor) {
    const Performer& performer = actor.performer;
    const int root = builder.addNode(actor.nodes.front().name, actor.nodes.front().rest, -1);
    GltfActor added{{root}, root};
    if (!performer.model) {
        return added;
    }
    const Model& model = *performer.model;
    tinygltf::Model& gltf = builder.gltf();
    // Joint 0 stands for the actor, and holds the vertices that no bone moves. A root bone does both itself.
    const int firstBone = actor.travelsOnRootBone ? 0 : 1;
    const int mesh =
        model.meshes.empty() ? -1 : builder.meshFor(model, performer.modelName, performer.color, firstBone);
    if (!model.isSkinned()) {
        builder.node(root).mesh = mesh;
        return added;
    }
    tinygltf::Skin skin;
    skin.name = performer.id;
    if (firstBone > 0) {
        skin.joints = {builder.addNode(performer.id + ".root", {}, root)};
    }
    const int top = firstBone > 0 ? skin.joints.front() : root;
    for (const BakedNode& bone : std::span(actor.nodes).subspan(1)) {
        const std::size_t parent = required(bone.parent);
        skin.joints.push_back(builder.addNode(bone.name, bone.rest, parent == 0 ? top : added.nodes[parent]));
        added.nodes.push_back(skin.joints.back());
    }
    if (mesh >= 0) {
        skin.skeleton = skin.joints.front();
        skin.inverseBindMatrices = builder.inverseBindsFor(model, firstBone);
        added.meshNode = builder.addNode(performer.id + ".mesh", {}, root);
        builder.node(added.meshNode).mesh = mesh;
        builder.node(added.meshNode).skin = static_cast<int>(gltf.skins.size());
        gltf.skins.push_back(std::move(skin));
    }
    return added;
}

void addNodeChannels(GltfAnimation& animation, int target, const BakedNode& node,
                     const ActorTolerance::OfNode& tolerance) {
    const auto& [position, rotation, scale] = node.rest;
    // A quaternion and its negative are one rotation, so the rest pose is compared on the side of the first key.
    const std::vector<float>& turns = node.rotation.values();
    const Quat firstKey(turns[3], turns[0], turns[1], turns[2]);
    const Quat rest = glm::dot(rotation, firstKey) < 0 ? -rotation : rotation;
    animation.add({target, "translation"}, node.translation, {position.x, position.y, position.z},
                  tolerance.translation);
    animation.add({target, "rotation"}, node.rotation, {rest.x, rest.y, rest.z, rest.w}, tolerance.rotation);
    animation.add({target, "scale"}, node.scale, {scale.x, scale.y, scale.z}, tolerance.scale);
}

/// glTF has no opacity for a node, so an actor that is ever faded gets a mesh and materials of its own.
void addFade(GltfBuilder& builder, GltfAnimation& animation, int meshNode, const BakedChannel& opacity) {
    tinygltf::Model& gltf = builder.gltf();
    int& mesh = builder.node(meshNode).mesh;
    if (mesh < 0 || opacity.values() == std::vector{1.0F}) {
        return;
    }
    tinygltf::Mesh own = gltf.meshes[static_cast<std::size_t>(mesh)];
    for (tinygltf::Primitive& primitive : own.primitives) {
        tinygltf::Material material = gltf.materials[static_cast<std::size_t>(primitive.material)];
        std::vector<double>& color = material.pbrMetallicRoughness.baseColorFactor;
        BakedChannel colors;
        for (std::size_t key = 0; key < opacity.size(); ++key) {
            colors.add(glm::vec4(color[0], color[1], color[2], color[3] * opacity.values()[key]), key);
        }
        color[3] *= opacity.values().front();
        material.alphaMode = "BLEND";
        material.alphaCutoff = tinygltf::Material().alphaCutoff;
        primitive.material = static_cast<int>(gltf.materials.size());
        // Importers rename materials, so the Blender script finds it by this.
        material.extras = tinygltf::Value(tinygltf::Value::Object{{"fade", tinygltf::Value(primitive.material)}});
        animation.add(
            {.property = fmt::format("/materials/{}/pbrMetallicRoughness/baseColorFactor", primitive.material)}, colors,
            color);
        gltf.materials.push_back(std::move(material));
    }
    mesh = static_cast<int>(gltf.meshes.size());
    gltf.meshes.push_back(std::move(own));
}

void addActorChannels(GltfAnimation& animation, const GltfActor& target, const BakedActor& actor,
                      const ActorTolerance& tolerance) {
    for (std::size_t i = 0; i < actor.nodes.size(); ++i) {
        addNodeChannels(animation, target.nodes[i], actor.nodes[i], tolerance.nodes[i]);
    }
    animation.add({target.meshNode, "weights"}, actor.morphWeights,
                  actor.performer.model ? actor.performer.model->weightsOfShape(0) : std::vector<double>(),
                  tolerance.morphWeights);
}

/// Takes each actor's keys into the file's buffer as they are baked, so that they are never in memory twice.
void buildGltf(GltfBuilder& builder, const Take& take) {
    GltfAnimation animation(builder, take.rate, take.keys);
    ToleranceBudget budget(take.options.tolerance);
    std::vector<int> roots;
    BakedChannel firstTranslation;
    const BakedScene scene = bakeScene(take, [&](const BakedActor& actor) {
        const GltfActor target = addActorNodes(builder, actor);
        addActorChannels(animation, target, actor, budget.shareOut(actor));
        addFade(builder, animation, target.meshNode, actor.opacity);
        if (roots.empty()) {
            firstTranslation = actor.nodes.front().translation;
        }
        roots.push_back(target.nodes.front());
    });
    addFilm(builder, animation, scene, roots, take.options.tolerance);
    // Even a still scene has its one animation, of the right length.
    if (animation.empty() && !roots.empty()) {
        animation.add({roots.front(), "translation"}, firstTranslation, {});
    }
    animation.finish();
}

void noteWhatGltfLacks(Take& take) {
    if (!take.stage.sounds.empty()) {
        take.notes.emplace_back("glTF has no sound; a video, an edit list or an .otio file carries it");
    }
    const Environment usual = Environment::of();
    const Environment& own = take.stage.environment;
    if (own.toon || own.rooms || own.sky != usual.sky || own.ground != usual.ground || own.ambient != usual.ambient) {
        take.notes.emplace_back(
            "glTF has no sky, ground, ambient light or toon look; of the environment it carries only the sun");
    }
    if (std::ranges::any_of(take.stage.actors,
                            [](const StageActor& actor) { return lensOf(actor) && !lensOf(actor)->fstop.empty(); })) {
        take.notes.emplace_back("glTF has no focus or f-stop; they are in each camera's extras, which "
                                "open_in_blender.py reads");
    }
}

/// A position and a rotation for the actor, and a rotation for each bone.
double gltfBytesPerKey(const Performer& performer, const BakeOptions& /*options*/) {
    return 28 + 16 * static_cast<double>(performer.skeleton().size());
}

void writeGltfFile(Take& take, const ExportFiles& files) {
    GltfBuilder builder;
    buildGltf(builder, take);
    noteWhatGltfLacks(take);
    take.report(take.keys);
    Draft draft = files.draft(take.file);
    builder.write(draft, extensionOf(take.file) == ".glb");
    draft.commit();
}

} // namespace

const BakeWriter writers::gltf{.write = writeGltfFile, .bytesPerKey = gltfBytesPerKey};

} // namespace hitmark
