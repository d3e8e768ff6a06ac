/// The checks of actors against doors, which move and so are not among those against the set.
#pragma once

#include "stage/review/set_review.h"

namespace hitmark {

/// When an actor's path first goes through each door that is shut just then.
std::vector<SetContact> findShutDoors(const Stage& stage);
/// When each person's trunk first meets the leaf of each open door, unless they are opening or closing it.
std::vector<SetContact> findLeafContacts(const Stage& stage);

} // namespace hitmark
