#include "stage/review/review.h"

#include "base/numbers.h"
#include "rig/acting/acting_rig.h"
#include "stage/features/actor/schema.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/dismiss/dismiss.h"
#include "stage/features/keys/keys.h"
#include "stage/features/set/set.h"
#include "stage/review/contacts.h"
#include "stage/review/door_review.h"
#include "stage/review/reviewer.h"
#include "stage/review/seat_review.h"
#include "stage/review/set_review.h"
#include "stage/review/shot_review.h"
#include "stage/review/talk_review.h"
#include "stage/review/unsimulated.h"
#include "stage/review/vehicle_review.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// An imported model is not solid until it is said to be.
std::optional<Fix> fixForObstacle(const StageActor& obstacle, const StageActor& mover) {
    const bool isProp = isImported(obstacle.asset) && !obstacle.skeleton().isHumanoid;
    // Only these are checked against the set's real shape, so for anything else the fix would just hide the warning.
    const bool travels = mover.kind == kinds::actor && (mover.path || !keyTracksOf(mover).own.position.empty());
    if (!isProp || !obstacle.isFixed() || isOfSet(obstacle) || !travels) {
        return std::nullopt;
    }
    return Fix{"Make it part of the set", {{obstacle.element, std::string(prop::inSet.name), "true"}}};
}

class BlockingReviewer : Reviewer {
public:
    using Reviewer::Reviewer;

    Diagnostics run(const Progress& progress) {
        const std::vector<ActorContact> contacts =
            findContacts(m_stage, std::nullopt, [&](double done) { progress(done / 2); });
        if (contacts.size() >= mostContacts) {
            m_found.push_back({Severity::Warning, "too-large",
                               fmt::format("only the first {} collisions are listed", contacts.size())});
        }
        for (const auto& [first, second, contact] : contacts) {
            const std::size_t mover = m_stage.actors[first].isFixed() ? second : first;
            warn(m_stage.actors[mover].element, "collision", contact.time, {first, second},
                 fmt::format("'{}' and '{}' collide at {:.4f} s", idOf(first), idOf(second), contact.time));
            m_found.back().fix = fixForObstacle(m_stage.actors[mover == first ? second : first], m_stage.actors[mover]);
        }
        checkSet([&](double done) { progress((1 + done) / 2); });
        return std::move(m_found);
    }

private:
    void checkSet(const Progress& progress) {
        for (const SetContact& contact : findSetContacts(m_stage, progress)) {
            const auto& [actor, piece, time] = contact;
            warn(m_stage.actors[actor].element, "collision", time, {actor, piece},
                 fmt::format("'{}' goes into '{}' at {:.2f} s", idOf(actor), idOf(piece), time));
            if (const std::optional<CrampedSeat> cramped = crampedSeatAt(m_stage, contact)) {
                m_found.back().message +=
                    fmt::format(", because '{}' is too close to {}", idOf(cramped->seat),
                                cramped->table == piece ? "it" : "'" + idOf(cramped->table) + "'");
                m_found.back().fix = fixFor(*cramped, *m_elements.at(m_stage.actors[cramped->seat].element));
            }
        }
        for (const auto& [contact, height] : findLowCeilings(m_stage)) {
            const auto& [actor, wall, time] = contact;
            warn(m_stage.actors[actor].element, "low-ceiling", time, {actor, wall},
                 fmt::format("the head of '{}' goes through the ceiling of '{}' at {:.2f} s", idOf(actor), idOf(wall),
                             time));
            m_found.back().fix =
                Fix{fmt::format("Raise the walls to {} m", height),
                    {{m_stage.actors[wall].element, std::string(prop::wallHeight.name), formatNumber(height)}}};
        }
        for (const auto& [actor, door, time] : findShutDoors(m_stage)) {
            const Uid element = m_stage.actors[door].element;
            warn(element, "shut-door", time, {actor, door},
                 fmt::format("'{}' goes through '{}' at {:.2f} s, while it is shut", idOf(actor), idOf(door), time));
            m_found.back().fix = fixForShutDoor(actor, door, time);
        }
        for (const auto& [actor, door, time] : findLeafContacts(m_stage)) {
            warn(m_stage.actors[actor].element, "open-door", time, {actor, door},
                 fmt::format("'{}' goes into '{}' at {:.2f} s, while it stands open", idOf(actor), idOf(door), time));
        }
    }

    /// One who can open it does so on the way.
    std::optional<Fix> fixForShutDoor(std::size_t actor, std::size_t door, double time) const {
        const StageActor& walker = m_stage.actors[actor];
        const ActorPath& path = *walker.path;
        const std::vector<MarkTiming>& marks = path.trajectory->solved().marks;
        const auto next =
            static_cast<std::size_t>(std::ranges::upper_bound(marks, time, {}, &MarkTiming::arrive) - marks.begin());
        const Uid element = m_stage.actors[door].element;
        if (ActingRig::suits(walker.skeleton()) && !path.spec.loop && path.spec.solver == Solver::Natural &&
            next < marks.size() && !m_elements.at(element)->id().empty()) {
            return Fix{.label = "Open it on the way",
                       .insertion = Fix::Insertion{path.markElements[next], "open", "target", idOf(door)}};
        }
        if (m_stage.tracks.contains({element, "", prop::doorAngle})) {
            return std::nullopt;
        }
        return Fix{"Stand it open", {{element, "angle", "90"}}};
    }
};

} // namespace

Diagnostics review(const Scene& scene, const Stage& stage, const Progress& progress) {
    const Unsimulated animated(stage);
    Diagnostics found = BlockingReviewer(scene, animated.stage()).run([&](double done) { progress(done / 2); });
    std::ranges::move(reviewShots(scene, animated.stage(), [&](double done) { progress((1 + done) / 2); }),
                      std::back_inserter(found));
    std::ranges::move(reviewVehicles(scene, animated.stage()), std::back_inserter(found));
    std::ranges::move(reviewTalk(scene, animated.stage()), std::back_inserter(found));
    dropDismissed(scene, found);
    return found;
}

} // namespace hitmark
