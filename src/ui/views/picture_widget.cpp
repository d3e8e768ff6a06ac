#include "ui/views/picture_widget.h"

#include "ui/theme.h"

#include <QOpenGLContext>
#include <QPainter>
#include <QScopedValueRollback>

namespace hitmark::ui {

PictureWidget::PictureWidget() {
    setMinimumSize(160, 120);
    QSurfaceFormat antiAliased = QSurfaceFormat::defaultFormat();
    antiAliased.setSamples(4);
    setFormat(antiAliased);
}

PictureWidget::~PictureWidget() {
    if (context()) {
        context()->disconnect(this);
    }
    releaseRenderer();
}

void PictureWidget::initializeGL() {
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &PictureWidget::releaseRenderer);
    try {
        m_renderer = std::make_unique<Renderer>();
    } catch (const std::runtime_error& error) {
        m_failure = error.what();
    }
}

// Qt paints during a resize and again straight after it, and only the second picture is ever seen.
void PictureWidget::resizeEvent(QResizeEvent* event) {
    const QScopedValueRollback resizing(m_resizing, true);
    QOpenGLWidget::resizeEvent(event);
    update();
}

void PictureWidget::paintEvent(QPaintEvent* event) {
    if (!m_resizing) {
        QOpenGLWidget::paintEvent(event);
    }
}

void PictureWidget::releaseRenderer() {
    makeCurrent();
    m_renderer.reset();
    doneCurrent();
}

void PictureWidget::draw(const Picture& picture, const Camera& camera) {
    if (m_renderer) {
        m_renderer->draw(picture, camera, devicePixelRatioF());
        return;
    }
    QPainter painter(this);
    painter.fillRect(rect(), colors::well);
    painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, m_failure);
}

} // namespace hitmark::ui
