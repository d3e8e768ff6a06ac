#include "ui/views/picture_widget.h"

#include "ui/theme.h"

#include <QPainter>

namespace hitmark::ui {

PictureWidget::PictureWidget(Editor* editor) : m_followed(editor) {
    setMinimumSize(160, 120);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAttribute(Qt::WA_OpaquePaintEvent);
    connect(&m_screen, &Screen::improved, this, qOverload<>(&QWidget::update));
    if (editor) {
        connect(editor, &Editor::redraw, this, qOverload<>(&QWidget::update));
        connect(&editor->playback(), &Playback::stateChanged, this, [this, wasPlaying = false]() mutable {
            if (const bool isPlaying = m_followed->playback().rate() != 0;
                std::exchange(wasPlaying, isPlaying) != isPlaying) {
                update();
            }
        });
    }
}

void PictureWidget::paintEvent(QPaintEvent* /*event*/) {
    {
        QPainter painter(this);
        paint(painter);
    }
    emit painted();
}

void PictureWidget::hideEvent(QHideEvent* /*event*/) {
    m_screen.sleep();
}

Screen::Conditions PictureWidget::conditions() const {
    if (!m_followed) {
        return {.pixelRatio = devicePixelRatioF()};
    }
    // The views of a window share two thirds of a frame. The rest goes on posing, the overlays and the panels.
    const double ofAll = 0.68 / std::clamp(m_followed->stage().fps, 12.0, 30.0);
    double ofOthers = 0;
    for (const PictureWidget* other : window()->findChildren<PictureWidget*>()) {
        ofOthers +=
            other != this && other->isVisible() && other->window() == window() ? other->m_screen.draftSeconds() : 0;
    }
    return {.pixelRatio = devicePixelRatioF(),
            .mayDraft = m_followed->modes().drafts,
            .isPlaying = m_followed->playback().rate() != 0,
            .allowed = std::max(ofAll - ofOthers, 0.4 * ofAll)};
}

void PictureWidget::fill(QPainter& painter, const std::function<Screen::Shown()>& picture) {
    painter.save();
    try {
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        const auto [image, covered] = picture();
        const Vec2 corner = glm::round((Vec2(width(), height()) - covered) / 2.0);
        const QRect area = QRectF(corner.x, corner.y, covered.x, covered.y).toRect();
        for (const QRect& side : QRegion(rect()).subtracted(area)) {
            painter.fillRect(side, colors::rule);
        }
        painter.drawImage(area, image);
    } catch (const std::runtime_error& error) {
        painter.fillRect(rect(), colors::well);
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, error.what());
    }
    painter.restore();
}

void PictureWidget::draw(QPainter& painter, Picture picture, const Camera& camera) {
    fill(painter, [&] { return m_screen.show(std::move(picture), camera, conditions()); });
}

void PictureWidget::drawCut(QPainter& painter, const Vec2& frameSize) {
    Editor& editor = required(m_followed);
    Reel reel{editor.document().sharedStage(), {}, frameSize, {width(), height()}, devicePixelRatioF()};
    for (const StageActor& actor : reel.stage->actors) {
        if (!editor.isVisible(actor.element)) {
            reel.hidden.insert(actor.element);
        }
    }
    const auto posed = [&]() -> const Frame& { return editor.frame(); };
    fill(painter, [&] { return m_screen.show(reel, editor.time(), posed, conditions()); });
}

} // namespace hitmark::ui
