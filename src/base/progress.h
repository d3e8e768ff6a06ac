/// How a long job reports its progress, and is cancelled.
#pragma once

#include <exception>
#include <functional>

namespace hitmark {

/// Told how much of a long job is done, from 0 to 1. It cancels the job by throwing `Cancelled`.
using Progress = std::function<void(double)>;

struct Cancelled : std::exception {};

inline void ignoreProgress(double /*done*/) {}

} // namespace hitmark
