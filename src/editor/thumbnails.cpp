#include "editor/thumbnails.h"

#include "editor/latest_job.h"
#include "output/projector.h"

namespace hitmark {

Thumbnails::Thumbnails(Editor& editor)
    : m_editor(editor), m_projector(std::make_shared<std::optional<Projector>>()),
      m_job(std::make_unique<LatestJob<Thumbnail>>(
          [this](const Thumbnail& drawn) { take(drawn); },
          // The editor works without them, so this is no reason to interrupt the user.
          [](const QString& cause) { qWarning("%s", qUtf8Printable(cause)); })) {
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

Thumbnails::~Thumbnails() {
    m_job->finishWith([projector = m_projector] { projector->reset(); });
}

void Thumbnails::take(const Thumbnail& drawn) {
    m_images[drawn.shot] = drawn.image;
    emit changed();
}

void Thumbnails::redraw() {
    std::erase_if(m_images, [this](const auto& entry) { return !m_editor.stage().times.contains(entry.first); });
    if (m_editor.stage().shots.empty()) {
        return;
    }
    using Job = LatestJob<Thumbnail>;
    m_job->start([projector = m_projector, stage = m_editor.document().sharedStage()](const Job::Poll& poll,
                                                                                      const Job::Report& report) {
        Projector& drawer = *projector ? **projector : projector->emplace();
        const Vec2 size = glm::round(Vec2(stage->aspect, 1) * double{height});
        for (std::size_t i = 0; i < stage->shots.size(); ++i) {
            poll();
            const Shot& shot = stage->shots[i];
            if (!shot.isWritten()) {
                continue;
            }
            const double end = i + 1 < stage->shots.size() ? stage->shots[i + 1].start : stage->duration;
            const double middle = (shot.start + std::max(shot.start, end)) / 2;
            report({shot.element, drawer.draw(*stage, middle, Projector::viewAt(*stage, middle, size, shot.camera))});
        }
    });
}

} // namespace hitmark
