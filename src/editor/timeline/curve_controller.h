/// The curve editor's graphs, points and drags.
#pragma once

#include "edit/key_edits.h"
#include "editor/timeline/time_axis.h"

namespace hitmark {

/// What the curve editor can show of an actor: its path, or one keyed property.
struct CurveGraph {
    QString label;
    Subject subject;
    std::optional<Keyable> keyable; ///< Nothing for the path.

    int curveCount() const { return keyable ? keyable->width() : 2; }
    bool operator==(const CurveGraph&) const = default;
};

/// The curves of the active actor, and what the pointer does on them. Pixels are those of the widget.
class CurveController {
public:
    /// For a path, component 0 is the speed and 1 the acceleration.
    struct Point {
        enum class Type { Key, HandleIn, HandleOut, Mark };
        Type type = Type::Key;
        Uid element = 0;
        std::size_t index = 0; ///< In its track, or in its path.
        int component = 0;
        Vec2 pixel{0};
        Vec2 keyPixel{0}; ///< Where a handle comes from.
    };

    /// Keeps references to both.
    CurveController(Editor& editor, const TimeAxis& axis) : m_editor(editor), m_axis(axis) {}

    std::vector<CurveGraph> graphs() const;
    /// The chosen one, or else the first.
    std::optional<CurveGraph> graph() const;
    void choose(const CurveGraph& graph) { m_chosen = graph; }
    /// Shows the graph that the primary selection is part of.
    void followSelection();

    Vec3 valueAt(const CurveGraph& graph, double time) const;
    std::vector<Point> points() const;
    std::optional<Point> pointAt(const Vec2& pixel) const;

    /// Fits the curves between two rows of pixels, unless one is being dragged.
    void fitValues(double top, double bottom);
    double yOf(double value) const { return m_zeroY - value * m_pixelsPerUnit; }
    double valueAtY(double y) const { return (m_zeroY - y) / m_pixelsPerUnit; }
    const std::optional<Marquee>& marquee() const { return m_marquee; }

    /// Begins a gesture in the editor.
    void press(const Pointer& pointer);

    std::array<bool, 3> shown{true, true, true};

private:
    Gesture keyDrag(const CurveGraph& graph, const Point& point, const Pointer& start);
    Gesture handleDrag(const CurveGraph& graph, const Point& point);

    Editor& m_editor;
    const TimeAxis& m_axis;
    std::optional<CurveGraph> m_chosen;
    std::optional<Marquee> m_marquee;
    double m_zeroY = 0;
    double m_pixelsPerUnit = 1;
};

} // namespace hitmark
