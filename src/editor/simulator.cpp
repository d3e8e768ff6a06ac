#include "editor/simulator.h"

#include "editor/latest_job.h"

#include <QElapsedTimer>

#include <atomic>
#include <utility>

namespace hitmark {

/// What the jobs for one stage share with the editor's thread.
struct Simulator::Run {
    std::shared_ptr<const Stage> stage;
    std::atomic<double> until = 0;
    std::unique_ptr<Simulation> simulation; ///< Only the jobs touch it.
};

Simulator::Simulator() : Simulator([](const Stage& stage) { return std::make_unique<Simulation>(stage); }) {}

Simulator::Simulator(Factory factory)
    : m_factory(std::move(factory)),
      m_job(std::make_unique<LatestJob<Advance>>([this](const Advance& advance) { take(advance); },
                                                 [this](const QString& cause) { fail(cause); })) {}

Simulator::~Simulator() = default;

void Simulator::follow(const std::shared_ptr<const Stage>& stage, double until) {
    if (stage->signature == 0) {
        forget();
        return;
    }
    if (std::exchange(m_signature, stage->signature) != stage->signature) {
        // Of the two, the one that covers more.
        if (m_fresh && (!m_stale || m_fresh->end() >= m_stale->end())) {
            m_stale = m_fresh;
        }
        m_fresh.reset();
        m_run = std::make_shared<Run>();
        m_run->stage = stage;
        m_running = false;
        m_failed = false;
    }
    const bool isAffordable = Recording::problemWith(stage->agentCount(), until).empty();
    m_run->until = std::max(m_run->until.load(), isAffordable ? until : stage->duration);
    resume();
}

void Simulator::forget() {
    m_stale.reset();
    m_fresh.reset();
    m_signature = 0;
    m_job->cancel();
}

void Simulator::resume() {
    if (m_running || m_failed || reached() > m_run->until) {
        return;
    }
    m_running = true;
    using Job = LatestJob<Advance>;
    m_job->start([factory = m_factory, run = m_run](const Job::Poll& poll, const Job::Report& report) {
        constexpr qint64 millisecondsBetweenReports = 40;
        QElapsedTimer sinceReport;
        sinceReport.start();
        if (!run->simulation) {
            run->simulation = factory(*run->stage);
        }
        for (bool done = false; !done;) {
            run->simulation->advance(poll);
            done = run->simulation->end() > run->until;
            if (done || sinceReport.elapsed() > millisecondsBetweenReports) {
                sinceReport.restart();
                report({run->simulation->recording(), done});
            }
        }
    });
}

void Simulator::take(const Advance& advance) {
    m_fresh = advance.recording;
    if (advance.isLast) {
        m_running = false;
        m_stale.reset();
        // More may have been asked for while the last report was on its way.
        resume();
    }
    emit advanced();
}

void Simulator::fail(const QString& cause) {
    m_running = false;
    m_failed = true;
    emit failed(cause);
    emit advanced();
}

} // namespace hitmark
