#pragma once

#include "base/result.h"

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace hitmark::test {

/// Each target defines this. It may refuse its input with `FileError`; anything else that it throws is a finding.
void fuzz(std::string_view input);

inline void expect(bool holds, const char* promise) {
    if (!holds) {
        std::fprintf(stderr, "broken promise: %s\n", promise);
        std::abort();
    }
}

} // namespace hitmark::test

// Defined here because each target is one source file.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        hitmark::test::fuzz({reinterpret_cast<const char*>(data), size});
    } catch (const hitmark::FileError& refusal) {
        hitmark::test::expect(*refusal.what() != '\0' && refusal.line() >= 0, "a refusal has a cause");
    }
    return 0;
}
