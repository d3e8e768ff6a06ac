/// What several people can do with one target.
#pragma once

#include "edit/action_edits.h"

namespace hitmark {

/// One verb, for all who can do it. To put or to give, each has an item of their own.
struct ActionOffer {
    struct Share {
        Doer doer;
        Verb verb;
    };

    Uid target = 0;
    std::vector<Share> shares; ///< Never empty, and in the order of the doers.

    const Verb& verb() const { return shares.front().verb; }
    /// A thing is taken, or a door is moved, only once.
    bool isForOne() const;
};

/// Each verb that any of them has for the target, which with 0 is the floor. The first who has a verb has an offer of
/// it for each thing that they hold, and the others join in with the first thing that they hold.
std::vector<ActionOffer> offersFor(const Snapshot& from, const std::vector<Doer>& doers, Uid target);
std::string describe(const Snapshot& from, const ActionOffer& offer);

/// Adds each share's action. Those who would get to a partner together take turns.
Edit addActions(const Snapshot& from, const ActionOffer& offer);

} // namespace hitmark
