/// A take as a hierarchy of nodes with a key on every frame, in the terms that glTF, FBX and USD share.
#pragma once

#include "io/export/take.h"
#include "motion/baked_channel.h"
#include "stage/features/light/light.h"

namespace hitmark {

/// Its transforms are in its parent's frame, or with no parent in the world.
struct BakedNode {
    std::string name;
    std::optional<std::size_t> parent; ///< An earlier node of the same actor.
    Transform rest;                    ///< A bone's rest pose; for a root, where it is on the first key.
    BakedChannel translation;
    BakedChannel rotation;
    BakedChannel scale;
};

struct BakedLens {
    BakedChannel fieldOfView; ///< From top to bottom, in radians.
    double sensor = 0;        ///< Its width, in millimetres.
    /// These two are empty if all is sharp throughout. An f-stop of 0 is sharp.
    BakedChannel focus; ///< In metres.
    BakedChannel fstop;
};

/// It shines from its actor's node, and a spot down that node's -Z.
struct BakedLight {
    Beam first;   ///< As it is on the first key.
    Vec3 bulb{0}; ///< In the node's frame.
    /// Where it is brightest; for a lamp, the mean over all directions.
    BakedChannel candelas;
    /// Of a spot, in radians from its axis.
    BakedChannel innerAngle;
    BakedChannel outerAngle;
};

/// Another animated property is one more channel here, and one line in baked_scene.cpp's `recordKey`.
struct BakedActor {
    /// Its model has the meshes, materials, morph targets and inverse bind matrices. Actors share models.
    Performer performer;
    /// The actor's own, which is a root, and then one for each bone: bone i is node i + 1.
    std::vector<BakedNode> nodes;
    BakedChannel morphWeights;     ///< Empty if the model has no morph targets.
    BakedChannel opacity;          ///< It multiplies that of each material.
    std::optional<BakedLens> lens; ///< Of a camera.
    std::optional<BakedLight> light;
    /// In a file for each actor. Its model is then a copy with a new bone 0, and its own node stays at the origin.
    bool travelsOnRootBone = false;
};

/// One camera that follows the shots, for programs that have no cuts of their own.
struct BakedCut {
    struct ShotStart {
        std::size_t key = 0;
        std::string name;
        std::string camera; ///< An actor's id.
    };

    BakedNode node;
    BakedLens lens;
    std::vector<std::size_t>
        jumps;                    ///< The keys, in order, on which the camera changes; none blends with the one before.
    std::vector<ShotStart> shots; ///< The first is on key 0.
};

struct BakedScene {
    double rate = 24; ///< Keys a second.
    std::size_t keys = 1;
    double aspect = 1;
    std::vector<BakedActor> actors; ///< Beside the cast.
    std::optional<BakedCut> cut;    ///< If there are shots and a camera, and the file is not one actor's.
    Environment environment;
    BakedNode sun; ///< It shines along its own -Z, and has no keys.
};

/// Poses the cast on every key, on all cores. Throws whatever the take's `progress` throws.
/// With `consume`, it bakes a few actors at a time and hands each over in turn, so that the keys are never all in
/// memory. The scene's actors are then left with only their performers, lenses and lights.
BakedScene bakeScene(const Take& take, const std::function<void(const BakedActor&)>& consume = {});

} // namespace hitmark
