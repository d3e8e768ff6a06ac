/// The moves that write shots in the order in which they play.
#pragma once

#include "base/diagnostic.h"

namespace hitmark {

struct WrittenShot {
    Uid element = 0;
    double start = 0;
    bool mayMove = false;
};

/// Puts each that may move, and is out of order with any other, after the one that plays before it. Of those that
/// start together the last is still the last. `shots` are in file order.
std::vector<Fix::Move> movesIntoPlayingOrder(const std::vector<WrittenShot>& shots);

} // namespace hitmark
