#include "stage/stage.h"

#include "stage/features/camera/schema.h"
#include "stage/features/say/say.h"

namespace hitmark {

const Skeleton& StageActor::skeleton() const {
    return skeletonOf(model);
}

std::optional<Anchor> StageActor::carrierAt(double time) const {
    for (const PartPtr& each : parts) {
        if (const std::optional<Anchor> carrier = each->carrierAt(time)) {
            return carrier;
        }
    }
    return std::nullopt;
}

bool StageActor::isFixed() const {
    return std::ranges::none_of(parts, [](const PartPtr& each) { return each->traits().moves; });
}

const Crowd* Stage::crowd(Uid element) const {
    const auto found = std::ranges::find(crowds, element, &Crowd::element);
    return found == crowds.end() ? nullptr : &*found;
}

std::size_t Stage::agentCount() const {
    std::size_t count = 0;
    for (const Crowd& each : crowds) {
        count += each.size();
    }
    return count;
}

const Shot* Stage::shotAt(double time) const {
    if (shots.empty()) {
        return nullptr;
    }
    // The slack keeps a cut on its frame, however the two times were rounded.
    const auto next = std::ranges::upper_bound(shots, time + 1e-9, {}, &Shot::start);
    return next == shots.begin() ? &shots.front() : &*(next - 1);
}

std::optional<std::size_t> Stage::cameraAt(double time) const {
    if (const Shot* shot = shotAt(time)) {
        return shot->camera;
    }
    const auto first = std::ranges::find(actors, kinds::camera, &StageActor::kind);
    return first == actors.end() ? std::nullopt : std::optional(static_cast<std::size_t>(first - actors.begin()));
}

std::optional<std::size_t> Stage::indexOf(Uid actorElement) const {
    const auto found = std::ranges::find(actors, actorElement, &StageActor::element);
    return found == actors.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - actors.begin()));
}

const StageActor* Stage::actor(Uid actorElement) const {
    const std::optional<std::size_t> index = indexOf(actorElement);
    return index ? &actors[*index] : nullptr;
}

std::optional<TimeSpan> Stage::timeOf(Uid element) const {
    const auto found = times.find(element);
    return found == times.end() ? std::nullopt : std::optional(found->second);
}

std::optional<double> Stage::resolve(const TimeRef& time) const {
    if (!time.isTied()) {
        return time.offset(fps);
    }
    if (const auto cue = cues.find(time.owner); cue != cues.end() && time.mark.empty()) {
        return cue->second + time.offset(fps);
    }
    const bool mayBeOfLine = time.mark.empty() || (time.mark == "end" && time.moment == MarkMoment::Arrival);
    if (const std::optional<TimeSpan> line = mayBeOfLine ? spanOfLine(*this, time.owner) : std::nullopt) {
        return (time.mark.empty() ? line->start : line->end) + time.offset(fps);
    }
    if (time.mark.empty()) {
        return std::nullopt;
    }
    const auto owner = std::ranges::find(actors, time.owner, &StageActor::id);
    const ActorPath* path = owner != actors.end() ? owner->path.get() : nullptr;
    for (std::size_t i = 0; path && i < path->markIds.size(); ++i) {
        if (path->markIds[i] == time.mark) {
            const std::optional<double> anchor = path->timeAt(i, time.moment);
            return anchor ? std::optional(*anchor + time.offset(fps)) : std::nullopt;
        }
    }
    return std::nullopt;
}

} // namespace hitmark
