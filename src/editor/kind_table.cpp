#include "editor/kind_table.h"

#include "edit/action_edits.h"
#include "edit/surface_edits.h"
#include "editor/qt_text.h"
#include "scene/takes.h"
#include "stage/features/action/schema.h"
#include "stage/features/actor/schema.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/attach/schema.h"
#include "stage/features/audio/schema.h"
#include "stage/features/camera/schema.h"
#include "stage/features/collider/schema.h"
#include "stage/features/crowd/schema.h"
#include "stage/features/cue/schema.h"
#include "stage/features/dismiss/schema.h"
#include "stage/features/environment/schema.h"
#include "stage/features/force/schema.h"
#include "stage/features/frame/schema.h"
#include "stage/features/gait/schema.h"
#include "stage/features/keys/schema.h"
#include "stage/features/light/schema.h"
#include "stage/features/look/schema.h"
#include "stage/features/model/schema.h"
#include "stage/features/move/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/place/place.h"
#include "stage/features/play/schema.h"
#include "stage/features/pose/schema.h"
#include "stage/features/projectile/flight.h"
#include "stage/features/projectile/schema.h"
#include "stage/features/ragdoll/schema.h"
#include "stage/features/reach/schema.h"
#include "stage/features/say/schema.h"
#include "stage/features/set/set.h"
#include "stage/features/shot/schema.h"
#include "stage/features/surface/schema.h"
#include "stage/features/tentacle/schema.h"

#include <map>

namespace hitmark {

namespace {

const char* iconOfProp(const Stage& stage, Uid element) {
    const StageActor* actor = stage.actor(element);
    if (!actor || (actor->asset && actor->asset->model->isSkinned())) {
        return nullptr;
    }
    if (!actor->asset) {
        const auto isChild = [index = stage.indexOf(element)](const StageActor& other) {
            return parentOf(other) == index;
        };
        return std::ranges::any_of(stage.actors, isChild) ? "group" : "handle";
    }
    if (furnishingOf(actor->asset.get())) {
        return "furniture";
    }
    return actor->asset->id == "sphere" ? "sphere" : "box";
}

/// The usual one is a person's.
const char* menuOfActor(const Stage& stage, Uid element) {
    const StageActor* actor = stage.actor(element);
    if (!actor) {
        return "hide lock | duplicate delete";
    }
    if (canAct(*actor)) {
        return nullptr;
    }
    if (!actor->asset) {
        return "toolMove toolRotate ungroup | toolPath setKey attach | group setParent clearParent hide lock | "
               "duplicate delete";
    }
    if (actor->asset->model->isSkinned()) {
        return "toolPath add:play pose setKey | look reach pickUp putDown attach | "
               "[Frame a Shot: frameWide frameFull frameMedium frameClose] [Clips: addGait addClip clipFromFile "
               "boneMap] "
               "[Physics: ragdoll goLimp addCollider fitBones] [Tentacles: addTentacle addRing] | "
               "group clearParent hide lock | duplicate delete";
    }
    if (isOfSet(*actor) && !actor->path) {
        return "toolMove toolRotate editSurface | toolPath setKey | [Frame a Shot: frameWide frameFull] | "
               "group setParent clearParent hide lock | duplicate delete";
    }
    return "toolMove toolRotate editSurface | toolPath setKey attach look | "
           "[Frame a Shot: frameWide frameFull frameMedium frameClose] [Physics: addCollider ragdoll goLimp] | "
           "group setParent clearParent hide lock | duplicate delete";
}

bool hasClipsToPlay(const StageActor& actor) {
    return actor.asset && !actor.asset->clipNames().empty();
}

bool isSolidProp(const StageActor& actor) {
    return actor.kind == kinds::actor && actor.asset && !actor.asset->model->isSkinned();
}

bool mayBeSatOn(const StageActor& actor) {
    const Furnishing* furnishing = furnishingOf(actor.asset.get());
    return isSolidProp(actor) && !(furnishing && furnishing->isHandProp);
}

KindStyle styleOfAction(Kind kind, const char* icon, const char* addedBy) {
    return {.kind = kind,
            .icon = icon,
            .row = "Actions",
            .color = 0xb5533f,
            .glyph = Glyph::Block,
            .takesTies = true,
            .addedBy = addedBy,
            .menu = kind == kinds::stand
                        ? "stepEarlier stepLater | loopSelection untie | delete"
                        : "stepEarlier stepLater standUp | loopSelection arriveTogether untie | duplicate delete",
            .buttons = "stepEarlier stepLater",
            .hint =
                kind == kinds::stand
                    ? "Right-click a thing for what comes next"
                    : "Right-click a thing for what comes next  ·  Drag its spot round the target, or on to another"};
}

bool showsASurface(const Scene& scene, const Element& actor) {
    return surfaceAround(scene, actor.uid) != nullptr;
}

bool comesFromAFile(const Scene& /*scene*/, const Element& clip) {
    return clip.has(prop::file);
}

} // namespace

std::span<const KindStyle> kindTable() {
    static const std::vector<KindStyle> table{
        {.kind = kinds::scene,
         .icon = "scene",
         .addedBy = "new",
         .menu = "addCharacter addLine addCamera addCue | toolWall showSet import | paste | insertTime removeTime | "
                 "frameAll"},
        {.kind = kinds::model,
         .icon = "box",
         .addedBy = "import",
         .menu = "placeModel addClip clipFromFile boneMap | delete",
         .buttons = "placeModel addClip"},
        {.kind = kinds::clip,
         .icon = "clip",
         .addedBy = "addClip",
         .menu = "boneMap | delete",
         .buttons = "boneMap",
         .hasButtons = comesFromAFile},
        {.kind = kinds::clips,
         .icon = "clip",
         .addedBy = "clipFromFile",
         .menu = "boneMap | delete",
         .buttons = "boneMap"},
        {.kind = kinds::map, .icon = "bone", .addedBy = "boneMap"},
        {.kind = kinds::pose, .icon = "pose", .addedBy = "savePose", .menu = "delete"},
        {.kind = kinds::bend, .icon = "bone", .addedBy = "savePose", .menu = "delete"},
        {.kind = kinds::actor,
         .icon = "character",
         .ownIcon = iconOfProp,
         .addedBy = "addCharacter",
         .menu =
             "toolPath addLine look "
             "[Do: sit lie | openDoor closeDoor | pickUp putDown give | greet hug | punch kick shove | reach attach] "
             "[Frame a Shot: frameWide frameFull frameMedium frameClose frameOver frameTwo frameTrack] | "
             "add:play pose setKey [Clips: addGait clipFromFile boneMap] [Physics: ragdoll goLimp addCollider] | "
             "group clearParent hide lock | duplicate delete",
         .ownMenu = menuOfActor,
         .buttons = "editSurface",
         .hasButtons = showsASurface},
        {.kind = kinds::wall,
         .icon = "wall",
         .group = "Set",
         .addedBy = "toolWall",
         .menu = "addDoor addWindow | toolMove toolRotate | group clearParent hide lock | duplicate delete",
         .buttons = "addDoor addWindow",
         .hint = "Drag a ring to move a corner  ·  Drag a square to move a side, or to raise it",
         .hintNeedsSelectTool = true},
        {.kind = kinds::door,
         .icon = "door",
         .group = "Set",
         .addedBy = "addDoor",
         .menu = "setKey | hide lock | duplicate delete",
         .hint = "Drag it along its wall  ·  Drag a square to size it  ·  S keys its angle",
         .hintNeedsSelectTool = true},
        {.kind = kinds::window,
         .icon = "window",
         .group = "Set",
         .addedBy = "addWindow",
         .menu = "hide lock | duplicate delete",
         .hint = "Drag it along its wall  ·  Drag a square to size it",
         .hintNeedsSelectTool = true},
        {.kind = kinds::floor,
         .icon = "floor",
         .group = "Set",
         .addedBy = "toolFloor",
         .menu = "addCharacter addCamera showSet paste | group clearParent hide lock | duplicate delete",
         .hint = "Drag a ring to move a corner  ·  Drag a square to move a side, or to raise it",
         .hintNeedsSelectTool = true},
        {.kind = kinds::stairs,
         .icon = "stairs",
         .group = "Set",
         .addedBy = "addStairs",
         .menu = "addLanding | toolMove toolRotate | group clearParent hide lock | duplicate delete",
         .buttons = "addLanding",
         .hint = "Drag the top square for more steps, and the side one for width  ·  E turns them",
         .hintNeedsSelectTool = true},
        {.kind = kinds::path, .icon = "path", .addedBy = "toolPath", .menu = "toolPath | delete"},
        {.kind = kinds::mark,
         .icon = "mark",
         .row = "Marks",
         .color = 0x4dd9ad,
         .glyph = Glyph::Dot,
         .takesTies = true,
         .addedBy = "toolPath",
         .menu = "speedStand speedWalk speedJog speedRun | arriveTogether rideOn untie freeDirection | delete",
         .buttons = "speedStand speedWalk speedJog speedRun",
         .hint = "Drag the arrow for speed and the ring for direction  ·  {paces}  ·  T arrives together",
         .hintNeedsSelectTool = true},
        styleOfAction(kinds::sit, "sit", "sit"),
        styleOfAction(kinds::lie, "lie", "lie"),
        styleOfAction(kinds::stand, "character", "standUp"),
        styleOfAction(kinds::open, "door", "openDoor"),
        styleOfAction(kinds::close, "door", "closeDoor"),
        styleOfAction(kinds::take, "take", "pickUp"),
        styleOfAction(kinds::put, "put", "putDown"),
        styleOfAction(kinds::give, "give", "give"),
        styleOfAction(kinds::greet, "greet", "greet"),
        styleOfAction(kinds::strike, "strike", "punch"),
        {.kind = kinds::seat,
         .icon = "sit",
         .suits = mayBeSatOn,
         .menu = "delete",
         .hint = "Drag the ring to where the hips go  ·  Shift-drag lifts"},
        {.kind = kinds::grip,
         .icon = "take",
         .suits = isSolidProp,
         .menu = "delete",
         .hint = "Drag the ring to where the hand closes  ·  Shift-drag lifts"},
        {.kind = kinds::key,
         .icon = "key",
         .isInOutliner = false,
         .addedBy = "setKey",
         .menu = "easeLinear easeSmooth easeStep easeBezier | copy paste duplicate untie | delete"},
        {.kind = kinds::play,
         .icon = "clip",
         .row = "Clips",
         .color = 0x3f6fb5,
         .glyph = Glyph::Strip,
         .suits = hasClipsToPlay},
        {.kind = kinds::gait, .icon = "gait", .addedBy = "addGait"},
        {.kind = kinds::look, .icon = "look", .color = 0x2f848c, .addedBy = "look"},
        {.kind = kinds::reach, .icon = "reach", .color = 0xa8643c, .addedBy = "reach"},
        {.kind = kinds::attach, .icon = "link", .color = 0x7d5fb0, .addedBy = "attach"},
        {.kind = kinds::cue,
         .icon = "cue",
         .row = "Cues",
         .color = 0xf0d060,
         .glyph = Glyph::Flag,
         .takesTies = true,
         .addedBy = "addCue"},
        {.kind = kinds::say,
         .icon = "say",
         .group = "Dialogue",
         .row = "Lines",
         .color = 0x8a6a2f,
         .glyph = Glyph::Waveform,
         .takesTies = true,
         .addedBy = "addLine",
         .menu = "addLine loopSelection | lineEarlier lineLater followLine untie | "
                 "chooseVoice chooseRecording dropRecording | copy paste duplicate | delete",
         .buttons = "chooseVoice chooseRecording"},
        {.kind = kinds::tentacle,
         .icon = "tentacle",
         .addedBy = "addTentacle",
         .menu = "addGuide loopWave tieToStride | delete",
         .buttons = "addGuide loopWave tieToStride"},
        {.kind = kinds::force, .icon = "force", .color = 0xf0524f, .addedBy = "toolPush"},
        {.kind = kinds::joint, .icon = "bone", .addedBy = "addJoint"},
        {.kind = kinds::collider,
         .icon = "collider",
         .addedBy = "addCollider",
         .hint = "Drag a square to move that side  ·  Drag the ring to move it all"},
        {.kind = kinds::ragdoll, .icon = "ragdoll", .color = 0xf0524f, .addedBy = "ragdoll"},
        {.kind = kinds::camera,
         .icon = "camera",
         .addedBy = "addCamera",
         .menu = "lookThrough cutTo | [Move: pushIn pullOut | orbitLeft orbitRight | craneUp craneDown] rackFocus "
                 "[Sensor: sensor0 sensor1 sensor2 sensor3 sensor4 sensor5] | look toolPath setKey attach | "
                 "hide lock | duplicate delete",
         .buttons = "lookThrough cutTo",
         .hint = "0 looks through it  ·  Shift+C cuts to it at the playhead  ·  P draws its path"},
        {.kind = kinds::frame, .icon = "frame", .addedBy = "frameMedium", .menu = "delete"},
        {.kind = kinds::cameraMove, .icon = "dolly", .row = "Moves", .color = 0x4f7f6a, .addedBy = "pushIn"},
        {.kind = kinds::light,
         .icon = "light",
         .addedBy = "addPointLight",
         .menu = "toolMove look environment | setKey attach | group setParent clearParent hide lock | duplicate delete",
         .hint = "Its light is seen through a camera (Shift+N or 0)  ·  The working view stays in daylight"},
        {.kind = kinds::shot,
         .icon = "shot",
         .row = "Shots",
         .color = 0x555c6e,
         .glyph = Glyph::Cut,
         .addedBy = "cutTo",
         .menu = "selectCamera loopSelection | cutTo untie | showShots | delete"},
        {.kind = kinds::audio, .icon = "sound", .color = 0x2c5e4a, .glyph = Glyph::Waveform, .addedBy = "addSound"},
        {.kind = kinds::crowd,
         .icon = "crowd",
         .addedBy = "addCrowd",
         .menu = "toolPath makeEnemies addVolley | removeAgent promoteAgent | hide lock | duplicate delete",
         .buttons = "makeEnemies",
         .hint = "P draws its path  ·  Right-click an agent to remove it or make it an actor"},
        {.kind = kinds::projectile,
         .icon = "projectile",
         .row = "Flight",
         .color = 0xf2a06a,
         .addedBy = "addBoulder",
         .menu = "aimAt loopSelection untie | hide lock | duplicate delete",
         .buttons = "aimAt",
         .hint = "Drag a ring to move that end  ·  Drag the square to raise the arc  ·  Shift-drag lifts"},
        {.kind = kinds::environment,
         .icon = "sun",
         .group = "Environment",
         .addedBy = "environment",
         .menu = "addPointLight addSpotLight | delete",
         .hint = "The preset is seen through a camera (Shift+N or 0)  ·  The working view stays in daylight"},
        {.kind = kinds::curve, .icon = "ease-bezier", .addedBy = "addRevolve"},
        {.kind = kinds::surface,
         .icon = "surface",
         .addedBy = "addRevolve",
         .menu = "placeModel exportObj saveLibrary | delete",
         .buttons = "placeModel exportObj"},
        {.kind = kinds::include, .icon = "open", .addedBy = "include"},
        {.kind = kinds::dismissal, .icon = "warning", .addedBy = "showProblems", .menu = "delete"},
        {.kind = kinds::takes, .icon = "takes", .isInOutliner = false, .addedBy = "newTake"},
        {.kind = kinds::keptTake, .icon = "takes", .isInOutliner = false, .addedBy = "newTake"},
        {.kind = kinds::currentTake, .icon = "takes", .isInOutliner = false, .addedBy = "newTake"},
    };
    return table;
}

std::size_t rankOf(Kind kind) {
    return static_cast<std::size_t>(std::ranges::find(kindTable(), kind, &KindStyle::kind) - kindTable().begin());
}

const KindStyle& styleOf(Kind kind) {
    if (const std::size_t rank = rankOf(kind); rank < kindTable().size()) {
        return kindTable()[rank];
    }
    static thread_local std::map<Kind, KindStyle> unlisted;
    return unlisted.try_emplace(kind, KindStyle{.kind = kind}).first->second;
}

QString KindStyle::groupTitle() const {
    return *group != '\0' ? QString(group) : toQt(kind->label) + "s";
}

QString KindStyle::rowTitle() const {
    return *row != '\0' ? QString(row) : toQt(kind->label);
}

} // namespace hitmark
