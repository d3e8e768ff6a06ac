#include "fuzz/fuzzing.h"
#include "scene/properties.h"

void hitmark::test::fuzz(std::string_view input) {
    const Result<TimeRef> time = parseValue<TimeRef>(prop::time, input);
    if (!time) {
        return;
    }
    expect(std::isfinite(time->offset(24)), "an offset is finite");
    const Result<TimeRef> again = parseValue<TimeRef>(prop::time, time->text());
    expect(again && again->anchor() == time->anchor() && again->seconds == time->seconds &&
               again->frames == time->frames && again->timecode == time->timecode,
           "a time reads back as it was written");
}
