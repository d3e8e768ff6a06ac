#include "stage/features/gait/gait.h"

#include "base/numbers.h"
#include "rig/clips/strip.h"
#include "stage/compiler/actors.h"
#include "stage/features/action/written_actions.h"
#include "stage/features/gait/schema.h"
#include "stage/features/keys/schema.h"
#include "stage/features/model/asset_builder.h"
#include "stage/features/path/path_problems.h"
#include "stage/features/path/timetable.h"
#include "stage/features/person/person.h"
#include "stage/features/play/schema.h"
#include "stage/features/say/conversation.h"
#include "stage/features/set/set.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

using GaitKey = std::tuple<std::vector<ClipPtr>, std::vector<BoneIndex>, std::vector<double>>;

struct WalkerKey {
    Uid element = 0;
    std::shared_ptr<const Gait> gait;
    double lean = 1;
    std::uint64_t seed = 0;

    auto operator<=>(const WalkerKey&) const = default;
};

std::shared_ptr<const Gait> measureGait(Graph& /*graph*/, const GaitKey& key) {
    const auto& [clips, toes, strides] = key;
    return std::make_shared<const Gait>(Gait::make(clips.front(), {clips.begin() + 1, clips.end()}, toes, strides));
}

/// How long a looping walk has to be planned for.
double findLoopDuration(Graph& graph, const WholeScene& /*key*/) {
    return std::max(durationOf(graph), Walker::shortestLoopPlan - 1);
}

std::shared_ptr<const Walker> planWalker(Graph& graph, const WalkerKey& key) {
    const ActorPath& path = required(pathOf(graph, key.element));
    const double duration = path.trajectory->loops() ? graph.get<findLoopDuration>() : 0;
    const Transform offset = Transform{.scale = path.base.scale} * ownTransformOf(graph, key.element);
    SurfaceProbe surface;
    if (path.isRouted) {
        surface = [ground = groundOf(graph)](const Vec3& point) { return ground.heightUnderfoot(point); };
    }
    return std::make_shared<const Walker>(key.gait, path.trajectory, offset, duration, key.lean, surface, key.seed);
}

void checkFeetAndDirection(ThingCompiler& thing, const Gait& gait, const Asset& asset, const Element& where) {
    const Pace& slowest = gait.paces.front();
    if (gait.legs.empty()) {
        thing.report(warningAt(
            where, "no-feet",
            fmt::format(
                "no feet were found in model '{}', so it walks by a stride of {:.2f} m and its feet may slide; name "
                "them in 'feet', or set 'strides'",
                asset.id, slowest.stride)));
    }
    if (slowest.direction != Vec3(0) && slowest.direction.z < 0.5) {
        const std::string forward = axisName(glm::conjugate(asset.upright) * slowest.direction);
        Diagnostic warning = warningAt(where, "gait-direction",
                                       fmt::format("clip '{}' moves model '{}' {}; set the model's forward axis to {}",
                                                   slowest.clip->name(), asset.id,
                                                   slowest.direction.z < -0.5 ? "backwards" : "sideways", forward));
        warning.fix = Fix{"Set forward to " + forward, {{asset.element, "forward", forward}}};
        thing.report(std::move(warning));
    }
}

/// The written one, or else the default. Nothing if there is neither.
std::optional<Element> gaitElementOf(ThingCompiler& thing) {
    if (const Element* written = thing.firstChild(kinds::gait)) {
        return *written;
    }
    const AssetPtr& asset = thing.likeness().asset;
    if (!asset || !asset->clip("walk")) {
        return std::nullopt;
    }
    // One who talks, and whom nothing else moves, stands at ease rather than in the rest pose.
    const bool onlyTalks =
        asset->model->skeleton.isHumanoid && isInDialogue(thing.graph(), thing.uid()) &&
        !hasPath(thing.graph(), thing.uid()) && thing.children(kinds::play).empty() &&
        std::ranges::none_of(thing.children(kinds::key), [](const ElementPtr& key) { return key->has(prop::bone); });
    if (!onlyTalks && !walksByDefault(thing.graph(), thing.uid(), *asset)) {
        return std::nullopt;
    }
    // A mannequin with no path keeps its rest pose, on which saved scenes key.
    if (!onlyTalks && !asset->isPerson() && !hasPath(thing.graph(), thing.uid()) &&
        !takesPartInActions(thing.graph(), thing.uid())) {
        return std::nullopt;
    }
    static const Element toRun = Element::make(kinds::gait).set(prop::clips, {"idle", "walk", "run"});
    static const Element toSprint = Element::make(kinds::gait).set(prop::clips, {"idle", "walk", "run", "sprint"});
    return asset->isBuiltin ? toSprint : toRun;
}

void warnOfGliding(ThingCompiler& thing) {
    const AssetPtr& asset = thing.likeness().asset;
    if (thing.kind() == kinds::actor && asset && asset->model->skeleton.isHumanoid && !asset->builtinClips.empty() &&
        hasPath(thing.graph(), thing.uid()) && thing.children(kinds::play).empty() &&
        thing.children(kinds::key).empty()) {
        thing.report(warningAt(thing.element(), "no-gait",
                               fmt::format("'{}' glides along its path; to make it walk, add <gait clips=\"{}\"/>",
                                           thing.id(), formatValue(asset->guessGaitClips()))));
    }
}

PartPtr compileGait(ThingCompiler& thing) {
    // A crowd's gait is its agents', not its own.
    const std::optional<Element> element = thing.kind()->has(prop::model) ? gaitElementOf(thing) : std::nullopt;
    const Asset* asset = element ? thing.requireAsset(*element) : nullptr;
    if (!asset) {
        warnOfGliding(thing);
        return nullptr;
    }
    std::vector<ClipPtr> clips;
    for (const std::string& name : element->value(prop::clips)) {
        clips.push_back(asset->requireClip(name, *element, thing.problems()));
    }
    const std::vector<BoneIndex> toes = asset->requireBones(element->value(prop::feet), *element, thing.problems());
    if (clips.empty() || std::ranges::count(clips, nullptr) > 0) {
        return nullptr;
    }
    GaitPart part;
    part.seed = mannerSeedOf(thing.element());
    if (!hasPath(thing.graph(), thing.uid())) {
        part.standing = clips.front();
        part.trunk = Trunk::of({asset->model->skeleton, part.standing->poseAt(0, RootMotion::Remove)});
    } else if (makesGait(clips)) {
        part.gait = gaitOf(thing.graph(), clips, toes, element->value(prop::strides));
        part.lean = element->value(prop::lean);
        checkFeetAndDirection(thing, *part.gait, *asset, *element);
    } else {
        thing.report(
            errorAt(*element, "bad-value", "a gait needs a standing clip, then moving clips of more than one frame"));
        return nullptr;
    }
    return std::make_shared<const GaitPart>(std::move(part));
}

Inspection inspectGait(const Stage& /*stage*/, const StageActor* actor, const Element& /*element*/) {
    const Walker* walker = actor ? walkerOf(*actor) : nullptr;
    if (!walker) {
        return {};
    }
    Names feet;
    for (const Leg& leg : walker->gait().legs) {
        feet.push_back(actor->skeleton()[leg.toe].name);
    }
    Names strides;
    for (const Pace& pace : walker->gait().paces) {
        strides.push_back(formatNumber(roundTo(pace.stride, 2)));
    }
    return {.solved = {{&prop::feet, formatValue(feet)}, {&prop::strides, formatValue(strides)}}};
}

} // namespace

constinit const Feature features::gait{
    .kinds = {kinds::gait},
    .appliesToEveryActor = true,
    .compile = compileGait,
    .inspect = inspectGait,
};

PartPtr GaitPart::solve(std::size_t /*event*/, StageView& view) const {
    GaitPart planned = *this;
    planned.isPlanned = true;
    if (gait) {
        planned.walker = view.graph().get<planWalker>({view.self().element, gait, lean, seed});
    }
    return std::make_shared<const GaitPart>(std::move(planned));
}

void GaitPart::check(StageView& view) const {
    if (gait) {
        const Pace& fastest = gait->paces.back();
        checkGaitRange(view.self(), fastest.clip->name(), fastest.speed() * std::abs(view.self().own.scale.z),
                       view.graph().problems());
    }
}

bool GaitPart::startPose(const LayerInput& input, Pose& pose) const {
    if (walker) {
        walker->poseAt(input.time, input.evaluator.placeOnPath(input.actor), pose);
    }
    return walker != nullptr;
}

void GaitPart::animate(const LayerInput& input, Pose& pose, ActorFrame& /*frame*/) const {
    if (!standing || !isPlanned) {
        return;
    }
    const Idling idling(seed);
    Strip{.clip = standing, .looping = Looping::Repeat, .rootMotion = RootMotion::Remove}.apply(
        pose, trunk ? idling.clipTimeAt(std::max(input.time, 0.0)) : input.time, 0);
    if (trunk) {
        // The bones that tentacles grow are not in the pose yet.
        const Posture planted(standing->model().skeleton, pose);
        idling.shiftWeight(*trunk, input.time, 1, pose);
        idling.glance(*trunk, input.time, 1, pose);
        Posture posture(planted.skeleton(), std::move(pose));
        trunk->replantFeet(posture, planted);
        pose = posture.releasePose();
    }
}

bool walksByDefault(Graph& graph, Uid actor, const Asset& asset) {
    return asset.hasDefaultGait() || (asset.model->skeleton.isHumanoid && takesPartInActions(graph, actor));
}

ClipPtr standingClipOf(Graph& graph, Uid actor) {
    const Part* part = partOf(graph, features::gait, actor);
    const GaitPart* gait = part ? partAs<GaitPart>(*part) : nullptr;
    if (!gait) {
        return nullptr;
    }
    return gait->gait ? gait->gait->standing : gait->standing;
}

const Walker* walkerOf(const StageActor& actor) {
    const auto* part = actor.part<GaitPart>();
    return part ? part->walker.get() : nullptr;
}

const std::shared_ptr<const Gait>& gaitOf(Graph& graph, const std::vector<ClipPtr>& clips,
                                          const std::vector<BoneIndex>& toes, const std::vector<double>& strides) {
    HITMARK_ASSERT(clips.size() > 1);
    return graph.get<measureGait>({clips, toes, strides});
}

bool makesGait(const std::vector<ClipPtr>& clips) {
    return clips.size() > 1 &&
           std::all_of(clips.begin() + 1, clips.end(), [](const ClipPtr& clip) { return clip->duration() >= 1e-3; });
}

} // namespace hitmark
