#include "stage/recording/recording.h"

#include "base/contract.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// The two keys of a track that a time lies between.
struct Between {
    std::size_t from = 0;
    std::size_t to = 0;
    double u = 0;

    Between(const std::vector<BodyTrack::Key>& keys, double time) {
        HITMARK_ASSERT(!keys.empty());
        const auto next =
            static_cast<std::size_t>(std::ranges::upper_bound(keys, time, {}, &BodyTrack::Key::time) - keys.begin());
        from = std::max<std::size_t>(next, 1) - 1;
        to = std::min(next, keys.size() - 1);
        u = to > from ? (time - keys[from].time) / (keys[to].time - keys[from].time) : 0;
    }

    Vec3 position(const BodyTrack& track) const {
        return glm::mix(track.keys[from].position, track.keys[to].position, u);
    }
    Quat rotation(const BodyTrack& track, std::size_t part) const {
        const std::size_t parts = track.rotations.size() / track.keys.size();
        return glm::normalize(
            slerp(Quat(track.rotations[from * parts + part]), Quat(track.rotations[to * parts + part]), u));
    }
};

} // namespace

Transform BodyTrack::worldAt(double time) const {
    if (start->proxies) {
        return {start->world.position + horizontal(centerAt(time) - start->center), start->world.rotation,
                start->world.scale};
    }
    const Between between(keys, time);
    return {between.position(*this), between.rotation(*this, 0), start->world.scale};
}

Vec3 BodyTrack::centerAt(double time) const {
    const Between between(keys, time);
    return glm::mix(keys[between.from].center, keys[between.to].center, between.u);
}

ActorFrame BodyTrack::frameAt(double time) const {
    const Skeleton& skeleton = start->model->skeleton;
    const Transform world = worldAt(time);
    if (!start->proxies) {
        return {world, Posture(skeleton, start->pose), start->morphWeights};
    }
    const Physique& physique = start->proxies->physique;
    const Between between(keys, time);
    Pose pose = start->pose;
    std::vector<Quat> inWorld(skeleton.size());
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const Quat above = skeleton[bone].parent == noBone ? world.rotation : inWorld[skeleton[bone].parent];
        if (const std::size_t part = physique.partOfBone[bone]; physique.parts[part].bone == bone) {
            pose[bone].rotation = glm::conjugate(above) * between.rotation(*this, part);
        }
        inWorld[bone] = above * pose[bone].rotation;
    }
    ActorFrame frame{world, Posture(skeleton, std::move(pose)), start->morphWeights};
    const BoneIndex hub = physique.parts.front().bone;
    // The solver lets joints give a little and the skeleton does not, which could put a hand or a toe in the ground.
    const Vec3 shift = between.position(*this) - frame.bonePosition(hub);
    double lift = 0;
    for (BoneIndex bone = hub; bone < skeleton.size(); ++bone) {
        if (skeleton.isBelow(bone, hub)) {
            const Vec3 joint = frame.bonePosition(bone) + shift;
            lift = std::max(lift, start->ground.heightAt(joint, 0.1) - joint.y);
        }
    }
    lift *= saturate((time - start->time) / 0.05);
    frame.posture.move(hub, world.unapply(world.position + shift + unitY * lift));
    return frame;
}

const PhysicsResult* Recording::Chunk::physicsResultOf(const InstanceId& instance) const {
    const auto found = std::ranges::lower_bound(results, instance, {}, &std::pair<InstanceId, PhysicsResult>::first);
    return found != results.end() && found->first == instance ? &found->second : nullptr;
}

std::string Recording::problemWith(std::size_t agents, double seconds) {
    if (bytesFor(agents, seconds) > maxBytes) {
        return fmt::format("{} agents for {:.0f} s need {:.1f} GB to record, and the limit is {:g} GB; use fewer "
                           "agents or a shorter duration",
                           agents, seconds, bytesFor(agents, seconds) / 1e9, maxBytes / 1e9);
    }
    if (seconds > maxSeconds) {
        return fmt::format("crowds, projectiles and rag dolls are simulated for at most {:g} s, not {:.0f} s",
                           maxSeconds, seconds);
    }
    return {};
}

} // namespace hitmark
