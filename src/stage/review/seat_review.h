/// Tells when someone goes into a table because their chair is pushed too far in.
#pragma once

#include "scene/element.h"
#include "stage/review/set_review.h"

namespace hitmark {

/// From a table's edge to the middle of a chair, for a man to get on and off it. At a short side his knees have to
/// swing past a leg of the table.
double sittingRoomAt(double sideLength);

struct CrampedSeat {
    std::size_t seat = 0;
    std::size_t table = 0;
    Vec3 pull{0}; ///< The move that makes room, in its parent's frame.
};

/// Nothing unless the actor is sitting down on, or getting up from, a seat that stands still and faces the piece; or
/// that is the piece, and faces a table.
std::optional<CrampedSeat> crampedSeatAt(const Stage& stage, const SetContact& contact);
Fix fixFor(const CrampedSeat& cramped, const Element& seat);

} // namespace hitmark
