/// Filters for what a camera does through a scene. They look ahead as well as back, as one does who has rehearsed.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace hitmark {

/// A Gaussian blur, with `sigma` in samples. `weightOf` gives each sample's, above 0.
template <class T, class Weight>
std::vector<T> blurred(const std::vector<T>& values, double sigma, const Weight& weightOf) {
    const auto reach = static_cast<std::size_t>(std::ceil(3 * sigma));
    std::vector<double> kernel;
    for (std::size_t step = 0; step <= reach; ++step) {
        kernel.push_back(std::exp(-0.5 * std::pow(static_cast<double>(step) / sigma, 2)));
    }
    std::vector<double> weights(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        weights[i] = weightOf(i);
    }
    std::vector<T> smooth;
    smooth.reserve(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        // Summed as differences, so that what is constant stays exactly so.
        T sum{0};
        double total = 0;
        for (std::size_t k = i - std::min(i, reach); k < std::min(values.size(), i + reach + 1); ++k) {
            const double weight = kernel[std::max(i, k) - std::min(i, k)] * weights[k];
            sum += (values[k] - values[i]) * weight;
            total += weight;
        }
        smooth.push_back(values[i] + sum / total);
    }
    return smooth;
}

template <class T>
std::vector<T> blurred(const std::vector<T>& values, double sigma) {
    return blurred(values, sigma, [](std::size_t /*sample*/) { return 1.0; });
}

/// The least within `reach` samples of each.
inline std::vector<double> eroded(const std::vector<double>& values, std::size_t reach) {
    std::vector<double> least = values;
    for (std::size_t i = 0; i < values.size(); ++i) {
        for (std::size_t k = i - std::min(i, reach); k < std::min(values.size(), i + reach + 1); ++k) {
            least[i] = std::min(least[i], values[k]);
        }
    }
    return least;
}

} // namespace hitmark
