#include "base/arithmetic.h"

#include "base/quantity.h"
#include "base/text.h"

#include <fmt/format.h>

#include <cmath>

namespace hitmark {

namespace {

/// By recursive descent. After a fault it gives zeros, and keeps the first message.
class SumReader {
public:
    SumReader(std::string_view text, std::string_view unit, double fps) : m_rest(text), m_unit(unit), m_fps(fps) {}

    Result<double> read() {
        const double value = sum();
        if (m_rest = trim(m_rest); !m_rest.empty()) {
            fail(fmt::format("'{}' is not part of a sum", m_rest));
        }
        if (!std::isfinite(value)) {
            fail("it divides by zero, or is out of range");
        }
        return m_problem.empty() ? Result<double>(value) : Refusal{m_problem};
    }

private:
    void fail(std::string problem) {
        m_problem = m_problem.empty() ? std::move(problem) : m_problem;
        m_rest = {};
    }

    bool take(char sign) {
        m_rest = trim(m_rest);
        const bool isNext = m_rest.starts_with(sign);
        m_rest.remove_prefix(isNext ? 1 : 0);
        return isNext;
    }

    double sum() {
        for (double value = product();;) {
            if (take('+')) {
                value += product();
            } else if (take('-')) {
                value -= product();
            } else {
                return value;
            }
        }
    }

    double product() {
        for (double value = factor();;) {
            if (take('*')) {
                value *= factor();
            } else if (take('/')) {
                value /= factor();
            } else {
                return value;
            }
        }
    }

    double factor() {
        constexpr int deepest = 50;
        double sign = 1;
        for (bool isMinus = take('-'); isMinus || take('+'); isMinus = take('-')) {
            sign = isMinus ? -sign : sign;
        }
        if (!take('(')) {
            return sign * quantity();
        }
        if (++m_depth > deepest) {
            fail("it has too many brackets");
            return 0;
        }
        const double value = sum();
        --m_depth;
        if (!take(')')) {
            fail("a bracket is not closed");
        }
        return sign * value;
    }

    /// Whether the sign there is part of a number or its unit, as in `1e-3`, `m/s` and `f/2`.
    bool isInsideQuantity(std::size_t at) const {
        const char before = at > 0 ? m_rest[at - 1] : ' ';
        if (m_rest[at] == '/') {
            return (at + 1 < m_rest.size() && isLetter(m_rest[at + 1])) || (at == 1 && isLetter(before));
        }
        const bool isSign = m_rest[at] == '+' || m_rest[at] == '-';
        return isSign && (before == 'e' || before == 'E') && at > 1 && !isLetter(m_rest[at - 2]);
    }

    double quantity() {
        std::size_t end = m_rest.find_first_of("+-*/()");
        while (end != std::string_view::npos && isInsideQuantity(end)) {
            end = m_rest.find_first_of("+-*/()", end + 1);
        }
        const std::string_view typed = m_rest.substr(0, end);
        m_rest.remove_prefix(typed.size());
        const Result<double> value =
            m_unit == "s" ? parseDuration(typed).map([&](const Duration& time) { return time.at(m_fps); })
                          : parseQuantity(typed, m_unit);
        if (!value) {
            fail(value.error());
        }
        return value.value_or(0);
    }

    std::string_view m_rest;
    std::string_view m_unit;
    double m_fps;
    int m_depth = 0;
    std::string m_problem;
};

} // namespace

Result<double> evaluateSum(std::string_view text, std::string_view unit, double fps) {
    const std::string plain = withPlainSigns(text);
    return SumReader(plain, unit, fps).read();
}

} // namespace hitmark
