/// Checks of what one part of Hitmark promises another. They are on in every build, so keep them out of inner loops.
/// Bad input is never a broken contract: it gets a `Diagnostic`, a `Refusal` or a `FileError`.
#pragma once

#include <source_location>
#include <stdexcept>
#include <utility>

namespace hitmark {

/// A fault in Hitmark itself.
struct BrokenContract : std::logic_error {
    using std::logic_error::logic_error;
};

[[noreturn]] void breakContract(const char* promise, std::source_location where = std::source_location::current());

/// What a look-up found, where it is certain to find something. Takes a pointer, an optional or a `Result`.
/// The reference lasts as long as `found` points to it or holds it.
template <class Found>
decltype(auto) required(Found&& found, std::source_location where = std::source_location::current()) {
    if (!found) [[unlikely]] {
        breakContract("the look-up finds something", where);
    }
    return *std::forward<Found>(found);
}

} // namespace hitmark

#define HITMARK_ASSERT(condition) ((condition) ? void() : ::hitmark::breakContract(#condition))
