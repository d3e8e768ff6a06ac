/// The scratch voices, and who gets which.
#pragma once

#include "stage/features/say/speech.h"
#include "stage/graph/graph.h"

namespace hitmark {

struct NamedVoice {
    std::string name; ///< One of the attribute's choices. Once those run out, `voice` is a variation of it.
    Voice voice;

    bool operator==(const NamedVoice&) const = default;
};

/// Nothing for `none`, or a name that is not a voice's.
std::optional<NamedVoice> voiceNamed(std::string_view name);
/// That which no other speaker has. `actor` may be 0.
const NamedVoice& ownVoiceOf(Graph& graph, Uid actor);

} // namespace hitmark
