/// What the timeline shows: its rows, and the items on them.
#pragma once

#include "edit/edit.h"
#include "editor/kind_table.h"
#include "editor/labels.h"

#include <QString>

namespace hitmark {

/// One element that has a time.
struct TimelineItem {
    Uid element = 0;
    const KindStyle* style = nullptr; ///< Never null on a row.
    TimeSpan span;
    QString label;
    std::string anchor; ///< What its start is tied to, if anything.
    Uid anchorElement = 0;
    double anchorTime = 0;
    std::optional<double> beat;      ///< Of an action.
    bool pinned = false;             ///< A mark with a time of its own.
    std::optional<Vec3> tint;        ///< Of a line: its speaker's colour.
    std::optional<double> playsFrom; ///< Of a shot; nothing if it has given way.

    Kind kind() const { return style->kind; }
    /// The moment by which it is moved and tied.
    double grip() const { return beat.value_or(span.start); }
    bool isBar() const { return kind()->property(prop::start.name) != nullptr; }
    /// A bar with no `end` has a length that is not its own to set, as a shot and a sound have.
    bool canBeTrimmed() const { return !isBar() || kind()->property(prop::end.name) != nullptr; }
};

struct RowSource;

struct TimelineRow {
    enum class Type {
        Summary, ///< Of the moments and the actors.
        Moments, ///< The things of one kind that are instants, such as the cues.
        Actor,   ///< Sums up the details of an actor, or of any other thing that takes keys.
        Detail,
    };
    Type type = Type::Detail;
    QString label;
    Uid actor = 0;
    std::vector<TimelineItem> items;         ///< By start.
    std::shared_ptr<const RowSource> source; ///< On an actor's own row.
    bool isLowerHalf = false;                ///< The shots take two rows, to have room for their pictures.
    bool staysInSight = false;               ///< The summary, shots, lines and cues do, and they come first.
};

/// A summary; the shots, lines and cues; the other things that have a time, such as sounds; and each actor, followed by
/// its details unless it is in `collapsed`.
/// `earlier` is any earlier result, from which the rows of unchanged actors are taken.
/// If more than `roomInSight` rows would stay in sight, the speakers share one; and then the shots take only one.
std::vector<TimelineRow> buildRows(const Scene& scene, const Stage& stage, const UidSet& collapsed,
                                   std::vector<TimelineRow> earlier = {}, std::size_t roomInSight = SIZE_MAX);

/// The next time after `time` (or before, for -1) at which the actor has a key, mark or strip, or there is a cue.
/// With actor 0, those of all actors count.
std::optional<double> adjacentEvent(const Scene& scene, const Stage& stage, Uid actor, double time, int direction);

} // namespace hitmark
