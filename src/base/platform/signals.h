/// The signals that a command answers. They belong to the whole process, so only a program's own code uses these.
#pragma once

#include <thread>

namespace hitmark {

/// While it lasts, Ctrl+C, a hang-up or a request to terminate is only noted, so that the work can clear up after
/// itself. Work that has not stopped half a second later, as in a slow frame, is ended by `abandonProgram`.
/// There may be only one of these at a time.
class InterruptionWatch {
public:
    InterruptionWatch();
    InterruptionWatch(const InterruptionWatch&) = delete;
    InterruptionWatch& operator=(const InterruptionWatch&) = delete;
    ~InterruptionWatch();

    bool interrupted() const;

private:
    std::jthread m_watchdog;
};

/// From now on a file that outgrows its quota is a failed write, with a message, and not the end of the program.
void surviveFileSizeLimit();

} // namespace hitmark
