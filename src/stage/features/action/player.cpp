#include "stage/features/action/player.h"

#include "stage/compiler/figure.h"
#include "stage/features/gait/gait.h"
#include "stage/features/path/spots.h"
#include "stage/features/place/place.h"

namespace hitmark {

namespace {

std::shared_ptr<const ActingRig> measureRig(Graph& /*graph*/, const std::pair<ModelPtr, ClipPtr>& key) {
    const auto& [model, standing] = key;
    // The clip lacks any bones that tentacles have grown.
    Pose pose = model->skeleton.restPose();
    if (standing) {
        std::ranges::copy(standing->poseAt(0, RootMotion::Remove), pose.begin());
    }
    return std::make_shared<const ActingRig>(model, std::move(pose));
}

std::optional<Player> findPlayer(Graph& graph, const Uid& actor) {
    const Likeness& likeness = likenessOf(graph, actor);
    const double scale = solvesPathInWorld(graph, actor) ? restingBaseOf(graph, actor).scale.y : 1;
    const double size = scale * ownTransformOf(graph, actor).scale.y;
    if (kindsIn(graph, actor).front() != kinds::actor || !likeness.asset || size < 1e-6 ||
        !ActingRig::suits(likeness.skeleton())) {
        return std::nullopt;
    }
    const ClipPtr standing = standingClipOf(graph, actor);
    return Player{actor, graph.get<measureRig>({likeness.model, standing ? standing : likeness.asset->clip("idle")}),
                  size};
}

} // namespace

Posture Player::postureIn(const Choreography& choreography, const Stance& stance, double time) const {
    Pose pose = rig->standing.pose();
    act(*rig, choreography, {.time = time, .base = frameAt(stance)}, pose);
    return {rig->model->skeleton, std::move(pose)};
}

const std::optional<Player>& playerOf(Graph& graph, Uid actor) {
    return graph.get<findPlayer>(actor);
}

Transform levelOffsetOf(Graph& graph, Uid actor) {
    const Transform& own = ownTransformOf(graph, actor);
    const double scale = solvesPathInWorld(graph, actor) ? restingBaseOf(graph, actor).scale.y : 1;
    return {horizontal(own.position) * scale, yawRotation(headingOf(own))};
}

} // namespace hitmark
