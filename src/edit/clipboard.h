/// Copying and pasting what has a time: keys, strips, cues and links.
#pragma once

#include "edit/edit.h"

namespace hitmark {

class Clipboard {
public:
    bool empty() const { return m_items.empty(); }
    /// From the first item's start to the last one's end.
    TimeSpan span() const { return m_span; }

    /// Whether all the items are from one actor, and would mean as much on another.
    bool suitsAnyActor() const;

    /// Keeps what it had if none of the elements can be copied. Returns how many were.
    std::size_t copy(const Snapshot& from, const UidSet& elements);
    /// Starts them at `time`. Items from one actor go to `actor` unless that is 0; the rest go back to their own.
    /// They are tied to what the playhead is on, if `time` is there, and otherwise keep the ties that they had.
    Edit paste(const Snapshot& onto, double time, Uid actor) const;

private:
    struct Item {
        Element element;
        Uid parent = 0; ///< 0 for a thing, which goes in the scene itself.
        double start = 0;
        bool staysWithParent = false;
        std::map<std::string, double> seconds; ///< What each of its times came to, by its text.
    };

    std::vector<Item> m_items;
    TimeSpan m_span;
};

} // namespace hitmark
