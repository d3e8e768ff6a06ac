/// What `give`, `greet` and `strike` share: coming face to face with a partner.
#pragma once

#include "stage/features/action/reaching.h"

namespace hitmark {

/// Two people as they stand for an action, and its staging so far.
struct Meeting {
    Stance own; ///< These two are of their roots.
    Stance other;
    Staging staging;

    double gap() const { return glm::length(horizontal(other.position - own.position)); }
};

class Encounter {
public:
    Encounter(const ActionSite& site, const MarkIndex& partner);

    const Presence& other() const { return m_other; }

    /// Tries standing where it is, and then at each of the `gaps` from the partner, the first being the best.
    /// `attempt` fills in the meeting's staging, and returns by how many metres it falls short.
    Staging stage(std::span<const double> gaps, const std::string& what,
                  const std::function<double(Meeting&)>& attempt) const;

    /// At which a thing passes at ease from one hand to the other's.
    double handingGap() const;
    /// The actor still goes up to the partner, so that their talk and its cameras outlast the miss.
    Staging goingAnyway(const Staging& missed) const;

    /// Where two hands meet at ease. `drop` is how far that is below the shoulders, in arms.
    Vec3 midwayOf(const Meeting& meeting, double drop = 0.56) const;
    /// Has each look the other in the face.
    void addEyeContact(Meeting& meeting, double from, double until) const;
    /// Whether both are clear of the set at the beat.
    bool isClear(const Meeting& meeting) const;

private:
    /// Of the partner, to face one who stands at `position`.
    double turnToward(const Vec3& position) const;
    bool partnerGoesOn() const;
    Meeting meetingAt(const SpotCandidate& spot) const;
    void addTurn(Partnering& partner) const;

    const ActionSite& m_site;
    MarkIndex m_mark;
    Presence m_other;
    Stance m_root; ///< The partner's.
};

/// As it stands at ease, or sits on `seat` if that is not null.
Posture postureAtEase(const Player& player, const Seated* seat);

/// Whether a walk follows the action with no wait between. A sitter may then as well get up, and save a long reach.
bool walksOnAfter(Graph& graph, const MarkIndex& action);

} // namespace hitmark
