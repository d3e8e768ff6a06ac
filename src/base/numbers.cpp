#include "base/numbers.h"

#include "base/text.h"

#include <fmt/format.h>

#include <charconv>

namespace hitmark {

namespace {

Refusal decimalComma(std::string_view text) {
    return Refusal{fmt::format("'{}' seems to have a decimal comma; write a point, as in 1.5", text)};
}

/// The usual case, which is most of a scene: finite numbers with one space between them. False for anything else.
bool readPlainNumbers(std::string_view text, std::vector<double>& numbers) {
    numbers.reserve(4);
    const char* end = text.data() + text.size();
    for (const char* next = text.data();;) {
        const auto [stop, error] = std::from_chars(next, end, numbers.emplace_back());
        if (error != std::errc() || !std::isfinite(numbers.back())) {
            return false;
        }
        if (stop == end || *stop != ' ') {
            return stop == end;
        }
        next = stop + 1;
    }
}

} // namespace

Result<double> parseNumber(std::string_view text) {
    text = trim(text);
    if (text.empty()) {
        return Refusal{"a number is missing"};
    }
    const char* begin = text.data() + (text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
    const char* end = text.data() + text.size();
    double value = 0;
    const auto [stop, error] = std::from_chars(begin, end, value);
    if (error == std::errc::result_out_of_range) {
        return Refusal{fmt::format("'{}' is out of range", text)};
    }
    if (error == std::errc() && stop + 1 < end && *stop == ',' && isDigit(stop[1])) {
        return decimalComma(text);
    }
    if (error != std::errc() || stop != end || !std::isfinite(value)) {
        return Refusal{fmt::format("'{}' is not a number", text)};
    }
    return value;
}

Result<std::vector<double>> parseNumbers(std::string_view text,
                                         const std::function<Result<double>(std::string_view)>& parseEach) {
    std::vector<double> numbers;
    if (readPlainNumbers(text, numbers)) {
        return numbers;
    }
    numbers.clear();
    const std::vector<std::string_view> groups = split(text, whitespace);
    for (const std::string_view group : groups) {
        const std::vector<std::string_view> words = split(group, ",");
        const bool commaSeparated = group.ends_with(',') || text.find(", ") != std::string_view::npos;
        if (words.size() > 1 && groups.size() > 1 && !commaSeparated && group.find('.') == std::string_view::npos) {
            return decimalComma(group);
        }
        for (const std::string_view word : words) {
            const Result<double> number = parseEach(word);
            if (!number) {
                return Refusal{number.error()};
            }
            numbers.push_back(*number);
        }
    }
    return numbers;
}

std::string formatNumber(double value) {
    return fmt::format("{}", value == 0 ? 0.0 : value);
}

std::string formatVector(const Vec3& vector) {
    return fmt::format("{} {} {}", formatNumber(vector.x), formatNumber(vector.y), formatNumber(vector.z));
}

double roundTo(double value, int decimals) {
    const double factor = std::pow(10.0, decimals);
    return std::round(value * factor) / factor;
}

Vec3 roundTo(const Vec3& vector, int decimals) {
    return {roundTo(vector.x, decimals), roundTo(vector.y, decimals), roundTo(vector.z, decimals)};
}

} // namespace hitmark
