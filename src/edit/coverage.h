/// A first coverage of the scene's dialogue.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// Of a master, in mm. A room needs a wide lens. Out of doors, that would make specks of all but the nearest.
inline constexpr double indoorLens = 20;
inline constexpr double outdoorLens = 30;
/// The cut to an errand comes this many seconds before the actor gets there.
inline constexpr double errandLead = 1.5;

/// What is known of the scene as it plays. Lines are given by their elements.
struct CoverageHints {
    bool endsOnMaster = false;
    std::optional<TimeRef> closingCut; ///< To that master, if not just after the last line.
    /// Someone who goes off after the talk, and does something where the master would show it small.
    struct Errand {
        std::string actor;
        TimeRef arrival;
        TimeRef end;
    };
    std::optional<Errand> errand;
    /// By actor: how far they are, as the scene opens, from where they are at the first line.
    std::map<std::string, double> metresToGo;
    /// A thing is handled, or two people touch.
    struct Business {
        double metresApart = 0;   ///< Those who talk.
        bool followsLine = false; ///< It starts in the silence before the next.
    };
    std::map<Uid, Business> business;
};

/// Adds a master, over-the-shoulders and close-ups for those who speak, and cuts among them on the lines. It needs no
/// stage. The first shot that it makes is the master, unless the scene has shots already. Those that are tied to lines
/// are replaced. Refuses a scene with no lines.
Result<Edit> coverConversation(const Scene& written, const CoverageHints& hints = {});

} // namespace hitmark
