/// The simulation that runs behind the editor.
#pragma once

#include "sim/simulation.h"

#include <QObject>

namespace hitmark {

template <class Value>
class LatestJob;

/// Keeps a recording of the stage, made in the background. Nothing ever waits for it.
class Simulator : public QObject {
    Q_OBJECT

public:
    /// Makes a simulation of the stage. It is called on the background thread.
    using Factory = std::function<std::unique_ptr<Simulation>(const Stage&)>;

    Simulator();
    explicit Simulator(Factory factory);
    ~Simulator() override;

    /// Starts afresh only if the stage would simulate differently, and otherwise goes on until `until`.
    void follow(const std::shared_ptr<const Stage>& stage, double until);
    /// Drops the old recording, for another scene.
    void forget();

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
    /// It keeps what it has recorded, and tries again only once the stage would simulate differently.
    void failed(const QString& cause);

private:
    struct Run;
    struct Advance {
        std::shared_ptr<const Recording> recording;
        bool isLast = false;
    };

    void resume();
    void take(const Advance& advance);
    void fail(const QString& cause);

    Factory m_factory;
    std::uint64_t m_signature = 0;
    std::shared_ptr<Run> m_run;
    std::shared_ptr<const Recording> m_fresh;
    std::shared_ptr<const Recording> m_stale;
    bool m_running = false;
    bool m_failed = false;
    std::unique_ptr<LatestJob<Advance>> m_job;
};

} // namespace hitmark
