#include "stage/features/say/demands.h"

#include "stage/compiler/things.h"
#include "stage/features/attach/schema.h"
#include "stage/features/keys/keys.h"
#include "stage/features/look/look.h"
#include "stage/features/play/play.h"
#include "stage/features/reach/reach.h"
#include "stage/features/reach/schema.h"

namespace hitmark {

namespace {

using TimeSpans = std::vector<TimeSpan>;

constexpr TimeSpan wholeScene{-infinity, infinity};

/// From the start of each move that `isBusy` takes, until the next has replaced it.
template <class T, class Predicate>
void addBusyMoves(TimeSpans& spans, const Moves<T>& moves, const Predicate& isBusy) {
    const std::span<const Move<T>> all = moves.all();
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (isBusy(all[i].to)) {
            spans.push_back({all[i].start, i + 1 < all.size() ? all[i + 1].end : infinity});
        }
    }
}

/// The bones of each actor, by its id, that something rides on or reaches for.
std::map<std::string, std::set<std::string>> listHeldBones(Graph& graph, const WholeScene& /*key*/) {
    std::map<std::string, std::set<std::string>> held;
    for (const Listing& listing : rosterOf(graph)) {
        for (const auto& [kind, property] :
             {std::pair(Kind(kinds::attach), &prop::carrier), {kinds::reach, &prop::target}}) {
            if (std::ranges::count(kindsIn(graph, listing.element), kind) == 0) {
                continue;
            }
            for (const ElementPtr& element : childrenOf(graph, listing.element, kind)) {
                const Target target = element->value(*property);
                held[target.actor].insert(target.bone);
            }
        }
    }
    return held;
}

class DemandFinder {
public:
    DemandFinder(const StageActor& actor, const ActingRig& rig) : m_actor(actor), m_rig(rig), m_head(rig.body().head) {}

    void addChoreography(const Choreography& moves) {
        const auto isBent = [](const TrunkPose& pose) { return pose != TrunkPose(); };
        const auto isLying = [](const TrunkPose& pose) { return pose.recline > 0.5; };
        TimeSpans whole;
        addBusyMoves(whole, moves.trunk, isBent);
        // One who only shifts on a seat can keep their eyes on another.
        bool wasSitting = false;
        for (const Move<TrunkPose>& move : moves.stance.all()) {
            const bool sits = move.to.rested == 1 && !isLying(move.to);
            if (sits && wasSitting) {
                addToBody({{move.start, move.end}});
            } else {
                whole.push_back({move.start, move.end});
            }
            wasSitting = sits;
        }
        addToBody(whole);
        addBusyMoves(whole, moves.gaze, [](const GazePoint& point) { return point.weight > 0; });
        for (const TimeSpan& span : whole) {
            // The action eases in by itself, so the head need not turn away much before it.
            m_turned.push_back({std::min(span.start + 0.45, span.end), span.end});
        }
        addBusyMoves(m_chest, moves.stance, isLying);
        for (std::size_t side = 0; side < 2; ++side) {
            const auto isPlaced = [](const HandPose& pose) { return pose.anchor != HandPose::Anchor::Free; };
            addBusyMoves(m_arms[side], moves.stance, isLying);
            addBusyMoves(m_arms[side], moves.hands[side], isPlaced);
            addBusyMoves(m_chest, moves.hands[side], isPlaced);
            addBusyMoves(m_arms[side], moves.carrying[side], isPlaced);
            addRests(moves.resting[side], side);
            addBusyMoves(m_arms[side], moves.dodges[side], [](const ArmDodge& dodge) { return dodge != ArmDodge(); });
        }
    }

    void addStrip(const Strip& strip) {
        const TimeSpan span{strip.start, strip.end + strip.fade};
        const auto moves = [&](BoneIndex bone) { return strip.mask.empty() || strip.mask[bone]; };
        if (moves(m_head)) {
            const std::string& name = strip.clip->name();
            const bool needsHead = name == "head_in_hands" || name == "fall" || name == "get_up";
            (needsHead ? m_turned : m_inClip).push_back(span);
        }
        for (std::size_t side = 0; side < 2; ++side) {
            if (moves(m_rig.arms[side].upper) || moves(m_rig.arms[side].end)) {
                m_arms[side].push_back(span);
                m_chest.push_back(span);
            }
        }
    }

    void addLinks() {
        const Skeleton& skeleton = m_actor.skeleton();
        for (const Look& look : looksOf(m_actor)) {
            if (!look.gaze || skeleton.isBelow(m_head, look.gaze->bone())) {
                m_turned.push_back(look.span);
            } else {
                addHeld(look.gaze->bone(), look.span);
            }
        }
        for (const Reach& reach : reachesOf(m_actor)) {
            const double way = std::max(reach.easing, 1.0);
            addHeld(reach.effector(), {reach.span.start - way, reach.span.end + way});
            m_chest.push_back({reach.span.start - way, reach.span.end + way});
            // The eyes are on what is reached for, until the hand has it.
            m_turned.push_back({reach.span.start - reach.easing, reach.span.start});
        }
    }

    void addKeys() {
        const Keys& keys = keyTracksOf(m_actor);
        for (const auto& [bone, tracks] : keys.bones) {
            addHeld(bone, wholeScene);
            if (bone == m_head || bone == m_rig.body().neck) {
                m_turned.push_back(wholeScene);
            }
        }
        if (!keys.offsets.empty()) {
            addToBody({wholeScene});
        }
    }

    /// It counts if it is of an arm.
    void addHeld(BoneIndex bone, const TimeSpan& span) {
        for (std::size_t side = 0; side < 2; ++side) {
            if (bone != noBone && m_actor.skeleton().isBelow(bone, m_rig.arms[side].upper)) {
                m_arms[side].push_back(span);
                m_chest.push_back(span);
            }
        }
    }

    Demands finish() {
        m_chest.insert(m_chest.end(), m_turned.begin(), m_turned.end());
        constexpr double easing = 0.65;
        return {{m_turned, easing},
                {m_inClip, 0.3},
                {m_chest, easing},
                {{{m_arms[0], 0.1}, {m_arms[1], 0.1}}},
                {{{m_onTable[0], 0.1}, {m_onTable[1], 0.1}}}};
    }

private:
    /// A hand in the lap or on a table is free once it is there. One that keeps a guard is not.
    void addRests(const Moves<HandPose>& rests, std::size_t side) {
        using Anchor = HandPose::Anchor;
        addBusyMoves(m_arms[side], rests, [](const HandPose& pose) { return pose.anchor == Anchor::Shoulder; });
        addBusyMoves(m_onTable[side], rests, [](const HandPose& pose) { return pose.anchor == Anchor::Scene; });
        bool wasOnTable = false;
        for (const Move<HandPose>& move : rests.all()) {
            const bool isOnTable = move.to.anchor == Anchor::Scene;
            if (std::exchange(wasOnTable, isOnTable) || isOnTable) {
                m_arms[side].push_back({move.start, move.end});
            }
        }
    }

    void addToBody(const TimeSpans& spans) {
        for (TimeSpans* part : {&m_chest, m_arms.data(), &m_arms[1]}) {
            part->insert(part->end(), spans.begin(), spans.end());
        }
    }

    const StageActor& m_actor;
    const ActingRig& m_rig;
    BoneIndex m_head;
    TimeSpans m_turned;
    TimeSpans m_inClip;
    TimeSpans m_chest;
    std::array<TimeSpans, 2> m_arms;
    std::array<TimeSpans, 2> m_onTable;
};

} // namespace

Demands Demands::on(Graph& graph, const StageActor& actor, const ActingRig& rig, const Choreography& actions) {
    DemandFinder finder(actor, rig);
    finder.addChoreography(actions);
    for (const Strip& strip : stripsOf(actor)) {
        finder.addStrip(strip);
    }
    finder.addLinks();
    finder.addKeys();
    const auto& held = graph.get<listHeldBones>();
    if (const auto own = held.find(actor.id); own != held.end()) {
        for (const std::string& name : own->second) {
            const BoneIndex bone = actor.skeleton().find(name);
            finder.addHeld(bone != noBone ? bone : actor.skeleton().part(name), wholeScene);
        }
    }
    return finder.finish();
}

} // namespace hitmark
