#pragma once

#include "editor/worker.h"
#include "sim/simulation.h"

namespace hitmark {

/// Keeps a recording of the stage, made in the background. Nothing ever waits for it.
class Simulator : public QObject {
    Q_OBJECT

public:
    /// Starts afresh only if the stage would simulate differently, and otherwise goes on until `until`.
    void follow(const Stage& stage, double until);
    /// Drops the old recording, for another scene.
    void forget() {
        m_stale.reset();
        m_fresh.reset();
        m_signature = 0;
        m_worker.cancel();
    }

    /// The last stage's recording stands in until the new one gets as far as `time`.
    const std::shared_ptr<const Recording>& recordingAt(double time) const {
        return isStaleAt(time) ? m_stale : m_fresh;
    }
    bool isStaleAt(double time) const { return m_stale && time >= reached(); }
    /// In seconds.
    double reached() const { return m_fresh ? m_fresh->end() : 0; }
    bool hasWork() const { return m_signature != 0; }
    bool isBusy() const { return hasWork() && m_running; }

signals:
    void advanced();
    void failed(const QString& cause);

private:
    /// What the job shares with this thread.
    struct Run {
        Stage stage;
        std::atomic<double> until = 0;
        std::unique_ptr<Simulation> simulation;
    };

    void resume();

    std::uint64_t m_signature = 0;
    std::shared_ptr<Run> m_run;
    std::shared_ptr<const Recording> m_fresh;
    std::shared_ptr<const Recording> m_stale;
    bool m_running = false;
    bool m_failed = false;
    Worker m_worker;
};

} // namespace hitmark
