/// Actors and agents as one list, for whatever samples or exports them alike.
#pragma once

#include "stage/recording/agents.h"

namespace hitmark {

/// One body that is sampled or exported: an actor, a camera, a projectile, or an agent of a crowd.
struct Performer {
    std::string id;
    ModelPtr model; ///< Null for a handle or a camera.
    std::string modelName;
    std::optional<Vec3> color;
    std::size_t index = 0; ///< Among the stage's actors, or in its crowd.
    std::optional<std::size_t> crowd;

    const Skeleton& skeleton() const;
};

using Cast = std::vector<Performer>;

/// Those that `wanted` names, or with no names everyone. The id of a crowd or a volley names all of it.
Result<Cast> castOf(const Stage& stage, const Names& wanted = {});

/// Poses performers at one time.
class Performance {
public:
    /// Keeps a reference to `stage`.
    Performance(const Stage& stage, double time);

    ActorFrame frameOf(const Performer& performer);
    Vec3 velocityOf(const Performer& performer) const;
    bool isLimp(const Performer& performer) const;

private:
    const Stage& m_stage;
    double m_time;
    Evaluator m_evaluator;
    std::vector<Agents> m_crowds;
};

} // namespace hitmark
