#include "base/platform/signals.h"

#include "base/platform/abandon.h"

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace hitmark {

namespace {

std::atomic<bool> interruptionSeen = false;

void noteInterruption(int /*number*/) {
    interruptionSeen = true;
}

void handleInterruptions(void (*handler)(int)) {
    std::signal(SIGINT, handler);
    std::signal(SIGTERM, handler);
    // Under nohup, the work is meant to outlast its terminal.
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) {
        std::signal(SIGHUP, handler);
    }
}

void abandonIfSlowToStop(const std::stop_token& stop) {
    using namespace std::chrono_literals;
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any alarm;
    const auto endsWithin = [&](std::chrono::milliseconds time) {
        return alarm.wait_for(lock, stop, time, [&] { return stop.stop_requested(); });
    };
    // A signal's handler may not wake a thread, so this one looks.
    while (!interruptionSeen) {
        if (endsWithin(50ms)) {
            return;
        }
    }
    if (!endsWithin(450ms)) {
        std::fputs("hitmark: cancelled\n", stderr);
        abandonProgram(EXIT_FAILURE);
    }
}

} // namespace

InterruptionWatch::InterruptionWatch() {
    interruptionSeen = false;
    m_watchdog = std::jthread(abandonIfSlowToStop);
    handleInterruptions(noteInterruption);
}

InterruptionWatch::~InterruptionWatch() {
    // A terminal may hang up twice, and the second must not end the program before it has said why it stops.
    if (!interruptionSeen) {
        handleInterruptions(SIG_DFL);
    }
}

bool InterruptionWatch::interrupted() const {
    return interruptionSeen;
}

void surviveFileSizeLimit() {
    std::signal(SIGXFSZ, SIG_IGN);
}

} // namespace hitmark
