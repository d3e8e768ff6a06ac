#include "editor/thumbnails.h"

#include "output/projector.h"

namespace hitmark {

Thumbnails::Thumbnails(Editor& editor) : m_editor(editor) {
    m_delay.setSingleShot(true);
    m_delay.setInterval(300);
    connect(&m_delay, &QTimer::timeout, this, &Thumbnails::redraw);
    connect(&editor.document(), &Document::committed, &m_delay, qOverload<>(&QTimer::start));
    connect(&editor.simulator(), &Simulator::advanced, this, [this] {
        if (!m_editor.simulator().isBusy()) {
            m_delay.start();
        }
    });
}

void Thumbnails::redraw() {
    std::erase_if(m_images, [this](const auto& entry) { return !m_editor.stage().times.contains(entry.first); });
    if (m_editor.stage().shots.empty()) {
        return;
    }
    m_worker.start([this, stage = m_editor.stage()](const Worker::Link& link) {
        // Kept from one job to the next, as it is slow to make.
        thread_local Projector projector;
        for (std::size_t i = 0; i < stage.shots.size(); ++i) {
            link.poll();
            const Shot& shot = stage.shots[i];
            const double time = (shot.start + std::max(shot.start, i + 1 < stage.shots.size() ? stage.shots[i + 1].start
                                                                                              : stage.duration)) /
                                2;
            const QImage image = projector.draw(
                stage, time,
                Projector::viewAt(stage, time, glm::round(Vec2(stage.aspect, 1) * double{height}), shot.camera));
            link.post([this, image, element = shot.element] {
                m_images[element] = image;
                emit changed();
            });
        }
    });
}

} // namespace hitmark
