#include "edit/tidy_time.h"

#include "base/numbers.h"

namespace hitmark {

TimeRef tidyTime(const TimeRef& time, double offset, double fps) {
    const TimeRef exact = time.withOffset(offset, fps);
    return exact.frames != 0 ? exact : time.withOffset(roundTo(offset, 3), fps);
}

TimeRef shiftedTime(const TimeRef& time, double seconds, double fps) {
    return tidyTime(time, time.offset(fps) + seconds, fps);
}

Duration tidyDuration(double seconds, double fps) {
    const TimeRef time = tidyTime({}, seconds, fps);
    return {time.seconds, time.frames};
}

} // namespace hitmark
