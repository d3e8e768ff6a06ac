/// The timeline's hit tests and drags.
#pragma once

#include "edit/time_edits.h"
#include "editor/timeline/rows.h"
#include "editor/timeline/time_axis.h"

namespace hitmark {

inline constexpr double rowHeight = 22;

/// The rows of the timeline, and what the pointer does on them. Pixels are those of the widget.
class TimelineController {
public:
    /// How far outside the selection its scaling brackets are.
    static constexpr double bracketGap = 13;

    /// A mark, cue or line that something can be dropped on.
    struct TieTarget {
        Uid element = 0;
        MarkMoment moment = MarkMoment::Arrival;
        Vec2 pixel{0};
    };
    struct Hit {
        enum class Part { Body, Start, End };
        UidSet elements; ///< All those at that spot, on a row that sums up others.
        TimelineItem item;
        Part part = Part::Body;
    };

    /// Keeps references to both.
    TimelineController(Editor& editor, const TimeAxis& axis) : m_editor(editor), m_axis(axis) {}

    const std::vector<TimelineRow>& rows() const;
    void invalidate() { m_stale = true; }
    bool isCollapsed(Uid actor) const { return m_collapsed.contains(actor); }
    void toggleCollapsed(Uid actor);

    /// Where the rows are shown.
    void setArea(double top, double height);
    /// How many rows stay put while the rest scroll under them. None do if that would leave no room for the rest.
    std::size_t fixedRows() const;
    /// Where the fixed rows end.
    double fixedBottom() const { return m_top + static_cast<double>(fixedRows()) * rowHeight; }
    double rowCenter(std::size_t index) const;
    /// Whether its middle has scrolled under the fixed rows.
    bool isCovered(std::size_t index) const { return index >= fixedRows() && rowCenter(index) < fixedBottom(); }
    /// Null between and beyond the rows.
    const TimelineRow* rowAt(double y) const;
    std::optional<Hit> hitAt(const Vec2& pixel) const;
    /// 0 if there is none.
    Uid lineAt(const Vec2& pixel) const;
    std::optional<TieTarget> tieTargetAt(const Vec2& pixel, const UidSet& excluded) const;
    /// From the first selected item to the last, if they differ. Its ends on the summary row scale the selection.
    std::optional<TimeSpan> selectedSpan() const;

    const std::optional<Marquee>& marquee() const { return m_marquee; }
    const std::optional<TieTarget>& tieTarget() const { return m_tieTarget; }

    /// During a drag among too many keys to preview, where the selection will land. Otherwise empty.
    const TimeMap& landing() const { return m_landing; }

    /// Begins a gesture in the editor.
    void press(const Pointer& pointer);
    /// Adds a strip to the actor under the pointer, or else the active one; tied, if it is dropped on a mark.
    void dropClip(const std::string& clip, const Vec2& pixel);

    double scroll = 0; ///< How far the rows that are not fixed have moved up.

private:
    /// A copy with only what can be tied to. A drag looks in that, so that it cannot push its targets away.
    std::shared_ptr<const TimelineController> tieTargetsNow() const;
    Gesture moveGesture(const Hit& hit, const Pointer& start);
    Gesture trimGesture(const Hit& hit);
    /// `retimingAt` gives nothing where it has previewed something else itself.
    Gesture retimeGesture(const QString& label, const UidSet& moving,
                          std::function<TimeMap(const Pointer&)> retimingAt);
    std::optional<Gesture> scaleGesture(const Pointer& start);
    UidSet itemsIn(const Marquee& box) const;

    Editor& m_editor;
    const TimeAxis& m_axis;
    double m_top = 0;
    double m_height = 0;
    UidSet m_collapsed;
    mutable std::vector<TimelineRow> m_rows;
    mutable std::size_t m_fixedRows = 0;
    mutable bool m_stale = true;
    std::optional<Marquee> m_marquee;
    std::optional<TieTarget> m_tieTarget;
    TimeMap m_landing;
};

/// On a frame if snapping is on; Ctrl turns snapping the other way.
double snappedTime(Editor& editor, const Pointer& pointer, double time);

} // namespace hitmark
