#include "base/contract.h"
#include "io/export/fbx/fbx_binding.h"
#include "io/export/fbx/fbx_film.h"
#include "io/export/fbx/fbx_geometry.h"
#include "io/export/fbx/fbx_surfaces.h"
#include "io/export/writers.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// Writes each actor as it is baked.
class FbxBake {
public:
    FbxBake(Draft& draft, Take& take)
        : m_take(take), m_document(draft, take), m_curves(m_document), m_surfaces(m_document, m_curves, take),
          m_film(m_document, m_curves, take.stage) {
        for (const Performer& performer : take.cast) {
            m_ids.insert(performer.id);
        }
    }

    void write() {
        const BakedScene scene = bakeScene(m_take, [&](const BakedActor& actor) { addActor(actor); });
        if (scene.cut) {
            m_film.addCut(*scene.cut);
        }
        if (!m_take.options.perActor) {
            m_film.addSun(scene);
        }
        m_document.finishObjects();
        if (std::ranges::any_of(scene.actors,
                                [](const BakedActor& actor) { return actor.lens && actor.lens->fstop.size() > 0; })) {
            note("FBX has no f-stop; it is each camera's user property 'fStop', which open_in_blender.py reads");
        }
    }

private:
    void addActor(const BakedActor& actor) {
        const BakedNode& own = actor.nodes.front();
        const Model* model = actor.performer.model.get();
        if (!model && (actor.lens || actor.light)) {
            addLensOrLight({own.name}, own, actor);
            return;
        }
        const bool isRigid = model && !model->isSkinned() && !model->meshes.empty();
        const FbxId node = isRigid ? addMeshNode(actor, own).node : addMarked({own.name}, own);
        if (model && model->isSkinned()) {
            addSkeleton(actor, node);
        }
        if (actor.lens || actor.light) {
            addLensOrLight({.name = nameOfPart(actor, actor.lens ? "lens" : "bulb"), .parent = node},
                           {.rest = {actor.light ? actor.light->bulb : Vec3(0)}}, actor);
        }
    }

    void addLensOrLight(const FbxModel& node, const BakedNode& motion, const BakedActor& actor) {
        if (actor.lens) {
            m_film.addCamera(node, motion, *actor.lens);
        } else {
            m_film.addLight(node, motion, required(actor.light));
        }
    }

    FbxId addMarked(const FbxModel& node, const BakedNode& motion) {
        const FbxId id = addFbxNode(m_document, m_curves, node, motion);
        addFbxMarker(m_document, id, node.type);
        return id;
    }

    void addSkeleton(const BakedActor& actor, FbxId actorNode) {
        const Model& model = *actor.performer.model;
        const FbxBinding binding = FbxBinding::of(actor);
        // An engine's skeleton has one root, and every vertex needs a bone.
        std::vector<FbxGeometry::Joint> joints(1);
        if (std::ranges::count(model.skeleton.bones, noBone, &Bone::parent) > 1 ||
            (!model.meshes.empty() && geometryOf(model).hasLooseVertices())) {
            joints.front().node = addMarked({nameOfPart(actor, "root"), "LimbNode", actorNode}, {});
        }
        for (BoneIndex bone = 0; bone < model.skeleton.size(); ++bone) {
            const BakedNode& baked = actor.nodes[bone + 1];
            const std::size_t above = required(baked.parent);
            const FbxModel node{.name = baked.name,
                                .type = "LimbNode",
                                .parent = joints[above].node == 0 ? actorNode : joints[above].node,
                                .parentScale = above == 0 ? 1 : binding.scales[above - 1].x,
                                .ownScale = binding.scales[bone]};
            joints.push_back({addMarked(node, baked), binding.matrices[bone]});
        }
        if (model.meshes.empty()) {
            return;
        }
        // Below the actor, Maya would move it twice: once by its parent, and once by its bones.
        const MeshNode mesh = addMeshNode(actor, {.name = nameOfPart(actor, "mesh")});
        geometryOf(model).addSkin(m_document, mesh.geometry, joints);
        joints.push_back({actorNode});
        joints.push_back({mesh.node});
        std::erase_if(joints, [](const FbxGeometry::Joint& joint) { return joint.node == 0; });
        addBindPose(actor.performer.id, joints);
        if (binding.hasUnevenScale) {
            note(fmt::format("the model '{}' is bound to bones of uneven scale, which Blender cannot take from an FBX",
                             actor.performer.modelName));
        }
    }

    void addBindPose(std::string_view name, const std::vector<FbxGeometry::Joint>& joints) {
        m_document.openObject({"Pose", "Pose"}, name, "BindPose");
        m_document.leaf("Type", "BindPose");
        m_document.leaf("Version", 100);
        m_document.leaf("NbPoseNodes", static_cast<int>(joints.size()));
        for (const auto& [node, bind] : joints) {
            m_document.open("PoseNode");
            m_document.leaf("Node", node);
            m_document.leaf("Matrix", fbxArrayOf(bind));
            m_document.close();
        }
        m_document.close();
    }

    struct MeshNode {
        FbxId node = 0;
        FbxId geometry = 0;
    };

    MeshNode addMeshNode(const BakedActor& actor, const BakedNode& motion) {
        const Model& model = *actor.performer.model;
        const FbxGeometry& packed = geometryOf(model);
        const FbxId node = addHideable({motion.name, "Mesh"}, motion, actor.opacity);
        std::vector<FbxId> materials;
        for (const std::size_t material : packed.materials()) {
            materials.push_back(m_surfaces.materialFor(actor, material));
            m_document.connect(materials.back(), node);
        }
        // FBX would let nodes with different materials share a geometry, but Blender then gives them all the first's.
        FbxId own = 0;
        FbxId& geometry = model.isSkinned() || !model.morphNames.empty() ? own : m_rigidGeometry[materials];
        if (geometry == 0) {
            geometry = packed.addMesh(m_document, actor.performer.modelName);
            packed.addShapes(m_document, m_curves, geometry, actor.morphWeights);
        }
        m_document.connect(geometry, node);
        return {node, geometry};
    }

    /// Few programs play a material's curves, so what has faded right out is hidden too.
    FbxId addHideable(FbxModel node, const BakedNode& motion, const BakedChannel& opacity) {
        FbxAnimCurve isShown;
        std::vector<std::size_t> changes;
        for (const float value : opacity.values()) {
            const float shown = value > 0 ? 1 : 0;
            if (!isShown.empty() && shown != isShown.back()) {
                changes.push_back(isShown.size());
            }
            isShown.push_back(shown);
        }
        if (std::ranges::count(isShown, 0.0F) == 0) {
            return addFbxNode(m_document, m_curves, node, motion);
        }
        // Blender takes this value and not the curve, so it must be the one that shows.
        node.writeMoreProperties = [&] { m_document.property("Visibility", "Visibility", "", "A+", 1.0); };
        const FbxId id = addFbxNode(m_document, m_curves, node, motion);
        m_curves.add(id, "Visibility", isShown, changes);
        return id;
    }

    const FbxGeometry& geometryOf(const Model& model) { return m_packed.try_emplace(&model, model).first->second; }

    std::string nameOfPart(const BakedActor& actor, std::string_view part) const {
        std::string name = fmt::format("{}_{}", actor.performer.id, part);
        while (m_ids.contains(name) || actor.performer.skeleton().find(name) != noBone) {
            name += "_";
        }
        return name;
    }

    void note(std::string words) {
        if (std::ranges::count(m_take.notes, words) == 0) {
            m_take.notes.push_back(std::move(words));
        }
    }

    Take& m_take;
    FbxDocument m_document;
    FbxCurves m_curves;
    FbxSurfaces m_surfaces;
    FbxFilm m_film;
    std::set<std::string_view> m_ids;
    std::map<const Model*, FbxGeometry> m_packed;
    std::map<std::vector<FbxId>, FbxId> m_rigidGeometry; ///< By its materials, which are those of one model.
};

void noteWhatFbxLacks(Take& take) {
    if (take.options.tolerance > 0) {
        take.notes.emplace_back("an FBX keeps every key, whatever the tolerance");
    }
    if (take.options.perActor) {
        return;
    }
    if (!take.stage.sounds.empty()) {
        take.notes.emplace_back("FBX has no sound; a video, an edit list or an .otio file carries it");
    }
    const Environment usual = Environment::of();
    const Environment& own = take.stage.environment;
    if (own.toon || own.rooms || own.sky != usual.sky || own.ground != usual.ground) {
        take.notes.emplace_back("FBX has no sky, ground, toon look, or rooms' floors and ceilings; of the environment "
                                "it carries the sun and the ambient light");
    }
}

/// A position and a rotation for the actor, and a rotation for each bone. Every curve has its own times.
double fbxBytesPerKey(const Performer& performer, const BakeOptions& /*options*/) {
    return 27 * (2 + static_cast<double>(performer.skeleton().size()));
}

void writeFbxFile(Take& take, const ExportFiles& files) {
    Draft draft = files.draft(take.file);
    FbxBake(draft, take).write();
    noteWhatFbxLacks(take);
    take.report(take.keys);
    draft.commit();
}

} // namespace

const BakeWriter writers::fbx{.write = writeFbxFile, .bytesPerKey = fbxBytesPerKey};

} // namespace hitmark
