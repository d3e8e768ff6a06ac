#include "editor/latest_job.h"
#include "stage/review/review.h"
#include "support/editing.h"

#include <QSemaphore>
#include <QSignalSpy>
#include <QTest>

namespace hitmark::test {

namespace {

const std::string marchingCrowd = R"(<crowd id="c" count="20"><path><AP p0="0 0 0"/><AP p0="0 0 9"/></path></crowd>)";

struct JobLog {
    using Job = LatestJob<int>;

    /// Returns once the job has reported -1. It then runs until it is cancelled.
    void startEndless() {
        job->start([this](const Job::Poll& poll, const Job::Report& report) {
            report(-1);
            begun.release();
            while (true) {
                poll();
                QThread::yieldCurrentThread();
            }
        });
        begun.acquire();
    }

    bool started = (startQt(), true);
    QSemaphore begun;
    std::vector<int> results;
    std::vector<std::string> failures;
    std::optional<Job> job{std::in_place, [this](int result) { results.push_back(result); },
                           [this](const QString& cause) { failures.push_back(cause.toStdString()); }};
};

} // namespace

TEST_CASE("Only the latest job is heard, with its results and then its failure", "[editor]") {
    JobLog log;
    log.startEndless();
    log.job->start([](const JobLog::Job::Poll& /*poll*/, const JobLog::Job::Report& report) {
        report(1);
        report(2);
        throw std::logic_error("broken");
    });
    REQUIRE(QTest::qWaitFor([&] { return !log.failures.empty(); }, 60'000));
    CHECK(log.results == std::vector{1, 2});
    CHECK(log.failures == std::vector<std::string>{"broken"});
}

TEST_CASE("A job that is cancelled, or whose owner goes, stops and is not heard", "[editor]") {
    JobLog log;
    log.startEndless();
    log.job->finishWith([&log] { log.begun.release(); });
    log.begun.acquire();
    QCoreApplication::processEvents();
    log.startEndless();
    log.job.reset();
    QCoreApplication::processEvents();
    CHECK(log.results.empty());
    CHECK(log.failures.empty());
}

TEST_CASE("The simulator reports any exception, and is then no longer busy", "[editor]") {
    startQt();
    Simulator simulator([](const Stage& /*stage*/) -> std::unique_ptr<Simulation> { throw std::bad_alloc(); });
    QSignalSpy failed(&simulator, &Simulator::failed);
    const auto stage = std::make_shared<const Stage>(stageOf(marchingCrowd));
    simulator.follow(stage, 5);
    CHECK(simulator.isBusy());
    REQUIRE(failed.wait(60'000));
    CHECK_FALSE(simulator.isBusy());
    simulator.follow(stage, 6);
    CHECK_FALSE(simulator.isBusy());
}

TEST_CASE("A review can be cancelled among its collisions, and among its shots", "[editor]") {
    const Scene scene =
        sceneOf(R"(<actor id="a" model="mannequin"><path><AP p0="-5 0 0"/><AP p0="5 0 0"/></path></actor>
        <actor id="b" model="box"/><camera id="c"/><shot camera="c"/><shot camera="c" start="2"/>)");
    const double stopAt = GENERATE(0.1, 0.7);
    double reached = 0;
    const Progress cancelling = [&](double done) {
        reached = done;
        if (done > stopAt) {
            throw Cancelled();
        }
    };
    CHECK_THROWS_AS(review(scene, stageOf(scene), cancelling), Cancelled);
    CHECK(reached < stopAt + 0.1);
}

TEST_CASE("A stage that the editor has handed out never changes", "[editor]") {
    Desk desk(marchingCrowd);
    Editor& editor = desk.editor;
    const std::shared_ptr<const Stage> early = editor.snapshot().stage;
    REQUIRE(QTest::qWaitFor([&] { return !editor.simulator().isBusy(); }, 60'000));
    CHECK(editor.stage().recording != nullptr);
    CHECK(early->recording == nullptr);

    // Nor is it copied for each frame that is shown.
    const std::shared_ptr<const Stage> recorded = editor.snapshot().stage;
    editor.playback().seek(1);
    CHECK(editor.snapshot().stage == recorded);
}

} // namespace hitmark::test
