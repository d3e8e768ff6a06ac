#include "api/values.h"

#include "base/numbers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitmark::api {

namespace {

template <class T>
Value valueOrText(const Result<T>& parsed, std::string_view text) {
    return parsed ? Value(*parsed) : Value(std::string(text));
}

/// For a type that may be a number or a point, or else something that only text can say.
Value plainNumbersIn(std::string_view text, std::string_view unit) {
    std::vector<double> numbers = parseQuantities(text, unit).value_or(std::vector<double>());
    switch (numbers.size()) {
    case 0: return std::string(text);
    case 1: return numbers[0];
    case 3: return Vec3(numbers[0], numbers[1], numbers[2]);
    default: return numbers;
    }
}

} // namespace

std::string textOf(const Value& value) {
    const auto format = []<class T>(const T& held) -> std::string {
        if constexpr (std::is_same_v<T, std::monostate>) {
            return {};
        } else if constexpr (std::is_same_v<T, std::vector<double>>) {
            Names numbers(held.size());
            std::ranges::transform(held, numbers.begin(), formatNumber);
            return fmt::format("{}", fmt::join(numbers, " "));
        } else {
            return formatValue(held);
        }
    };
    return std::visit(format, static_cast<const Value::variant&>(value));
}

Value valueFrom(const PropertyInfo& property, std::string_view text) {
    switch (property.type) {
    case ValueType::Flag: return valueOrText(parseValue<bool>(property, text), text);
    case ValueType::Number:
    case ValueType::Ratio: return valueOrText(parseValue<double>(property, text), text);
    case ValueType::Numbers: return valueOrText(parseValue<std::vector<double>>(property, text), text);
    case ValueType::Vector:
    case ValueType::Scale: return valueOrText(parseValue<Vec3>(property, text), text);
    case ValueType::Outline:
    case ValueType::Points: return valueOrText(parseValue<std::vector<Vec3>>(property, text), text);
    case ValueType::ActorNames:
    case ValueType::CurveNames:
    case ValueType::ClipNames:
    case ValueType::NodeNames:
    case ValueType::BoneNames: return valueOrText(parseValue<Names>(property, text), text);
    case ValueType::Quaternion:
    case ValueType::Color:
    case ValueType::Place:
    case ValueType::Focus: return plainNumbersIn(text, property.unit);
    case ValueType::Time:
    case ValueType::ClipTime: return plainNumbersIn(text, "s");
    default: return std::string(text);
    }
}

} // namespace hitmark::api
