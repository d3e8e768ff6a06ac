/// Ending the program in the middle of its work, with nothing left behind.
#pragma once

#include <functional>
#include <list>

namespace hitmark {

/// While it lasts, `abandonProgram` calls its function, from another thread. It stands in for a destructor that will
/// never run.
class OnAbandon {
public:
    explicit OnAbandon(std::function<void()> clearUp);
    OnAbandon(const OnAbandon&) = delete;
    OnAbandon& operator=(const OnAbandon&) = delete;
    ~OnAbandon();

private:
    std::list<std::function<void()>>::iterator m_entry;
};

/// Calls each `OnAbandon`, the newest first, and exits with `status`.
[[noreturn]] void abandonProgram(int status);

/// Of a child of this program. It returns once the child can do no more, and leaves it to be reaped.
void killChild(long processId);

} // namespace hitmark
