#pragma once

#include "edit/edit.h"
#include "stage/features/audio/schema.h"
#include "stage/features/keys/schema.h"
#include "stage/features/shot/schema.h"

#include <QString>

namespace hitmark {

/// One thing on the timeline.
struct TrackItem {
    Uid element = 0;
    Kind kind = kinds::key;
    TimeSpan span;
    QString label;
    std::string anchor; ///< What its start is tied to, if anything.
    Uid anchorElement = 0;
    double anchorTime = 0;
    bool pinned = false; ///< A mark with a time of its own.

    bool isBar() const { return kind->property(prop::start.name) != nullptr; }
    /// A shot ends where the next starts, and a sound when its file does.
    bool canBeTrimmed() const { return kind != kinds::shot && kind != kinds::audio; }
};

struct RowSource;

struct Track {
    enum class Type { Summary, Cues, Actor, Detail };
    Type type = Type::Detail;
    QString label;
    Uid actor = 0;
    std::vector<TrackItem> items;            ///< By start.
    std::shared_ptr<const RowSource> source; ///< On an actor's own row.
    bool isLowerHalf = false;                ///< The shots take two rows, to have room for their pictures.
};

/// What an element is called in lists and on the timeline.
QString labelOf(const Element& element);

/// "Position", or "head rotation".
QString trackLabel(const std::string& part, Keyable keyable);

/// A summary, the shots, the sounds, the cues, and each actor followed by its details unless it is in `collapsed`.
/// `earlier` is any earlier result, from which the rows of unchanged actors are taken.
std::vector<Track> buildTracks(const Scene& scene, const Stage& stage, const UidSet& collapsed,
                               std::vector<Track> earlier = {});

/// The next time after `time` (or before, for -1) at which the actor has a key, mark or strip, or there is a cue.
/// With actor 0, those of all actors count.
std::optional<double> adjacentEvent(const Scene& scene, const Stage& stage, Uid actor, double time, int direction);

} // namespace hitmark
