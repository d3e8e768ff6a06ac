// Numbers with units, colours and sums, as they are typed in a file or in the inspector.

#include "base/arithmetic.h"
#include "fuzz/fuzzing.h"
#include "stage/features/actor/schema.h"
#include "stage/features/path/schema.h"

void hitmark::test::fuzz(std::string_view input) {
    for (const Property<Vec3>* property : {&prop::position, &prop::euler, &prop::scale, &prop::color}) {
        if (const Result<Vec3> value = parseValue<Vec3>(*property, input)) {
            expect(parseValue<Vec3>(*property, formatValue(*value)) == value, "a vector reads back as it was written");
        }
    }
    if (const Result<Duration> hold = parseValue<Duration>(prop::hold, input)) {
        expect(std::isfinite(hold->at(24)) && hold->at(24) >= 0, "a hold is finite, and not negative");
    }
    for (const char* unit : {"", "m", "s", "m/s", "f/"}) {
        expect(std::isfinite(evaluateSum(input, unit, 24).value_or(0)), "a sum is finite");
    }
}
