#pragma once

#include <QObject>
#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace hitmark {

/// Runs one job at a time on a thread of its own. A new job cancels the one before, whose results are then dropped.
class Worker : public QObject {
    Q_OBJECT

public:
    /// What a job has of the thread that started it.
    struct Link {
        /// Throws `Cancelled` once the job is no longer wanted.
        std::function<void()> poll;
        /// Runs a function back there, if the job is still wanted by then.
        std::function<void(std::function<void()>)> post;
    };
    /// It must own all that it reads. What it throws ends it.
    using Job = std::function<void(const Link&)>;

    Worker() = default;
    ~Worker() override;

    void start(Job job);
    void cancel() { start({}); }

private:
    void work();

    std::mutex m_mutex;
    std::condition_variable m_wake;
    Job m_next;
    std::atomic<std::uint64_t> m_generation = 0;
    bool m_quits = false;
    std::thread m_thread;
};

} // namespace hitmark
