/// A small view of a model, apart from the scene.
#pragma once

#include "ui/views/picture_widget.h"

#include <QElapsedTimer>
#include <QTimer>

namespace hitmark::ui {

/// Plays a stage over and over. Dragging turns it.
class ModelPreview : public PictureWidget {
    Q_OBJECT

public:
    ModelPreview();

    void setStage(Stage stage);
    /// `player` needs only its asset, model and colour.
    void playOnTheSpot(const ClipPtr& clip, StageActor player);

protected:
    void paint(QPainter& painter) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    Stage m_stage;
    std::vector<Bounds> m_extent;
    Orbit m_orbit{.pitch = 0.25};
    QPointF m_lastPointer;
    QTimer m_ticker;
    QElapsedTimer m_clock;
};

} // namespace hitmark::ui
