/// The moves of sitting down, lying down and getting up. The beat is at 0, and seats are placed in the scene.
#pragma once

#include "stage/features/action/room.h"
#include "stage/features/action/tops.h"

namespace hitmark {

/// Where one stands to get on to a seat.
struct SeatEntry {
    Stance stance;
    double side = 0; ///< 1 on the sitter's left, -1 on the right, and 0 in front.
    double cost = 0;
    bool swivels = false; ///< One sits down sideways, and then swings the legs round under a table.
};

/// Those in front come first. They are at the seat's own height.
std::vector<SeatEntry> entriesOf(const Player& player, const Seat& seat);

struct Descent {
    Choreography moves;
    double settled = 0; ///< When the last of them ends.
    double pause = 0;   ///< From the arrival to the first of them.
    double landed = 0;  ///< When the weight is first on the seat.
    bool hops = false;  ///< Straight on to its place, with both feet off the floor.
};

Descent descentOnto(const Player& player, const Room& room, const Seat& seat, const SeatEntry& entry);
/// Goes on from sitting on an edge of the berth, and moves the beat to the end of that.
void addLyingDown(Descent& descent, const Player& player, const Tops& tops, const Berth& berth, const Seat& edge,
                  const Stance& stance);

/// The same moves backwards and more briskly, from time 0; and the seconds after which the actor can walk.
std::pair<Choreography, double> riseFrom(const Descent& descent);

} // namespace hitmark
