/// The signals that a command answers. They belong to the whole process, so only a program's own code uses these.
#pragma once

namespace hitmark {

/// While it lasts, Ctrl+C or a request to terminate is only noted, so that the work can clear up after itself.
/// A second one ends the program at once. There may be only one of these at a time.
class InterruptionWatch {
public:
    InterruptionWatch();
    InterruptionWatch(const InterruptionWatch&) = delete;
    InterruptionWatch& operator=(const InterruptionWatch&) = delete;
    ~InterruptionWatch();

    bool interrupted() const;
};

/// From now on a file that outgrows its quota is a failed write, with a message, and not the end of the program.
void surviveFileSizeLimit();

} // namespace hitmark
