/// The Curves panel. It paints what a `CurveController` lays out, and hands it the pointer.
#pragma once

#include "editor/timeline/curve_controller.h"
#include "ui/panels/upkeep.h"
#include "ui/views/time_view.h"

namespace hitmark::ui {

class CurveView : public TimeView {
    Q_OBJECT

public:
    CurveView(Editor& editor, const Actions& actions);

    CurveController& controller() { return m_controller; }

protected:
    void paintBody(QPainter& painter) override;
    void paintHeader(QPainter& painter) override;
    void pressBody(const Pointer& pointer) override { m_controller.press(pointer); }
    void pressHeader(const Pointer& pointer) override;
    void selectAt(const Vec2& pixel) override;
    void scrollRows(double pixels) override;
    QRect readout() const override { return m_readout; }

private:
    /// A graph's name, or under the chosen graph, one of its curves.
    struct Row {
        CurveGraph graph;
        std::optional<std::size_t> component;
        QRectF area;
    };
    std::vector<Row> rows() const;
    void paintValueGrid(QPainter& painter, const CurveGraph& graph);
    void paintPoints(QPainter& painter, const CurveGraph& graph);

    CurveController m_controller;
    double m_scroll = 0;
    QRect m_readout;
    Upkeep m_upkeep{*this, [this] { m_controller.followSelection(); }};
};

} // namespace hitmark::ui
