#include "base/platform/terminal.h"

#include <unistd.h>

namespace hitmark {

bool standardErrorIsTerminal() {
    return ::isatty(STDERR_FILENO) != 0;
}

} // namespace hitmark
