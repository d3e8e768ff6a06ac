#include "editor/simulator.h"

#include <QElapsedTimer>
#include <utility>

namespace hitmark {

void Simulator::follow(const Stage& stage, double until) {
    if (stage.signature == 0) {
        forget();
        return;
    }
    if (std::exchange(m_signature, stage.signature) != stage.signature) {
        // Of the two, the one that covers more.
        if (m_fresh && (!m_stale || m_fresh->end() >= m_stale->end())) {
            m_stale = m_fresh;
        }
        m_fresh.reset();
        m_run = std::make_shared<Run>();
        m_run->stage = stage;
        m_running = m_failed = false;
    }
    const bool isAffordable = Recording::problemWith(stage.agentCount(), until).empty();
    m_run->until = std::max(m_run->until.load(), isAffordable ? until : stage.duration);
    resume();
}

void Simulator::resume() {
    if (m_running || m_failed || reached() > m_run->until) {
        return;
    }
    m_running = true;
    m_worker.start([this, run = m_run](const Worker::Link& link) {
        QElapsedTimer sincePost;
        sincePost.start();
        try {
            run->simulation = run->simulation ? std::move(run->simulation) : std::make_unique<Simulation>(run->stage);
            for (bool done = false; !done;) {
                run->simulation->advance(link.poll);
                done = run->simulation->end() > run->until;
                if (done || sincePost.elapsed() > 40) {
                    sincePost.restart();
                    link.post([this, done, recording = run->simulation->recording()] {
                        m_fresh = recording;
                        m_running = !done;
                        if (done) {
                            m_stale.reset();
                            resume();
                        }
                        emit advanced();
                    });
                }
            }
        } catch (const FileError& error) {
            link.post([this, cause = QString(error.what())] {
                m_running = false;
                m_failed = true;
                emit failed(cause);
                emit advanced();
            });
        }
    });
}

} // namespace hitmark
