#include "stage/stage.h"

#include "stage/features/camera/schema.h"

#include <fmt/format.h>

namespace hitmark {

std::string ActorPath::describeMark(std::size_t mark, const std::string& actorId) const {
    return markIds[mark].empty() ? fmt::format("mark {} of '{}'", mark + 1, actorId)
                                 : fmt::format("mark '{}' of '{}'", markIds[mark], actorId);
}

double Link::weightAt(double time) const {
    const double outside = std::max(span.start - time, time - span.end);
    if (outside <= 0) {
        return 1;
    }
    return outside < easing ? easeInOut(1 - outside / easing) : 0;
}

const Skeleton& StageActor::skeleton() const {
    static const Skeleton none;
    return model ? model->skeleton : none;
}

const Attachment* StageActor::attachmentAt(double time) const {
    const auto next = std::ranges::upper_bound(attachments, time, {}, [](const Attachment& a) { return a.span.start; });
    return next == attachments.begin() ? nullptr : &*(next - 1);
}

const Attachment* StageActor::heldAt(double time) const {
    const Attachment* attachment = attachmentAt(time);
    return attachment && time < attachment->span.end ? attachment : nullptr;
}

std::optional<Anchor> StageActor::carrierAt(double time) const {
    if (const Attachment* held = heldAt(time)) {
        return held->carrier;
    }
    return flight && time < flight->launch ? flight->thrower : std::nullopt;
}

bool StageActor::isFixed() const {
    return (!path || path->spec.marks.size() == 1) && keys.position.empty() && keys.rotation.empty() &&
           keys.scale.empty() && attachments.empty() && looks.empty() && !flight && !lens;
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
    // The slack keeps a cut on its frame, however the two times were rounded.
    const auto next = std::ranges::upper_bound(shots, time + 1e-9, {}, &Shot::start);
    return shots.empty() ? nullptr : &*(next == shots.begin() ? next : next - 1);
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
    if (time.mark.empty()) {
        const auto cue = cues.find(time.owner);
        return cue == cues.end() ? std::nullopt : std::optional(cue->second + time.offset(fps));
    }
    const auto owner = std::ranges::find(actors, time.owner, &StageActor::id);
    const ActorPath* path = owner != actors.end() && owner->path ? &*owner->path : nullptr;
    for (std::size_t i = 0; path && i < path->markIds.size(); ++i) {
        if (path->markIds[i] == time.mark) {
            const MarkTiming& timing = path->trajectory->solved().marks[i];
            return (time.leave ? timing.leave : timing.arrive) + time.offset(fps);
        }
    }
    return std::nullopt;
}

} // namespace hitmark
