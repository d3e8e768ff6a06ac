/// A first coverage of the scene's dialogue.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// Of a master, in mm. A room needs a wide lens. Out of doors, that would make specks of all but the nearest.
inline constexpr double indoorLens = 20;
inline constexpr double outdoorLens = 30;

/// The metres between two people, past which they are left to the master.
inline constexpr double widestTwoShot = 2.5;

/// What is known of the scene as it plays. Lines are given by their elements.
struct CoverageHints {
    bool endsOnMaster = false;
    std::optional<TimeRef> closingCut; ///< To that master, if not just after the last line.
    /// A full shot of what the master would miss or show small: a vehicle that comes or goes, a door that someone
    /// comes or goes by, or someone's last errand.
    struct Cutaway {
        std::string actor;
        TimeRef framed;               ///< The camera waits where the actor is then.
        std::optional<TimeRef> start; ///< Without it, it takes the place of the master.
        std::optional<TimeRef> end;   ///< When the master takes over. None that closes has one.
        std::string size = "full";
        std::string with; ///< A second subject, or empty.
    };
    /// Before the talk, one straight after another: a door, a vehicle as it comes, someone who gets out or fetches a
    /// thing.
    std::vector<Cutaway> opening;
    /// When the vehicle that the scene opens on sets off. If a note makes that later, the master fills the wait.
    std::optional<TimeRef> settingOff;
    /// Whether the master has time of its own after those. If not, it plays the first line too.
    bool leavesLeadIn = false;
    /// Whether the first line can do without that master, if a note leaves it no time.
    bool mayLoseMaster = false;
    /// What a long silence is for, in order. The master shows the rest. Nothing if nobody goes anywhere in it.
    using Pause = std::optional<std::vector<Cutaway>>;
    /// By the line that it follows, up to the end of any business that has a near shot.
    std::map<Uid, Pause> pauses;
    std::vector<Cutaway> closing;
    /// The first of those comes so soon that the master is only for a note that makes the way much longer.
    bool crowdsClosingMaster = false;
    /// The marks at which people stand while they talk together.
    UidSet talkingMarks;
    /// By actor: how far they are, as the scene opens, from where they are at the first line.
    std::map<std::string, double> metresToGo;
    /// A thing is handled, or two people touch.
    struct Business {
        bool staysClose = true;      ///< Those who talk stay near each other, and near where they are.
        bool followsLine = false;    ///< It starts in the silence before the next.
        bool setsOffInLine = false;  ///< For that, the speaker is on their way as they speak.
        double lead = 0;             ///< Before the line, from which the hands are on their way.
        std::optional<TimeRef> done; ///< When a near shot of it is over, if a long silence follows.
        Pause afterwards;            ///< From then on.
        /// Just before the two come together in that silence, for a hand-over or a greeting.
        std::optional<TimeRef> meeting;
        /// Of a take in that silence, where the thing is at hand. A note may yet send them round the table for it.
        std::optional<Cutaway> fetch;
    };
    std::map<Uid, Business> business;
    /// A line that the speaker's first cameras do not suit, since one of the two has gone elsewhere, or may.
    struct Reblocking {
        Uid firstLine = 0; ///< Of that speaker's, since then.
        bool isSpeakerElsewhere = false;
        Uid reply = 0; ///< A line of the listener's, just before or after, for which the two are in the same places.
    };
    std::map<Uid, Reblocking> reblockings;
};

/// Adds a master, over-the-shoulders and close-ups for those who speak, and cuts among them on the lines. It needs no
/// stage. The first shot that it makes is the master, unless the scene has shots already. Those that are tied to lines
/// are replaced. Refuses a scene with no lines.
Result<Edit> coverConversation(const Scene& written, const CoverageHints& hints = {});

} // namespace hitmark
