/// When actions pass a thing from hand to hand, and whether each really gets there.
#pragma once

#include "stage/anchor.h"
#include "stage/features/action/staging.h"

namespace hitmark {

class StageView;
class ThingCompiler;

/// A turn of a thing in the hand that holds it. It is in the frame of that hand's bone.
struct Settling {
    TimeSpan span;
    Transform change;
    Vec3 pivot{0};

    /// How much of `change` has been made by then.
    Transform at(double time) const;
};

struct TimedTransfer {
    MarkIndex action;
    double time = 0;
    std::optional<std::size_t> from; ///< The actor that must hold it; nobody, for a `take`.
    std::optional<Anchor> to;        ///< A hand or a support; nothing for the floor.
    Transform expected;              ///< The thing, in the frame of that; or for the floor, in the world.
    std::optional<Settling> settling;
};

std::vector<TimedTransfer> transfersOf(ThingCompiler& item);

/// Whether it goes ahead. If not, this has warned. `view` is the item's, and `carrier` is what holds it just then.
bool transferLands(StageView& view, const TimedTransfer& transfer, const std::optional<Anchor>& carrier);

} // namespace hitmark
