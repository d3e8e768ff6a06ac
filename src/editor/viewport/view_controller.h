/// Navigating in a viewport, and choosing what a press in it does.
#pragma once

#include "editor/viewport/handles.h"

namespace hitmark {

enum class ViewPreset { Perspective, Top, Front, Side };

/// One view of the stage: its camera, and what the pointer does in it.
class ViewController {
public:
    explicit ViewController(Editor& editor) : m_editor(editor) {}

    /// Through a camera, it sees a little more than that does all round; see `frameSize`.
    Camera camera() const;
    /// The camera that it looks through, if any.
    std::optional<std::size_t> lookedThrough() const;
    /// Of that camera's own picture, in the middle of the view.
    Vec2 frameSize() const;
    const std::optional<Marquee>& marquee() const { return m_marquee; }
    QString name() const;

    /// Begins a gesture in the editor, which then takes the pointer's moves and its release.
    void press(Qt::MouseButton button, const Pointer& pointer);
    /// Selects the mark or actor there, unless it already is, or else nothing.
    void selectAt(const Vec2& pixel);
    /// Keeps the point under the pointer where it is.
    void zoom(const Vec2& pixel, double steps);
    void frameSelection();
    void frameAll();
    /// Until it is next framed, a view that is made narrower shows the same from side to side, at a smaller scale.
    void keepSidesInSight() { m_keptAspect = std::max(m_keptAspect, size.x / size.y); }
    void look(ViewPreset preset);
    Vec3 groundAt(const Vec2& pixel) const {
        return standingPointFor(m_editor.snapshot(), touchAt(m_editor, camera(), pixel));
    }

    Orbit orbit;
    Vec2 size{800, 500};
    /// A plan view pans where another would orbit.
    bool staysOverhead = false;
    /// A camera to look through, or 0 for the cut. Navigating then flies that camera.
    std::optional<Uid> through;
    /// Where the pointer is, while it is over this view or dragging from it.
    std::optional<Vec2> pointerAt;
    /// One view of those side by side says what is being asked for.
    bool showsPrompts = false;

private:
    Gesture navigation(Qt::MouseButton button, const Pointer& start);
    Gesture flight(std::size_t flown, Qt::MouseButton button, const Pointer& start);
    Gesture leftButton(const Pointer& pointer);
    Gesture grab(Uid element, const Vec3& anchor, const Pointer& pointer, const QString& label);
    Gesture grabActor(Uid actor, const Pointer& pointer);
    Gesture boxSelection(const Pointer& pointer);
    Gesture pathTool(const Pointer& pointer);
    Gesture placeMark(const Edit& edit, const Vec3& position, const QString& label,
                      std::optional<Uid> touched = std::nullopt);
    void frameBoxes(const std::vector<Bounds>& boxes);

    Editor& m_editor;
    double m_keptAspect = 0;
    std::optional<Marquee> m_marquee;
};

} // namespace hitmark
