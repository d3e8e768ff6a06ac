/// Background work of which only the latest request matters.
#pragma once

#include "base/progress.h"
#include "base/result.h"

#include <QFutureWatcher>
#include <QPromise>
#include <QThreadPool>

namespace hitmark {

/// Runs jobs in turn, all on one thread. Starting a job cancels the one before, whose results are then dropped.
/// The handlers run on the thread that made this. Destroying it cancels the job, and waits for that to stop.
template <class Value>
class LatestJob {
public:
    /// Throws `Cancelled` once the job is no longer wanted.
    using Poll = std::function<void()>;
    /// Hands one value to the result handler. A job may do so any number of times.
    using Report = std::function<void(Value)>;
    /// It must own all that it reads. Any other exception than `Cancelled` goes to the failure handler.
    using Job = std::function<void(const Poll&, const Report&)>;

    LatestJob(std::function<void(const Value&)> onResult, std::function<void(const QString& cause)> onFailure) {
        m_pool.setMaxThreadCount(1);
        m_pool.setExpiryTimeout(-1);
        QObject::connect(&m_watcher, &QFutureWatcherBase::resultReadyAt, &m_watcher,
                         [this, onResult = std::move(onResult), onFailure = std::move(onFailure)](int index) {
                             if (const Result<Value> result = m_watcher.resultAt(index)) {
                                 onResult(*result);
                             } else {
                                 onFailure(QString::fromStdString(result.error()));
                             }
                         });
    }
    LatestJob(const LatestJob&) = delete;
    LatestJob& operator=(const LatestJob&) = delete;
    ~LatestJob() { cancel(); }

    void start(Job job) {
        cancel();
        const auto promise = std::make_shared<Promise>();
        promise->start();
        m_watcher.setFuture(promise->future());
        m_pool.start([promise, job = std::move(job)] { run(job, *promise); });
    }
    void cancel() { m_watcher.cancel(); }
    /// Cancels the job, and then runs `cleanUp` on its thread, even if this is destroyed meanwhile.
    void finishWith(std::function<void()> cleanUp) {
        cancel();
        m_pool.start(std::move(cleanUp));
    }

private:
    // A failure travels as a result, because `QPromise::setException` drops the results that are still on their way.
    using Promise = QPromise<Result<Value>>;

    static void run(const Job& job, Promise& promise) {
        const Poll poll = [&promise] {
            if (promise.isCanceled()) {
                throw Cancelled();
            }
        };
        try {
            poll();
            job(poll, [&promise](Value value) { promise.addResult(Result<Value>(std::move(value))); });
        } catch (const std::exception& error) {
            // A cancelled promise takes no more results, so `Cancelled` itself goes no further.
            promise.addResult(Result<Value>(Refusal(error.what())));
        }
        promise.finish();
    }

    QThreadPool m_pool;
    QFutureWatcher<Result<Value>> m_watcher;
};

} // namespace hitmark
