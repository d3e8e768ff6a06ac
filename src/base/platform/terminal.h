/// Whether a person is watching a command run.
#pragma once

namespace hitmark {

bool standardErrorIsTerminal();

} // namespace hitmark
