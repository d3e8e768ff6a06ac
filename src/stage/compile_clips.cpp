#include "builtin/builtin_models.h"
#include "stage/compile_context.h"
#include "stage/features/crowd/schema.h"
#include "stage/features/play/schema.h"
#include "stage/features/tentacle/schema.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

namespace hitmark {

namespace {

Looping loopingOf(const Element& play) {
    const std::string name = play.value(prop::loop);
    if (name == "pingpong") {
        return Looping::PingPong;
    }
    return name == "true" ? Looping::Repeat : Looping::Once;
}

ClipPtr trimmedFor(CompileContext& context, const Element& play, ClipPtr clip) {
    if (!play.has(prop::from) && !play.has(prop::to)) {
        return clip;
    }
    const double frameRate = clip->animation().frameRate;
    const std::optional<TimeRef> end = play.get(prop::to);
    const double from = play.value(prop::from).offset(frameRate);
    const double to = std::min(clip->duration(), end ? end->offset(frameRate) : infinity);
    if (from > to) {
        context.report(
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
        (path.distanceAt(middle) < goal ? low : high) = middle;
    }
    return high;
}

std::optional<Strip> stripFrom(CompileContext& context, const StageActor& actor, const Asset& asset,
                               const Element& play) {
    const ClipPtr whole = asset.requireClip(play.value(prop::clip), play, context.stage.diagnostics);
    if (!whole) {
        context.spanOf(play, 1);
        return std::nullopt;
    }
    Strip strip{.clip = trimmedFor(context, play, whole),
                .looping = loopingOf(play),
                .rate = play.value(prop::rate),
                .fade = play.value(prop::fade),
                .rootMotion = actor.path ? RootMotion::Remove : RootMotion::Keep};
    strip.mask = maskBelow(asset.model->skeleton,
                           asset.requireBones(play.get(prop::mask).value_or(whole->animation().defaultMask), play,
                                              context.stage.diagnostics));
    const bool endless = strip.looping != Looping::Once || strip.rate == 0;
    const std::optional<TimeSpan> span =
        context.spanOf(play, endless ? infinity : strip.clip->duration() / std::abs(strip.rate));
    if (!span) {
        return std::nullopt;
    }
    strip.start = span->start;
    strip.end = span->end;
    if (play.value(prop::sync) == "distance" && !actor.path) {
        context.report(
            warningAt(play, "no-path",
                      fmt::format("'{}' has no path to measure distance along, so the clip plays by time", actor.id)));
    } else if (play.value(prop::sync) == "distance" && actor.path && strip.clip->duration() > 0) {
        const double measured = context.cache.gait({strip.clip, strip.clip}, {}, {})->paces.front().stride;
        const double stride = play.get(prop::stride).value_or(measured * std::max(std::abs(actor.own.scale.z), 1e-6));
        strip.stride = stride;
        if (!endless && !play.has(prop::end)) {
            strip.end = timeAfterTravelling(*actor.path->trajectory, strip.start, stride / std::abs(strip.rate));
            context.stage.times[play.uid].end = strip.end;
        }
    }
    return strip;
}

void checkGait(CompileContext& context, const Gait& gait, const Asset& asset, const Element& where) {
    if (gait.legs.empty()) {
        context.report(warningAt(
            where, "no-feet",
            fmt::format(
                "no feet were found in model '{}', so it walks by a stride of {:.2f} m and its feet may slide; name "
                "them in 'feet', or set 'strides'",
                asset.id, gait.paces.front().stride)));
    }
    const Vec3 direction = gait.paces.front().direction;
    if (direction != Vec3(0) && direction.z < 0.5) {
        context.report(warningAt(where, "gait-direction",
                                 fmt::format("clip '{}' moves model '{}' {}; set the model's forward axis",
                                             gait.paces.front().clip->name(), asset.id,
                                             direction.z < -0.5 ? "backwards" : "sideways")));
        const std::string forward = axisName(glm::conjugate(asset.upright) * direction);
        context.stage.diagnostics.back().fix = Fix{"Set forward to " + forward, {{asset.element, "forward", forward}}};
    }
}

/// A walker whose steps are still to be planned.
struct WalkerOrder {
    std::size_t actor = 0;
    std::shared_ptr<const Gait> gait;
    double lean = 1;
};

std::optional<WalkerOrder> compileGait(CompileContext& context, std::size_t actor) {
    StageActor& target = context.stage.actors[actor];
    const Element* element = target.kind == kinds::crowd ? nullptr : context.actorElements[actor]->first(kinds::gait);
    static const Element mannequinGait = Element::make(kinds::gait).set(prop::clips, {"idle", "walk", "run"});
    if (!element && target.path && target.asset && hasMannequinGait(target.asset->id) && target.asset->clip("walk")) {
        element = &mannequinGait;
    }
    for (const Element* tentacle : context.actorElements[actor]->all(kinds::tentacle)) {
        if (tentacle->value(prop::waveSync) == "stride" && (!element || !target.path)) {
            context.report(
                warningAt(*tentacle, "no-path",
                          fmt::format("'{}' walks no path with a gait, so the tentacle waves by time", target.id)));
        }
    }
    const Asset* asset = element ? context.requireAsset(actor, *element) : nullptr;
    if (!asset) {
        return std::nullopt;
    }
    std::vector<ClipPtr> clips;
    for (const std::string& name : element->value(prop::clips)) {
        clips.push_back(asset->requireClip(name, *element, context.stage.diagnostics));
    }
    const std::vector<BoneIndex> toes =
        asset->requireBones(element->value(prop::feet), *element, context.stage.diagnostics);
    if (clips.empty() || std::ranges::count(clips, nullptr) > 0) {
        return std::nullopt;
    }
    if (!target.path) {
        target.strips.insert(target.strips.begin(),
                             {.clip = clips.front(), .looping = Looping::Repeat, .rootMotion = RootMotion::Remove});
        return std::nullopt;
    }
    if (clips.size() < 2 ||
        std::any_of(clips.begin() + 1, clips.end(), [](const ClipPtr& clip) { return clip->duration() < 1e-3; })) {
        context.report(
            errorAt(*element, "bad-value", "a gait needs a standing clip, then moving clips of more than one frame"));
        return std::nullopt;
    }
    const std::shared_ptr<const Gait> gait = context.cache.gait(clips, toes, element->value(prop::strides));
    checkGait(context, *gait, *asset, *element);
    return WalkerOrder{actor, gait, element->value(prop::lean)};
}

} // namespace

void compileStrips(CompileContext& context, std::size_t actor) {
    StageActor& target = context.stage.actors[actor];
    for (const Element* play : context.actorElements[actor]->all(kinds::play)) {
        const Asset* asset = context.requireAsset(actor, *play);
        if (!asset) {
            context.spanOf(*play, 1);
        } else if (std::optional<Strip> strip = stripFrom(context, target, *asset, *play)) {
            target.strips.push_back(std::move(*strip));
        }
    }
    layerStrips(target.strips);
}

void compileGaits(CompileContext& context) {
    std::vector<StageActor>& actors = context.stage.actors;
    std::unordered_map<Uid, std::shared_ptr<const Walker>>& known = context.cache.walkers();
    std::vector<WalkerOrder> orders;
    for (std::size_t actor = 0; actor < actors.size(); ++actor) {
        StageActor& target = actors[actor];
        std::optional<WalkerOrder> order = compileGait(context, actor);
        const auto earlier = known.find(target.element);
        if (order && earlier != known.end() &&
            earlier->second->isMadeFrom(*order->gait, *target.path->trajectory, target.own, context.stage.duration,
                                        order->lean)) {
            target.walker = earlier->second;
        } else if (order) {
            orders.push_back(std::move(*order));
        }
    }
    const auto plan = [&](std::size_t i) {
        StageActor& target = actors[orders[i].actor];
        target.walker = std::make_shared<const Walker>(orders[i].gait, target.path->trajectory, target.own,
                                                       context.stage.duration, orders[i].lean);
    };
    tbb::parallel_for(std::size_t{0}, orders.size(), plan);
    known.clear();
    for (const StageActor& actor : actors) {
        if (actor.walker) {
            known.emplace(actor.element, actor.walker);
        }
    }
}

} // namespace hitmark
