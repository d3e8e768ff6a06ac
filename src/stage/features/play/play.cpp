#include "stage/features/play/play.h"

#include "base/contract.h"
#include "rig/body/body.h"
#include "stage/compiler/thing_compiler.h"
#include "stage/evaluate.h"
#include "stage/features/gait/gait.h"
#include "stage/features/gait/schema.h"
#include "stage/features/keys/schema.h"
#include "stage/features/path/timetable.h"
#include "stage/features/play/schema.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

Looping loopingOf(const Element& play) {
    const std::string name = play.value(prop::loop);
    if (name == "pingpong") {
        return Looping::PingPong;
    }
    return name == "true" ? Looping::Repeat : Looping::Once;
}

Duration fadeOf(const Element& play, const Animation& animation) {
    if (!animation.isStill || play.has(prop::fade)) {
        return play.value(prop::fade);
    }
    // A pose has no way in of its own, so the blend is the whole movement.
    return animation.defaultMask.empty() ? 0.8 : 0.5;
}

ClipPtr trimmedFor(ThingCompiler& thing, const Element& play, ClipPtr clip) {
    if (!play.has(prop::from) && !play.has(prop::to)) {
        return clip;
    }
    const double frameRate = clip->animation().frameRate;
    const std::optional<TimeRef> end = play.get(prop::to);
    const double from = play.value(prop::from).offset(frameRate);
    const double to = std::min(clip->duration(), end ? end->offset(frameRate) : infinity);
    if (from > to) {
        thing.report(
            errorAt(play, "bad-value",
                    fmt::format("the trim starts {:g} s into '{}', after it ends at {:g} s", from, clip->name(), to)));
        return clip;
    }
    return std::make_shared<const Clip>(clip->trimmed(from, to));
}

/// When the actor has gone `distance` further than at `start`; the end of its path if it never does.
double timeAfterTravelling(const Trajectory& path, double start, double distance) {
    const double goal = path.distanceAt(start) + distance;
    double low = start;
    double high = std::max(start, path.end());
    for (int doubling = 0; path.loops() && path.distanceAt(high) < goal && doubling < 20; ++doubling) {
        high = 2 * high + 1 - start;
    }
    for (int step = 0; step < 60; ++step) {
        const double middle = (low + high) / 2;
        if (path.distanceAt(middle) < goal) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return high;
}

/// Advances the strip by the distance travelled. Played once, it then ends when the actor has gone that far.
void syncToDistance(ThingCompiler& thing, const Element& play, bool isEndless, Strip& strip) {
    const std::shared_ptr<const ActorPath>& path = pathOf(thing.graph(), thing.uid());
    if (!path) {
        thing.report(warningAt(
            play, "no-path",
            fmt::format("'{}' has no path to measure distance along, so the clip plays by time", thing.id())));
        return;
    }
    if (strip.clip->duration() <= 0) {
        return;
    }
    const double measured = gaitOf(thing.graph(), {strip.clip, strip.clip})->paces.front().stride;
    const double scale = std::max(std::abs(ownTransformOf(thing.graph(), thing.uid()).scale.z), 1e-6);
    const double stride = play.get(prop::stride).value_or(measured * scale);
    strip.stride = stride;
    if (!isEndless && !play.has(prop::end)) {
        strip.end = timeAfterTravelling(*path->trajectory, strip.start, stride / std::abs(strip.rate));
        thing.noteSpan(play.uid, {strip.start, strip.end});
    }
}

std::optional<Strip> stripFrom(ThingCompiler& thing, const Element& play) {
    const Asset* asset = thing.requireAsset(play);
    const ClipPtr whole = asset ? asset->requireClip(play.value(prop::clip), play, thing.problems()) : nullptr;
    if (!whole) {
        // It still gets a bar on the timeline, by which it can be found and mended.
        thing.spanOf(play, 1);
        return std::nullopt;
    }
    Strip strip{.clip = trimmedFor(thing, play, whole),
                .looping = loopingOf(play),
                .rate = play.value(prop::rate),
                .fade = play.has(prop::fade) ? secondsIn(thing.graph(), play, prop::fade)
                                             : fadeOf(play, whole->animation()).seconds,
                .rootMotion = hasPath(thing.graph(), thing.uid()) ? RootMotion::Remove : RootMotion::Keep};
    const Names masked = play.get(prop::mask).value_or(whole->animation().defaultMask);
    strip.mask = maskBelow(asset->model->skeleton, asset->requireBones(masked, play, thing.problems()));
    if (!play.has(prop::mask) && !whole->animation().hipTurn.empty() && strip.clip->duration() > 0) {
        strip.trunk = Trunk::of({asset->model->skeleton, whole->poseAt(0, RootMotion::Remove)});
    }
    if (whole->animation().isStill && strip.mask.empty()) {
        strip.feet.emplace(asset->model->skeleton);
    }
    const bool isEndless = strip.looping != Looping::Once || strip.rate == 0;
    const std::optional<TimeSpan> span =
        thing.spanOf(play, isEndless ? infinity : strip.clip->duration() / std::abs(strip.rate));
    if (!span) {
        return std::nullopt;
    }
    strip.start = span->start;
    strip.end = span->end;
    if (play.value(prop::sync) == "distance") {
        syncToDistance(thing, play, isEndless, strip);
    }
    return strip;
}

/// Whether a foot stays in one place all through the clip, as in a kick or a pose, and unlike a walk.
bool standsOnAFoot(const Strip& strip) {
    const Skeleton& skeleton = strip.clip->model().skeleton;
    const Body body(skeleton.bodyParts);
    if (!body.hasLegs() ||
        (!strip.mask.empty() && !strip.mask[body.sides[0].thigh] && !strip.mask[body.sides[1].thigh])) {
        return false;
    }
    constexpr int samples = 12;
    std::array<Bounds, 2> swept;
    for (int i = 0; i <= samples; ++i) {
        const Posture posture(skeleton, strip.clip->poseAt(strip.clip->duration() * i / samples, RootMotion::Keep));
        for (std::size_t side = 0; side < swept.size(); ++side) {
            swept[side].add(horizontal(posture.position(body.sides[side].foot)));
        }
    }
    return std::min(swept[0].radius(), swept[1].radius()) < 0.12 * body.legLength({skeleton, skeleton.restPose()});
}

void checkFooting(ThingCompiler& thing, const Element& play, const Strip& strip) {
    const std::shared_ptr<const ActorPath>& path = pathOf(thing.graph(), thing.uid());
    if (!path || strip.stride) {
        return;
    }
    const Trajectory& way = *path->trajectory;
    const double end =
        std::min(strip.end, std::max(strip.start, way.end()) + (way.loops() ? way.end() - way.start() : 0));
    const double slide = way.distanceAt(end) - way.distanceAt(strip.start + strip.fade / 2);
    const bool liesDown = strip.mask.empty() && strip.clip->animation().staysDown;
    if (slide > 0.02 && (liesDown || standsOnAFoot(strip)) && partOf(thing.graph(), features::gait, thing.uid())) {
        Diagnostic warning = warningAt(
            play, "moving-strip",
            fmt::format("'{}' moves {:.2f} m while it plays '{}', so {}", thing.id(), slide, strip.clip->name(),
                        liesDown ? "it slides along the floor; give it a hold until a 'get_up' has ended"
                                 : "its standing foot slides; give it a hold there, or the strip a mask"));
        warning.time = strip.start;
        warning.actors = {thing.id()};
        thing.report(std::move(warning));
    }
}

/// One who has fallen lies there until the next strip for the whole body.
void stayDown(const Element& play, Strip& strip, std::span<const Strip> all) {
    if (!strip.clip->animation().staysDown || play.has(prop::end) || play.has(prop::to) || strip.rate < 0) {
        return;
    }
    double next = infinity;
    for (const Strip& other : all) {
        next = other.mask.empty() && other.start > strip.start ? std::min(next, other.start) : next;
    }
    strip.end = std::max(strip.end, next);
}

/// What a built-in clip's mask leaves out stays in the rest pose, which for most imported people is a T.
void checkUnmasked(ThingCompiler& thing, const Element& play, std::span<const Strip> strips) {
    const Asset& asset = required(thing.likeness().asset);
    const auto isBuiltinPart = [&](const Strip& strip) {
        return !strip.mask.empty() && !strip.clip->animation().defaultMask.empty();
    };
    if (!asset.hasDefaultGait() && !thing.firstChild(kinds::gait) && thing.children(kinds::key).empty() &&
        std::ranges::all_of(strips, isBuiltinPart)) {
        thing.report(
            warningAt(play, "no-gait",
                      fmt::format("'{}' moves only a part of '{}'; to stand the rest at ease, add <gait clips=\"{}\"/>",
                                  strips.front().clip->name(), thing.id(), formatValue(asset.guessGaitClips()))));
    }
}

/// An endless strip stops showing once a later one has wholly covered it for good.
SpanIndex indexOfStrips(const std::vector<Strip>& strips) {
    std::vector<TimeSpan> spans;
    for (auto strip = strips.begin(); strip != strips.end(); ++strip) {
        TimeSpan& span = spans.emplace_back(TimeSpan{strip->start, strip->handOver.value_or(strip->end + strip->fade)});
        const auto buries = [&](const Strip& over) {
            return over.end == infinity && (over.mask.empty() || (over.mask == strip->mask && !strip->trunk));
        };
        if (strip->end == infinity && strip->clip->animation().morphTracks.empty()) {
            if (const auto over = std::find_if(strip + 1, strips.end(), buries); over != strips.end()) {
                span.end = over->start + over->fade + 1e-6;
            }
        }
    }
    return SpanIndex(spans);
}

PartPtr compileStrips(ThingCompiler& thing) {
    Strips part;
    std::vector<const Element*> plays;
    for (const ElementPtr& play : thing.children(kinds::play)) {
        if (std::optional<Strip> strip = stripFrom(thing, *play)) {
            plays.push_back(play.get());
            part.strips.push_back(std::move(*strip));
        }
    }
    for (std::size_t i = 0; i < plays.size(); ++i) {
        stayDown(*plays[i], part.strips[i], part.strips);
        checkFooting(thing, *plays[i], part.strips[i]);
    }
    if (!plays.empty()) {
        checkUnmasked(thing, *plays.front(), part.strips);
    }
    layerStrips(part.strips);
    part.index = indexOfStrips(part.strips);
    return std::make_shared<const Strips>(std::move(part));
}

Inspection inspectStrip(const Stage& /*stage*/, const StageActor* actor, const Element& play) {
    const ClipPtr clip = actor && actor->asset ? actor->asset->clip(play.value(prop::clip)) : nullptr;
    return clip ? Inspection{.solved = {{&prop::fade, formatValue(fadeOf(play, clip->animation()))}}} : Inspection();
}

} // namespace

constinit const Feature features::play{
    .kinds = {kinds::play},
    .compile = compileStrips,
    .inspect = inspectStrip,
};

void Strips::animate(const LayerInput& input, Pose& pose, ActorFrame& frame) const {
    for (const std::size_t i : index.at(input.time)) {
        const Strip& strip = strips[i];
        double travelled = 0;
        if (strip.stride) {
            const Trajectory& path = *input.actor.path->trajectory;
            travelled = path.distanceAt(input.time) - path.distanceAt(strip.start);
        }
        strip.apply(pose, input.time, travelled);
        if (!frame.morphWeights.empty()) {
            strip.apply(frame.morphWeights, input.time, travelled);
        }
    }
}

std::span<const Strip> stripsOf(const StageActor& actor) {
    const auto* part = actor.part<Strips>();
    return part ? part->strips : std::span<const Strip>();
}

} // namespace hitmark
