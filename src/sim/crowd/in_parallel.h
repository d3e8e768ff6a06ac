/// Spreads a loop over the agents across threads.
#pragma once

#include <tbb/parallel_for.h>

namespace hitmark {

/// Calls `work(first, end)` on ranges that together run from 0 to `count`.
template <class Work>
void inParallel(std::size_t count, const Work& work) {
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, 1024),
                      [&](const tbb::blocked_range<std::size_t>& range) { work(range.begin(), range.end()); });
}

} // namespace hitmark
