#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

namespace hitmark {

/// Why something could not be read, as words for the user.
struct Refusal {
    std::string reason;
};

/// A value, or the reason there is none.
template <class T>
class Result {
public:
    Result(T value) : m_value(std::move(value)) {}
    Result(Refusal refusal) : m_reason(std::move(refusal.reason)) {}

    explicit operator bool() const { return m_reason.empty(); }
    const T& operator*() const { return m_value; }
    const T* operator->() const { return &m_value; }
    const std::string& reason() const { return m_reason; }
    Refusal refusal() const { return {m_reason}; }
    std::optional<T> optional() const { return *this ? std::optional<T>(m_value) : std::nullopt; }

private:
    T m_value{};
    std::string m_reason;
};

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
