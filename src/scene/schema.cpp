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
    // In the order of `Kind`.
    static const std::vector<ElementInfo> infos{
        {Kind::Scene,
         "scene",
         "Scene",
         {&version, &fps, &duration},
         {Kind::Model, Kind::Actor, Kind::Cue, Kind::Curve, Kind::Surface, Kind::Include}},
        {Kind::Model, "model", "Model", {&id, &file, &modelScale, &up, &forward, &texture, &textures}, {Kind::Clip}},
        {Kind::Clip, "clip", "Clip", {&id, &file, &source, &from, &to}, {Kind::Map}},
        {Kind::Map, "map", "Bone pair", {&mappedBone, &mappedSource}, {}},
        {Kind::Actor,
         "actor",
         "Actor",
         {&id, &name, &model, &position, &rotation, &euler, &scale, &shape, &color, &mute, &solo, &lock},
         {Kind::Path, Kind::Key, Kind::Play, Kind::Gait, Kind::Look, Kind::Reach, Kind::Attach, Kind::Tentacle,
          Kind::Force, Kind::Joint}},
        {Kind::Path, "path", "Path", {&solver, &cruise, &accel, &face, &closed}, {Kind::Mark}},
        {Kind::Mark, "AP", "Mark", {&markId, &p0, &speed, &v0, &arrival, &hold, &heading, &a0}, {}},
        {Kind::Key,
         "key",
         "Key",
         {&prop::time, &bone,      &ease,       &position,    &rotation,    &euler,    &scale,   &shape,
          &morph,      &weight,    &frequency,  &phase,       &phaseOffset, &base,     &tip,     &mix,
          &numberIn,   &numberOut, &positionIn, &positionOut, &eulerIn,     &eulerOut, &scaleIn, &scaleOut},
         {}},
        {Kind::Play,
         "play",
         "Clip strip",
         {&clip, &start, &end, &loop, &rate, &fade, &from, &to, &mask, &prop::sync, &stride},
         {}},
        {Kind::Gait, "gait", "Gait", {&clips, &feet, &strides, &lean}, {}},
        {Kind::Look, "look", "Look", {&target, &bone, &start, &end, &easing, &limit}, {}},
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
