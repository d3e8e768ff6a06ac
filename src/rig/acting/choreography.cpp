#include "rig/acting/choreography.h"

namespace hitmark {

namespace {

/// Calls `visit` with each track of `one` that moves the body, and the same track of `other`.
template <class One, class Visitor>
void visitBodyTracks(One& one, const Choreography& other, const Visitor& visit) {
    visit(one.stance, other.stance);
    visit(one.trunk, other.trunk);
    for (std::size_t side = 0; side < 2; ++side) {
        visit(one.footing[side], other.footing[side]);
        visit(one.feet[side], other.feet[side]);
        visit(one.resting[side], other.resting[side]);
        visit(one.carrying[side], other.carrying[side]);
        visit(one.hands[side], other.hands[side]);
        visit(one.dodges[side], other.dodges[side]);
    }
}

TrunkPose trunkPoseAt(const Moves<TrunkPose>& moves, double time) {
    TrunkPose pose;
    for (const Move<TrunkPose>& move : moves.inForceAt(time)) {
        const double share = move.shareAt(time);
        pose = pose * (1 - share) + move.to * share;
    }
    return pose;
}

template <class T>
bool isNeutral(const T& pose) {
    if constexpr (std::equality_comparable<T>) {
        return pose == T();
    } else if constexpr (std::same_as<T, GazePoint>) {
        return pose.weight == 0;
    } else {
        return pose.anchor == T::Anchor::Free;
    }
}

template <class T>
bool restsAt(const Moves<T>& moves, double time) {
    return std::ranges::all_of(moves.inForceAt(time), [](const Move<T>& move) { return isNeutral(move.to); });
}

} // namespace

TrunkPose operator+(const TrunkPose& a, const TrunkPose& b) {
    return {a.shift + b.shift, a.turn + b.turn,   a.recline + b.recline, a.lean + b.lean,
            a.tilt + b.tilt,   a.twist + b.twist, a.nod + b.nod,         a.rested + b.rested};
}

TrunkPose operator*(const TrunkPose& pose, double share) {
    return {pose.shift * share, pose.turn * share,  pose.recline * share, pose.lean * share,
            pose.tilt * share,  pose.twist * share, pose.nod * share,     pose.rested * share};
}

void Choreography::append(const Choreography& other, const std::function<double(double)>& retimed) {
    const auto appendTrack = [&](auto& own, const auto& added) {
        for (const auto& move : added.all()) {
            own.add(retimed(move.start), retimed(move.end), move.to, move.easing);
        }
    };
    visitBodyTracks(*this, other, appendTrack);
    appendTrack(gaze, other.gaze);
}

double Choreography::firstStart() const {
    double first = 0;
    visitBodyTracks(*this, *this, [&](const auto& track, const auto& /*same*/) {
        first = track.all().empty() ? first : std::min(first, track.all().front().start);
    });
    return first;
}

TrunkPose Choreography::stanceAt(double time) const {
    return trunkPoseAt(stance, time);
}

TrunkPose Choreography::trunkAt(double time) const {
    return trunkPoseAt(trunk, time);
}

Transform Choreography::rootAt(double time) const {
    return rootOf(stanceAt(time));
}

bool Choreography::isIdleAt(double time) const {
    bool isIdle = restsAt(gaze, time);
    visitBodyTracks(*this, *this,
                    [&](const auto& track, const auto& /*same*/) { isIdle = isIdle && restsAt(track, time); });
    return isIdle;
}

} // namespace hitmark
