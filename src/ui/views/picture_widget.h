/// The base of every widget that shows a stage.
#pragma once

#include "render/renderer.h"

#include <QOpenGLWidget>

namespace hitmark::ui {

/// A widget that the renderer draws in. It survives being moved to another window, which replaces its context.
class PictureWidget : public QOpenGLWidget {
    Q_OBJECT

public:
    PictureWidget();
    ~PictureWidget() override;

protected:
    /// Call from `paintGL`.
    void draw(const Picture& picture, const Camera& camera);
    void initializeGL() override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void releaseRenderer();

    std::unique_ptr<Renderer> m_renderer;
    QString m_failure;
    bool m_resizing = false;
};

} // namespace hitmark::ui
