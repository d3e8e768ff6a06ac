#include "ui/dialogs/model_preview.h"

#include "stage/extent.h"
#include "stage/features/actor/actor.h"
#include "stage/features/play/play.h"

#include <QMouseEvent>

namespace hitmark::ui {

ModelPreview::ModelPreview() {
    connect(&m_ticker, &QTimer::timeout, this, qOverload<>(&QWidget::update));
}

void ModelPreview::setStage(Stage stage) {
    m_stage = std::move(stage);
    const Frame first = evaluate(m_stage, 0);
    m_extent.clear();
    for (std::size_t i = 0; i < m_stage.actors.size(); ++i) {
        m_extent.push_back(extentOf(m_stage.actors[i], first.actors[i]));
    }
    m_clock.start();
    const bool moves =
        std::ranges::any_of(m_stage.actors, [](const StageActor& actor) { return !stripsOf(actor).empty(); });
    if (moves) {
        m_ticker.start(40);
    } else {
        m_ticker.stop();
    }
    update();
}

void ModelPreview::playOnTheSpot(const ClipPtr& clip, StageActor player) {
    Strips strips;
    strips.strips.push_back({.clip = clip, .fade = 0, .rootMotion = RootMotion::Remove});
    player.parts = {std::make_shared<const Appearance>(), std::make_shared<const Strips>(std::move(strips))};
    Stage stage{.duration = std::max(clip->duration(), 0.1)};
    stage.actors.push_back(std::move(player));
    setStage(std::move(stage));
}

void ModelPreview::paint(QPainter& painter) {
    const Vec2 pixels(width(), height());
    m_orbit.frame(m_extent, pixels);
    const Frame frame = evaluate(m_stage, std::fmod(static_cast<double>(m_clock.elapsed()) / 1000, m_stage.duration));
    draw(painter, Picture::of(m_stage, frame), m_orbit.camera(pixels));
}

void ModelPreview::mousePressEvent(QMouseEvent* event) {
    m_lastPointer = event->position();
}

void ModelPreview::mouseMoveEvent(QMouseEvent* event) {
    const QPointF moved = event->position() - std::exchange(m_lastPointer, event->position());
    m_orbit.yaw -= moved.x() / 120;
    m_orbit.pitch = std::clamp(m_orbit.pitch + moved.y() / 120, -1.5, 1.5);
    update();
}

} // namespace hitmark::ui
