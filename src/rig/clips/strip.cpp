#include "rig/clips/strip.h"

#include "base/contract.h"
#include "rig/skeleton/pose_kernels.h"

namespace hitmark {

double Strip::weightAt(double time) const {
    if (time < start || time > handOver.value_or(end + fade)) {
        return 0;
    }
    // At the start of the scene there is nothing to fade in from.
    const double in = fade > 0 && start > 0 ? easeInOut((time - start) / fade) : 1;
    const double out = time > end && !handOver ? easeInOut((time - end) / fade) : 0;
    return in * (1 - out);
}

double Strip::clipTimeAt(double time, double travelled) const {
    const double length = clip->duration();
    const double elapsed = stride ? travelled / *stride * length : time - start;
    double clipTime = rate * elapsed;
    if (looping == Looping::PingPong && length > 0) {
        clipTime = std::abs(std::remainder(clipTime, 2 * length));
    } else if (looping == Looping::Once && rate < 0) {
        clipTime += length;
    }
    return clipTime;
}

void Strip::apply(std::vector<double>& morphWeights, double time, double travelled) const {
    const double clipTime = clipTimeAt(time, travelled);
    const bool wraps = looping == Looping::Repeat && clip->duration() > 0;
    clip->blendMorphWeights(wraps ? fraction(clipTime / clip->duration()) * clip->duration() : clipTime, weightAt(time),
                            morphWeights);
}

void Strip::apply(Pose& pose, double time, double travelled) const {
    const double weight = weightAt(time);
    if (weight <= 0) {
        return;
    }
    const double clipTime = clipTimeAt(time, travelled);
    thread_local Pose played;
    if (looping == Looping::Repeat) {
        clip->sampleLooped(clipTime, rootMotion, played, fade > 0 ? fade : Clip::usualSeam);
    } else {
        clip->sample(clipTime, rootMotion, played);
    }
    HITMARK_ASSERT(pose.size() == played.size() && (mask.empty() || mask.size() == pose.size()));
    if (weight < 1 && feet) {
        const Skeleton& skeleton = clip->model().skeleton;
        const Posture held(skeleton, played);
        blendTransforms(pose.data(), played.data(), weight, played);
        Posture blended(skeleton, played);
        feet->stepBetween(blended, {skeleton, pose}, held, weight);
        played = blended.releasePose();
    } else if (weight < 1) {
        blendTransforms(pose.data(), played.data(), weight, played);
    }
    for (BoneIndex i = 0; i < pose.size(); ++i) {
        if (mask.empty() || mask[i]) {
            pose[i] = played[i];
        }
    }
    if (trunk) {
        const double within =
            looping == Looping::Repeat ? fraction(clipTime / clip->duration()) * clip->duration() : clipTime;
        const Posture planted(clip->model().skeleton, pose);
        trunk->turn(pose, Trunk::Hips, fromRotationVector(clip->hipTurnAt(within) * weight));
        Posture posture(planted.skeleton(), std::move(pose));
        trunk->replantFeet(posture, planted);
        pose = posture.releasePose();
    }
}

void layerStrips(std::vector<Strip>& strips) {
    std::ranges::stable_sort(strips, {}, &Strip::start);
    // Whether `over` moves every bone that `under` does.
    const auto covers = [](const Strip& over, const Strip& under) {
        const auto kept = [](bool above, bool below) { return above || !below; };
        return over.mask.empty() || (!under.mask.empty() && std::ranges::equal(over.mask, under.mask, kept));
    };
    for (auto strip = strips.begin(); strip != strips.end(); ++strip) {
        for (auto next = strip + 1; next != strips.end() && next->start <= strip->end + 1e-6; ++next) {
            const double takenOver = std::max(strip->end, next->start + next->fade);
            if (next->end >= takenOver && covers(*next, *strip)) {
                strip->handOver = takenOver;
                break;
            }
        }
    }
}

std::vector<bool> maskBelow(const Skeleton& skeleton, const std::vector<BoneIndex>& tops) {
    if (tops.empty()) {
        return {};
    }
    std::vector<bool> mask(skeleton.size());
    for (BoneIndex i = 0; i < mask.size(); ++i) {
        mask[i] = std::ranges::any_of(tops, [&](BoneIndex top) { return skeleton.isBelow(i, top); });
    }
    return mask;
}

} // namespace hitmark
