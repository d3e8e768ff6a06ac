#pragma once

#include "edit/edit.h"

namespace hitmark {

using TimeMap = std::function<double(double)>;

/// Moves keys, strips, cues and links in time, and pins marks. A tied time stays tied, with another offset.
Scene retime(const Snapshot& from, const UidSet& elements, const TimeMap& map);
/// Ties the start of an element to `offset` seconds after a mark or cue, keeping its length.
Scene tie(const Snapshot& from, Uid element, Uid markOrCue, bool leave, double offset = 0);
/// Makes tied times plain, and unpins marks.
Scene untie(const Snapshot& from, const UidSet& elements);

/// Moves one end of a strip or link, or the end of a mark's hold. A strip's content stays where it is in time.
Scene trim(const Snapshot& from, Uid element, bool atEnd, double time);

/// Opens a gap at `at` across the whole scene, or with negative `seconds` cuts out what follows it.
Scene insertTime(const Snapshot& from, double at, double seconds);

/// Copied keys, strips, cues and links.
class Clipboard {
public:
    bool empty() const { return m_items.empty(); }
    /// From the first item's start to the last one's end.
    TimeSpan span() const { return m_span; }

    /// Keeps what it had if none of the elements can be copied. Returns how many were.
    std::size_t copy(const Snapshot& from, const UidSet& elements);
    /// Starts them at `time`. Items from one actor go to `actor` unless that is 0; the rest go back to their own.
    Edit paste(const Snapshot& onto, double time, Uid actor) const;

private:
    struct Item {
        Element element; ///< With plain times.
        Uid parent = 0;
        bool staysWithParent = false;
    };
    std::vector<Item> m_items;
    TimeSpan m_span;
};

} // namespace hitmark
