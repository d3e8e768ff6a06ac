/// Who talks to whom, and when, which tells a camera whom else to show.
#pragma once

#include "stage/graph/graph.h"
#include "stage/stage.h"

namespace hitmark {

/// A line that one says to another.
struct Address {
    std::size_t speaker = 0;
    std::size_t listener = 0;
    TimeSpan span;

    bool operator==(const Address&) const = default;
};

const std::vector<Address>& addressesOf(Graph& graph);
/// The other party to the subject's line that is nearest in time.
std::optional<std::size_t> partnerInTalk(Graph& graph, std::size_t subject, double time);

} // namespace hitmark
