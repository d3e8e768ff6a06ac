#include "io/import/node_tree.h"

namespace hitmark {

double shortestGapIn(const std::vector<double>& times) {
    double shortest = 1;
    for (std::size_t i = 1; i < times.size(); ++i) {
        shortest = std::min(shortest, times[i] - times[i - 1]);
    }
    return shortest;
}

double frameRateOfKeysApart(double shortestGap) {
    for (const double rate : {24.0, 25.0, 30.0, 48.0, 50.0, 60.0, 120.0}) {
        if (std::abs(shortestGap * rate - 1) < 0.01) {
            return rate;
        }
    }
    return 24;
}

} // namespace hitmark
