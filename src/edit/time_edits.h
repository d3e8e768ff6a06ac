/// Moving things in time: dragging, trimming, tying to marks, and inserting or removing time.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// From the seconds at which something is to those at which it should be.
using TimeMap = std::function<double(double)>;

/// Moves keys, strips, cues and links in time, and pins marks. A tied time stays tied, with another offset.
Scene retime(const Snapshot& from, const UidSet& elements, const TimeMap& map);
/// Ties the start of an element to `offset` seconds after a mark or cue, keeping its length.
Scene tie(const Snapshot& from, Uid element, Uid markOrCue, MarkMoment moment, double offset = 0);
/// Holds the mark or action until that moment of another, a cue or a line.
Scene waitFor(const Snapshot& from, Uid mark, Uid markOrCue, MarkMoment moment);
/// Makes tied times plain, and unpins marks.
Scene untie(const Snapshot& from, const UidSet& elements);

/// Moves one end of a strip or link, or the end of a mark's hold. A strip's content stays where it is in time.
Scene trim(const Snapshot& from, Uid element, bool atEnd, double time);

/// Opens a gap at `at` across the whole scene, or with negative `seconds` cuts out what follows it.
Scene insertTime(const Snapshot& from, double at, double seconds);

/// Writes out the start that an element has without saying so.
void spellOutStart(Element& element, const Stage& stage);
/// Rewrites each of the element's times, `shift` seconds later, as one that is tied to nothing.
void makeTimesPlain(Element& element, const Stage& stage, double shift = 0);

} // namespace hitmark
