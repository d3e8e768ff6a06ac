#pragma once

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
using Catch::Approx;
#else
#include <catch2/catch.hpp>
#endif

#include "base/files.h"
#include "base/rotation.h"

#include <random>

namespace hitmark::test {

/// The same numbers with every standard library, which the standard distributions do not promise.
class Random {
public:
    explicit Random(std::uint64_t seed) : m_engine(seed) {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(m_engine() >> 11U) * 0x1p-53;
    }
    std::size_t below(std::size_t count) { return m_engine() % count; }
    bool chance(double probability) { return between(0, 1) < probability; }
    Vec3 vector(double reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }
    Quat rotation() { return fromRotationVector(vector(1.8)); }

    template <class Range>
    const auto& pick(const Range& range) {
        return range[below(range.size())];
    }

private:
    std::mt19937_64 m_engine;
};

/// An empty folder that is removed afterwards.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    const FilePath& path() const { return m_path; }
    FilePath operator/(const std::string& name) const { return m_path / name; }
    FilePath write(const std::string& name, std::string_view bytes) const;

private:
    FilePath m_path;
};

inline FilePath dataFile(const std::string& name) {
    return FilePath(HITMARK_SOURCE_DIR) / "tests/data" / name;
}

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// The value of an optional that the test needs to be there.
template <class T>
T must(std::optional<T> value) {
    if (!value) {
        throw std::logic_error("an expected value is missing");
    }
    return std::move(*value);
}

} // namespace hitmark::test
