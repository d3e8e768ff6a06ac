/// Turns "no point may stray by more than so many metres" into how far each baked channel may stray.
#pragma once

#include "io/export/baked_scene.h"

#include <map>

namespace hitmark {

/// Each is in its channel's own units, for `BakedChannel::keysWithin`.
struct ActorTolerance {
    struct OfNode {
        double translation = 0;
        double rotation = 0;
        double scale = 0;
    };

    std::vector<OfNode> nodes; ///< Beside the actor's.
    double morphWeights = 0;
};

/// Measures each model once, so the models must outlast it.
class ToleranceBudget {
public:
    explicit ToleranceBudget(double metres) : m_metres(metres) {}

    /// All zero if the budget is.
    ActorTolerance shareOut(const BakedActor& actor);

private:
    double m_metres;
    std::map<const Model*, std::vector<double>> m_leverArms;
};

} // namespace hitmark
