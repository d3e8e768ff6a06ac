#include "stage/recording/recording.h"

namespace hitmark {

const PhysicsResult* Evaluator::physicsResultOf(std::size_t actor) const {
    const StageActor& staged = m_stage.actors[actor];
    if (!m_stage.recording || !staged.model) {
        return nullptr;
    }
    return m_stage.recording->chunkAt(m_time).physicsResultOf(
        {staged.element, staged.flight ? staged.flight->index : 0});
}

const BodyTrack* Evaluator::bodyOf(std::size_t actor) const {
    const PhysicsResult* result = physicsResultOf(actor);
    const BodyTrack* body = result ? result->bodyAt(m_time) : nullptr;
    // A stale recording may be of another model.
    return body && body->start->model == m_stage.actors[actor].model ? body : nullptr;
}

Transform Evaluator::inFlight(const StageActor& projectile, const Flight& flight, Layer layer) {
    Transform world = flight.frameAt(std::clamp(m_time, flight.launch, flight.landing()));
    const bool waits = m_time < flight.launch;
    if (waits && flight.thrower) {
        world.position = middleOf(*flight.thrower, layer) + flight.offset;
    }
    world.scale = waits && flight.hidden ? Vec3(0) : projectile.own.scale;
    return world;
}

Volume Evaluator::volumeOf(std::size_t actor, const Collider& collider) {
    if (collider.bone == noBone) {
        return collider.volume.placedBy(worldOf(actor));
    }
    const ActorFrame& frame = at(actor, Layer::Pushed);
    return collider.volume.placedBy(frameOfBone(frame.posture, collider.bone)).placedBy(frame.world);
}

} // namespace hitmark
