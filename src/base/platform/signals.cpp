#include "base/platform/signals.h"

#include <atomic>
#include <csignal>

namespace hitmark {

namespace {

std::atomic<bool> interruptionSeen = false;

void noteInterruption(int number) {
    interruptionSeen = true;
    std::signal(number, SIG_DFL);
}

} // namespace

InterruptionWatch::InterruptionWatch() {
    interruptionSeen = false;
    std::signal(SIGINT, noteInterruption);
    std::signal(SIGTERM, noteInterruption);
}

InterruptionWatch::~InterruptionWatch() {
    std::signal(SIGINT, SIG_DFL);
    std::signal(SIGTERM, SIG_DFL);
}

bool InterruptionWatch::interrupted() const {
    return interruptionSeen;
}

void surviveFileSizeLimit() {
    std::signal(SIGXFSZ, SIG_IGN);
}

} // namespace hitmark
