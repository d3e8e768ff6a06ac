#include "base/platform/abandon.h"

#include <sys/wait.h>

#include <csignal>
#include <cstdlib>
#include <mutex>

namespace hitmark {

namespace {

struct ClearUps {
    std::mutex mutex;
    std::list<std::function<void()>> newestFirst;
};

ClearUps& clearUps() {
    static ClearUps all;
    return all;
}

} // namespace

OnAbandon::OnAbandon(std::function<void()> clearUp) {
    const std::scoped_lock lock(clearUps().mutex);
    clearUps().newestFirst.push_front(std::move(clearUp));
    m_entry = clearUps().newestFirst.begin();
}

OnAbandon::~OnAbandon() {
    const std::scoped_lock lock(clearUps().mutex);
    clearUps().newestFirst.erase(m_entry);
}

void abandonProgram(int status) {
    // It is held to the end, so that no other thread starts anything that would need clearing up.
    const std::scoped_lock lock(clearUps().mutex);
    for (const std::function<void()>& clearUp : clearUps().newestFirst) {
        clearUp();
    }
    std::_Exit(status);
}

void killChild(long processId) {
    const auto child = static_cast<id_t>(processId);
    siginfo_t state{};
    // The id of one that has been reaped may be another program's by now.
    if (processId > 0 && ::waitid(P_PID, child, &state, WEXITED | WNOHANG | WNOWAIT) == 0) {
        ::kill(static_cast<pid_t>(processId), SIGKILL);
        ::waitid(P_PID, child, &state, WEXITED | WNOWAIT);
    }
}

} // namespace hitmark
