/// The base of the panels that have a time axis.
#pragma once

#include "editor/timeline/time_axis.h"
#include "ui/actions.h"

#include <QPainter>
#include <QWidget>

namespace hitmark::ui {

/// What the timeline and the curve editor share: a ruler, the playhead, the loop range, zooming and panning.
/// A header runs down the left. The body is kept as a picture, so a move of the playhead repaints only two strips.
class TimeView : public QWidget {
    Q_OBJECT

public:
    static constexpr int rulerHeight = 24;
    static constexpr int headerWidth = 210;

    const TimeAxis& axis() const { return m_axis; }
    /// Shows the whole scene, and goes on doing so until the user zooms or pans.
    void frameAll();
    bool showsWholeScene() const { return m_followsScene; }
    QSize sizeHint() const override { return {600, 232}; }

protected:
    TimeView(Editor& editor, const Actions& actions);

    Editor& editor() const { return m_editor; }
    QRect body() const { return rect().adjusted(headerWidth, rulerHeight, 0, 0); }
    QRect header() const { return {0, rulerHeight, headerWidth, height() - rulerHeight}; }

    /// Paints all of it afresh, which a plain `update` does not.
    void refresh();

    /// What it paints must not depend on the playhead.
    virtual void paintBody(QPainter& painter) = 0;
    virtual void paintHeader(QPainter& painter) = 0;
    virtual void pressBody(const Pointer& pointer) = 0;
    virtual void pressHeader(const Pointer& pointer) = 0;
    /// Selects what a context menu at `pixel` should be about.
    virtual void selectAt(const Vec2& pixel) = 0;
    virtual void hover(const Vec2& /*pixel*/) {}
    virtual void scrollRows(double /*pixels*/) {}
    /// The part of the header that shows values at the playhead.
    virtual QRect readout() const { return {}; }

    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void fitIfFollowing();
    void pressRuler(const Pointer& pointer);
    void followPlayhead();
    void keepBody();
    void paintRuler(QPainter& painter) const;
    void paintPlayhead(QPainter& painter) const;
    double tickInterval() const;
    std::vector<double> tickTimes() const;
    QString textOf(double time) const;
    /// The playhead's, on the ruler.
    QRectF playheadLabel() const;
    /// All that looks as it does because the playhead is where it is.
    QRegion playheadRegion() const;

    Editor& m_editor;
    const Actions& m_actions;
    TimeAxis m_axis{headerWidth};
    bool m_followsScene = true;
    QFont m_font;
    QPixmap m_body;
    bool m_isBodyStale = true;
    bool m_dragsInBody = false; ///< Such a drag may show things that are no part of the scene, such as a marquee.
    QRegion m_playheadRegion;
    std::optional<TimeSpan> m_loop;
};

} // namespace hitmark::ui
