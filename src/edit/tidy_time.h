/// Times as an edit writes them: in whole frames, or else to the millisecond, so that files stay readable.
#pragma once

#include "base/quantity.h"
#include "scene/time_ref.h"

namespace hitmark {

/// `offset` seconds after the anchor of `time`.
TimeRef tidyTime(const TimeRef& time, double offset, double fps);
/// `time`, that many seconds later, with the tie that it has.
TimeRef shiftedTime(const TimeRef& time, double seconds, double fps);
Duration tidyDuration(double seconds, double fps);

} // namespace hitmark
