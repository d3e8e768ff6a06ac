/// A first coverage of the scene's dialogue.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// What is known of the scene as it plays. Lines are given by their elements.
struct CoverageHints {
    bool endsOnMaster = false;
    /// By actor: how far they are, as the scene opens, from where they are at the first line.
    std::map<std::string, double> metresToGo;
    /// The lines during whose shots a thing is handled or two people touch, with the metres between those who talk.
    std::map<Uid, double> business;
};

/// Adds a master, over-the-shoulders and close-ups for those who speak, and cuts among them on the lines. It needs no
/// stage. The first shot that it makes is the master, unless the scene has shots already. Those that are tied to lines
/// are replaced. Refuses a scene with no lines.
Result<Edit> coverConversation(const Scene& written, const CoverageHints& hints = {});

} // namespace hitmark
