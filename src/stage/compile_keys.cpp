#include "stage/compile_context.h"

namespace hitmark {

namespace {

struct KeyLists {
    std::vector<VectorKey> position;
    std::vector<RotationKey> rotation;
    std::vector<VectorKey> scale;

    TransformTracks tracks() {
        return {VectorTrack(std::move(position)), RotationTrack(std::move(rotation)), VectorTrack(std::move(scale))};
    }
};

Ease easeOf(const Element& key) {
    const std::string name = key.value(prop::ease);
    if (name == "linear" || name == "step") {
        return name == "step" ? Ease::Step : Ease::Linear;
    }
    return name == "smooth" ? Ease::Smooth : Ease::Bezier;
}

void addKey(KeyLists& lists, const Element& key, double time) {
    const auto keyOf = [&](Keyable keyable, const Vec3& value) {
        return VectorKey{time, value, easeOf(key), key.get(infoOf(keyable).in), key.get(infoOf(keyable).out)};
    };
    if (const std::optional<Vec3> position = key.get(prop::position)) {
        lists.position.push_back(keyOf(Keyable::Position, *position));
    }
    const std::optional<Vec3> angles = key.get(prop::euler);
    if (const std::optional<Quat> quaternion = key.get(prop::rotation); quaternion || angles) {
        lists.rotation.push_back({keyOf(Keyable::Rotation, angles.value_or(Vec3(0))), quaternion});
    }
    if (const std::optional<Vec3> scale = key.get(prop::scale)) {
        lists.scale.push_back(keyOf(Keyable::Scale, *scale));
    }
}

} // namespace

void compileKeys(CompileContext& context, std::size_t actor) {
    std::map<BoneIndex, KeyLists> lists;
    for (const Element* key : context.actorElements[actor]->all(Kind::Key)) {
        const std::optional<double> time = context.timetable.resolve(*key, prop::time);
        const std::optional<std::string> boneName = key->get(prop::bone);
        const BoneIndex bone = boneName ? context.requireBone(actor, *boneName, *key) : noBone;
        if (time) {
            context.stage.times[key->uid] = {*time, *time};
        }
        if (time && (!boneName || bone != noBone)) {
            addKey(lists[bone], *key, *time);
        }
    }
    StageActor& target = context.stage.actors[actor];
    for (auto& [bone, keys] : lists) {
        (bone == noBone ? target.keys : target.boneKeys[bone]) = keys.tracks();
    }
}

} // namespace hitmark
