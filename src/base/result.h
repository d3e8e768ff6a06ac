/// How failure is passed up: a `Result` for one value, a `FileError` for a whole file.
#pragma once

#include <tl/expected.hpp>

#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

namespace hitmark {

/// A value, or the reason there is none, in words for the user.
template <class T>
using Result = tl::expected<T, std::string>;
using Refusal = tl::unexpected<std::string>;

template <class T>
std::optional<T> toOptional(Result<T> result) {
    return result ? std::optional<T>(std::move(*result)) : std::nullopt;
}

/// Empty for a success.
template <class T>
std::string reasonOf(const Result<T>& result) {
    return result ? std::string() : result.error();
}

/// Thrown when a whole file cannot be read or written. The catcher knows which file it was.
class FileError : public std::runtime_error {
public:
    explicit FileError(const std::string& cause, int line = 0) : std::runtime_error(cause), m_line(line) {}
    /// 0 where the fault has no line.
    int line() const { return m_line; }

private:
    int m_line;
};

} // namespace hitmark
