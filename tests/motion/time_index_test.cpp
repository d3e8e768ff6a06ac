#include "motion/time_index.h"
#include "support/testing.h"

namespace hitmark::test {

TEST_CASE("A time index finds what a binary search does, however the times bunch or repeat", "[motion]") {
    Random random(5);
    for (int trial = 0; trial < 200; ++trial) {
        std::vector<double> times{random.between(-5, 5)};
        for (std::size_t left = random.below(40); left > 0; --left) {
            times.push_back(times.back() + (random.chance(0.2) ? 0 : std::pow(10, random.between(-9, 2))));
        }
        std::vector<double> asked{-infinity, infinity};
        for (const double time : times) {
            asked.insert(asked.end(), {time, std::nextafter(time, -infinity), time + random.between(0, 3)});
        }
        const TimeIndex index(times);
        for (const double time : asked) {
            const auto later = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
            REQUIRE(index.lastBy(time) == std::max<std::size_t>(later, 1) - 1);
        }
    }
}

} // namespace hitmark::test
