#include "stage/features/frame/addresses.h"

#include "stage/compiler/actors.h"
#include "stage/features/say/script.h"

namespace hitmark {

namespace {

std::vector<Address> listAddresses(Graph& graph, const WholeScene& /*key*/) {
    std::vector<Address> addresses;
    for (const ScriptEntry& line : scriptOf(graph)) {
        if (line.speaker != 0 && line.listener != 0) {
            addresses.push_back({actorIndexOf(graph, line.speaker),
                                 actorIndexOf(graph, line.listener),
                                 {startOfLine(graph, line.element), endOfLine(graph, line.element)}});
        }
    }
    return addresses;
}

} // namespace

const std::vector<Address>& addressesOf(Graph& graph) {
    return graph.get<listAddresses>();
}

std::optional<std::size_t> partnerInTalk(Graph& graph, std::size_t subject, double time) {
    std::optional<std::size_t> partner;
    double least = infinity;
    // A cut comes a little before the line that it is for.
    const double moment = time + 0.4;
    for (const Address& address : addressesOf(graph)) {
        const double gap = std::max({address.span.start - moment, moment - address.span.end, 0.0});
        if ((address.speaker == subject || address.listener == subject) && gap < least) {
            least = gap;
            partner = address.speaker == subject ? address.listener : address.speaker;
        }
    }
    return partner;
}

} // namespace hitmark
