#include "editor/worker.h"

#include "base/progress.h"
#include <utility>

namespace hitmark {

Worker::~Worker() {
    {
        const std::scoped_lock lock(m_mutex);
        ++m_generation;
        m_quits = true;
    }
    m_wake.notify_one();
    if (m_thread.joinable()) {
        m_thread.join();
    }
}

void Worker::start(Job job) {
    const std::scoped_lock lock(m_mutex);
    ++m_generation;
    m_next = std::move(job);
    if (m_next && !m_thread.joinable()) {
        m_thread = std::thread(&Worker::work, this);
    }
    m_wake.notify_one();
}

void Worker::work() {
    while (true) {
        std::unique_lock lock(m_mutex);
        m_wake.wait(lock, [this] { return m_quits || m_next; });
        if (m_quits) {
            return;
        }
        const Job job = std::exchange(m_next, {});
        const auto isWanted = [this, generation = m_generation.load()] { return m_generation == generation; };
        lock.unlock();
        try {
            job({[isWanted] {
                     if (!isWanted()) {
                         throw Cancelled();
                     }
                 },
                 [this, isWanted](std::function<void()> run) {
                     QMetaObject::invokeMethod(
                         this,
                         [isWanted, run = std::move(run)] {
                             if (isWanted()) {
                                 run();
                             }
                         },
                         Qt::QueuedConnection);
                 }});
        } catch (const Cancelled&) {
            continue;
        } catch (const std::exception& error) {
            qWarning("%s", error.what());
        }
    }
}

} // namespace hitmark
