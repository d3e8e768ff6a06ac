#include "scene/schema.h"

#include "base/text.h"

namespace hitmark {

const PropertyInfo* ElementInfo::property(std::string_view name) const {
    const auto found =
        std::ranges::find_if(properties, [&](const PropertyInfo* p) { return equalsIgnoringCase(p->name, name); });
    return found == properties.end() ? nullptr : *found;
}

Kind ElementInfo::childKind(std::string_view childTag) const {
    const auto found =
        std::ranges::find_if(children, [&](Kind child) { return equalsIgnoringCase(infoOf(child).tag, childTag); });
    return found == children.end() ? Kind::Unknown : *found;
}

std::span<const ElementInfo> elementInfos() {
    using namespace prop;
    static const std::vector actorParts{Kind::Path,  Kind::Key,   Kind::Play,     Kind::Gait,
                                        Kind::Look,  Kind::Reach, Kind::Attach,   Kind::Tentacle,
                                        Kind::Force, Kind::Joint, Kind::Collider, Kind::Ragdoll};
    // In the order of `Kind`.
    static const std::vector<ElementInfo> infos{
        {Kind::Scene,
         "scene",
         "Scene",
         {&version, &fps, &duration, &aspect},
         {Kind::Model, Kind::Actor, Kind::Camera, Kind::Shot, Kind::Audio, Kind::Crowd, Kind::Projectile,
          Kind::Environment, Kind::Cue, Kind::Curve, Kind::Surface, Kind::Include}},
        {Kind::Model, "model", "Model", {&id, &file, &modelScale, &up, &forward, &texture, &textures}, {Kind::Clip}},
        {Kind::Clip, "clip", "Clip", {&id, &file, &source, &from, &to}, {Kind::Map}},
        {Kind::Map, "map", "Bone pair", {&mappedBone, &mappedSource}, {}},
        {Kind::Actor,
         "actor",
         "Actor",
         {&id, &name, &model, &position, &rotation, &euler, &scale, &shape, &color, &mute, &solo, &lock},
         actorParts},
        {Kind::Path, "path", "Path", {&solver, &cruise, &accel, &face, &closed}, {Kind::Mark}},
        {Kind::Mark, "AP", "Mark", {&markId, &p0, &speed, &v0, &arrival, &hold, &heading, &a0}, {}},
        {Kind::Key,
         "key",
         "Key",
         {&prop::time, &bone,       &ease,        &position,    &rotation, &euler,   &scale,   &shape, &morph,
          &weight,     &frequency,  &phase,       &phaseOffset, &base,     &tip,     &mix,     &lens,  &numberIn,
          &numberOut,  &positionIn, &positionOut, &eulerIn,     &eulerOut, &scaleIn, &scaleOut},
         {}},
        {Kind::Play,
         "play",
         "Clip strip",
         {&clip, &start, &end, &loop, &rate, &fade, &from, &to, &mask, &prop::sync, &stride},
         {}},
        {Kind::Gait, "gait", "Gait", {&clips, &feet, &strides, &lean}, {}},
        {Kind::Look, "look", "Look", {&target, &bone, &start, &end, &easing, &limit, &lag}, {}},
        {Kind::Reach, "reach", "Reach", {&target, &reachingBone, &start, &end, &easing, &offset}, {}},
        {Kind::Attach, "attach", "Attach", {&carrier, &start, &end}, {}},
        {Kind::Cue, "cue", "Cue", {&id, &prop::time}, {}},
        {Kind::Tentacle,
         "tentacle",
         "Tentacle",
         {&id,     &frequency, &phase,  &phaseOffset,  &base,      &tip,  &axis,     &waveSync, &follow, &count,
          &length, &radius,    &parent, &rootPosition, &rootEuler, &root, &lastBone, &guide,    &mix,    &mode},
         {Kind::Key}},
        {Kind::Force,
         "force",
         "Force",
         {&prop::time, &pushedBone, &vector, &stiffness, &angleWeight, &spring, &damping},
         {}},
        {Kind::Joint, "joint", "Joint", {&mappedBone, &jointStiffness, &least, &most}, {}},
        {Kind::Collider, "collider", "Collider", {&colliderShape, &bone, &sphereRadius, &boxSize, &center, &euler}, {}},
        {Kind::Ragdoll, "ragdoll", "Rag doll", {&limpTime, &mass, &toughness}, {}},
        {Kind::Camera,
         "camera",
         "Camera",
         {&id, &name, &model, &position, &rotation, &euler, &scale, &shape, &color, &lens, &sensor, &shake, &shakeRate,
          &seed, &mute, &solo, &lock},
         actorParts},
        {Kind::Shot, "shot", "Shot", {&shotCamera, &start, &shotName, &subject}, {}},
        {Kind::Audio, "audio", "Sound", {&soundFile, &start, &gain}, {}},
        {Kind::Crowd,
         "crowd",
         "Crowd",
         {&id,       &name,      &crowdModel, &agentCount, &columns, &spacing, &agentRadius,
          &position, &euler,     &color,      &seed,       &variety, &enemy,   &engage,
          &attack,   &lethality, &toughness,  &without,    &mute,    &solo,    &lock},
         {Kind::Path, Kind::Gait}},
        {Kind::Projectile,
         "projectile",
         "Projectile",
         {&id,     &name,       &missileShape, &missileModel, &sphereRadius, &boxSize, &mass,   &color,
          &origin, &launchTime, &velocity,     &aim,          &hit,          &bounce,  &sticks, &hidden,
          &volley, &spread,     &frontage,     &stagger,      &seed,         &mute,    &solo,   &lock},
         {}},
        {Kind::Environment,
         "environment",
         "Environment",
         {&azimuth, &elevation, &sun, &strength, &ambient, &sky, &ground, &grid, &toon},
         {}},
        {Kind::Curve, "curve", "Curve", {&id, &points, &closedCurve}, {}},
        {Kind::Surface, "surface", "Surface", {&id, &revolve, &sweep, &along, &angle, &segments, &caps}, {}},
        {Kind::Include, "include", "Include", {&libraryFile}, {}},
    };
    return infos;
}

const ElementInfo& infoOf(Kind kind) {
    static const ElementInfo document{Kind::Document, "", "", {}, {Kind::Scene}};
    static const ElementInfo other{Kind::Unknown, "", "", {}, {}};
    if (kind >= Kind::Document) {
        return kind == Kind::Document ? document : other;
    }
    return elementInfos()[static_cast<std::size_t>(kind)];
}

} // namespace hitmark
