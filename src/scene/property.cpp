#include "scene/property.h"

#include "base/color_text.h"
#include "base/limits.h"
#include "base/numbers.h"
#include "base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitmark {

namespace {

std::string rangeProblem(const PropertyInfo& property, double value) {
    if (value < property.min) {
        if (value < 0 && property.min >= 0) {
            return fmt::format("it cannot be negative, but is {}", formatNumber(value));
        }
        return fmt::format("it must be at least {}, but is {}", formatNumber(property.min), formatNumber(value));
    }
    if (property.whole && value != std::floor(value)) {
        return fmt::format("it must be a whole number, but is {}", formatNumber(value));
    }
    if (value > property.max) {
        return fmt::format("it must be at most {}, but is {}", formatNumber(property.max), formatNumber(value));
    }
    return {};
}

Result<Vec3> parseColorWord(std::string_view text) {
    if (const std::optional<Vec3> color = parseWebColor(text)) {
        return *color;
    }
    const std::string near = nearestName(lowerCase(text), webColorNames());
    return Refusal{fmt::format("'{}' is not a colour; {}", text,
                               near.empty() ? "write a name, #rrggbb, or three numbers from 0 to 1"
                                            : "did you mean '" + near + "'?")};
}

} // namespace

template <>
Result<std::vector<double>> parseValue(const PropertyInfo& property, std::string_view text) {
    Result<std::vector<double>> numbers = parseQuantities(text, property.unit);
    if (!numbers) {
        return Refusal{numbers.error()};
    }
    for (const double number : *numbers) {
        if (std::string problem = rangeProblem(property, number); !problem.empty()) {
            return Refusal{std::move(problem)};
        }
    }
    return std::move(*numbers);
}

template <>
Result<double> parseValue(const PropertyInfo& property, std::string_view text) {
    const std::size_t slash = property.type == ValueType::Ratio ? text.find_first_of("/:") : std::string_view::npos;
    const Result<double> number = parseQuantity(text.substr(0, slash), property.unit);
    const Result<double> divisor =
        slash == std::string_view::npos ? 1.0 : parseQuantity(text.substr(slash + 1), property.unit);
    if (!number || !divisor) {
        return number ? divisor : number;
    }
    if (*divisor == 0) {
        return Refusal{"it divides by zero"};
    }
    std::string problem = rangeProblem(property, *number / *divisor);
    return problem.empty() ? Result<double>(*number / *divisor) : Refusal{std::move(problem)};
}

template <>
Result<Duration> parseValue(const PropertyInfo& property, std::string_view text) {
    Result<Duration> time = parseDuration(text);
    std::string problem = time ? rangeProblem(property, time->seconds) : "";
    // How many seconds they are depends on the scene, so frames are held only to the sign and the limit of all times.
    if (time && problem.empty() && time->frames != 0) {
        problem = rangeProblem({.min = property.min, .max = limits::time}, time->frames);
    }
    return problem.empty() ? time : Refusal{std::move(problem)};
}

template <>
Result<Vec3> parseValue(const PropertyInfo& property, std::string_view text) {
    if (const std::string plain = property.type == ValueType::Color ? std::string(trim(withPlainSigns(text))) : "";
        plain.starts_with('#') || (!plain.empty() && isLetter(plain.front()))) {
        return parseColorWord(plain);
    }
    const auto numbers = parseValue<std::vector<double>>(property, text);
    if (!numbers) {
        return Refusal{
            property.type == ValueType::Color
                ? fmt::format("{}; a colour is a name, #rrggbb, or three numbers from 0 to 1", numbers.error())
                : numbers.error()};
    }
    const bool isScale = property.type == ValueType::Scale;
    if (isScale && numbers->size() == 1) {
        return Vec3(numbers->front());
    }
    if (isScale && numbers->size() == 2 && !parseNumber(text) && text.find(',') != std::string_view::npos) {
        return Refusal{parseNumber(text).error()};
    }
    if (numbers->size() != 3) {
        return Refusal{fmt::format("it needs {} numbers, but has {}", isScale ? "1 or 3" : "3", numbers->size())};
    }
    return Vec3((*numbers)[0], (*numbers)[1], (*numbers)[2]);
}

template <>
Result<std::vector<Vec3>> parseValue(const PropertyInfo& property, std::string_view text) {
    std::vector<Vec3> points;
    for (const std::string_view written : split(trim(text), ";")) {
        const Result<Vec3> point = parseValue<Vec3>(property, written);
        if (!point) {
            return Refusal{fmt::format("point {}: {}", points.size() + 1, point.error())};
        }
        points.push_back(*point);
    }
    if (property.type == ValueType::Outline) {
        return points.size() <= limits::outlinePoints ? Result<std::vector<Vec3>>(std::move(points))
                                                      : Refusal{limits::tooMany(limits::outlinePoints, "points")};
    }
    if (points.size() < 4 || points.size() % 3 != 1) {
        return Refusal{
            fmt::format("a cubic spline needs 3k + 1 points (4, 7, 10 and so on), but this has {}", points.size())};
    }
    return points;
}

template <>
Result<Quat> parseValue(const PropertyInfo& property, std::string_view text) {
    const auto numbers = parseValue<std::vector<double>>(property, text);
    if (!numbers) {
        return Refusal{numbers.error()};
    }
    if (numbers->size() != 4) {
        return Refusal{fmt::format("it needs 4 numbers, w x y z, but has {}; for angles use euler", numbers->size())};
    }
    const Quat written((*numbers)[0], (*numbers)[1], (*numbers)[2], (*numbers)[3]);
    return glm::length(written) > 1e-9 ? Result<Quat>(glm::normalize(written))
                                       : Refusal{"a quaternion cannot be all zeros"};
}

template <>
Result<bool> parseValue(const PropertyInfo& /*property*/, std::string_view text) {
    const std::string word = lowerCase(trim(text));
    if (word == "true" || word == "1" || word == "false" || word == "0") {
        return word == "true" || word == "1";
    }
    return Refusal{"it must be true or false"};
}

template <>
Result<std::string> parseValue(const PropertyInfo& property, std::string_view text) {
    if (property.type == ValueType::Text) {
        return std::string(text);
    }
    text = trim(text);
    if (text.empty()) {
        return Refusal{"it is empty"};
    }
    if (property.type == ValueType::Id && !isValidId(text)) {
        return Refusal{"an id is letters, digits and _, and does not start with a digit"};
    }
    if (property.type != ValueType::Choice) {
        return std::string(text);
    }
    const std::vector<std::string_view> choices = split(property.choices, " ");
    std::string word = lowerCase(text.substr(text.starts_with('+') ? 1 : 0));
    if (std::ranges::find(choices, word) == choices.end()) {
        return Refusal{fmt::format("it must be one of: {}", fmt::join(choices, ", "))};
    }
    return word;
}

template <>
Result<TimeRef> parseValue(const PropertyInfo& property, std::string_view text) {
    constexpr double latest = limits::time;
    Result<TimeRef> time = parseTime(text);
    if (time && property.type == ValueType::ClipTime && (time->isTied() || time->timecode || time->offset(1) < 0)) {
        return Refusal{"it must be seconds or frames from the start, such as 0.5 or 12f"};
    }
    if (time && (std::abs(time->seconds) > latest || std::abs(time->frames) > latest)) {
        return Refusal{limits::tooMany(limits::time, "seconds or frames in it")};
    }
    return time;
}

template <>
Result<Target> parseValue(const PropertyInfo& property, std::string_view text) {
    text = trim(text);
    const std::string plain(trim(withPlainSigns(text)));
    const bool isNumeric = !plain.empty() && !isValidId(plain.substr(0, 1));
    if (property.type == ValueType::Place && isNumeric) {
        const Result<Vec3> point = parseValue<Vec3>(property, text);
        return point ? Result<Target>(Target{.point = *point}) : Refusal{point.error()};
    }
    if (property.type == ValueType::Focus && isNumeric) {
        return parseValue<double>(property, text).map([](double metres) { return Target{.distance = metres}; });
    }
    const std::size_t colon = std::min(text.find(':'), text.size());
    if (!isValidId(text.substr(0, colon)) || colon + 1 == text.size()) {
        return Refusal{"it must be an actor's id, or actor:bone"};
    }
    return Target{std::string(text.substr(0, colon)), std::string(text.substr(std::min(colon + 1, text.size())))};
}

template <>
Result<Spot> parseValue(const PropertyInfo& property, std::string_view text) {
    text = trim(text);
    const bool mayNameMark = property.type == ValueType::Spot;
    const std::size_t dot = mayNameMark ? std::min(text.find('.'), text.size()) : text.size();
    Spot spot{std::string(text.substr(0, dot)), std::string(text.substr(std::min(dot + 1, text.size())))};
    if (!isValidId(spot.actor) || (dot < text.size() && !isValidId(spot.mark))) {
        return Refusal{mayNameMark ? "it must be a thing's id, or actor.mark" : "it must be a thing's id"};
    }
    return spot;
}

template <>
Result<Names> parseValue(const PropertyInfo& /*property*/, std::string_view text) {
    Names names;
    for (const std::string_view name : split(text, text.find(',') == std::string_view::npos ? whitespace : ",")) {
        if (!trim(name).empty()) {
            names.emplace_back(trim(name));
        }
    }
    return names;
}

std::string Target::text() const {
    if (point) {
        return formatVector(*point);
    }
    if (distance) {
        return formatNumber(*distance);
    }
    return bone.empty() ? actor : actor + ":" + bone;
}

std::string problemWith(const PropertyInfo& property, std::string_view text) {
    switch (property.type) {
    case ValueType::Flag: return reasonOf(parseValue<bool>(property, text));
    case ValueType::Number:
        return property.unit == "s" ? reasonOf(parseValue<Duration>(property, text))
                                    : reasonOf(parseValue<double>(property, text));
    case ValueType::Ratio: return reasonOf(parseValue<double>(property, text));
    case ValueType::Numbers: return reasonOf(parseValue<std::vector<double>>(property, text));
    case ValueType::Vector:
    case ValueType::Scale:
    case ValueType::Color: return reasonOf(parseValue<Vec3>(property, text));
    case ValueType::Quaternion: return reasonOf(parseValue<Quat>(property, text));
    case ValueType::Time:
    case ValueType::ClipTime: return reasonOf(parseValue<TimeRef>(property, text));
    case ValueType::Place:
    case ValueType::Focus:
    case ValueType::Target: return reasonOf(parseValue<Target>(property, text));
    case ValueType::ActorName:
    case ValueType::Spot: return reasonOf(parseValue<Spot>(property, text));
    case ValueType::Outline:
    case ValueType::Points: return reasonOf(parseValue<std::vector<Vec3>>(property, text));
    case ValueType::ActorNames:
    case ValueType::CurveNames:
    case ValueType::ClipNames:
    case ValueType::NodeNames:
    case ValueType::BoneNames: return {};
    default: return reasonOf(parseValue<std::string>(property, text));
    }
}

std::string formatValue(double value) {
    return formatNumber(value);
}

std::string formatValue(const Duration& value) {
    return value.frames == 0 ? formatNumber(value.seconds) : formatNumber(value.frames) + "f";
}

std::string formatValue(bool value) {
    return value ? "true" : "false";
}

std::string formatValue(const Vec3& value) {
    return formatVector(value);
}

std::string formatValue(const Quat& value) {
    return formatNumber(value.w) + " " + formatVector({value.x, value.y, value.z});
}

std::string formatValue(const std::vector<Vec3>& value) {
    Names points(value.size());
    std::ranges::transform(value, points.begin(), formatVector);
    return fmt::format("{}", fmt::join(points, "; "));
}

std::string formatValue(const std::string& value) {
    return value;
}

std::string formatValue(const TimeRef& value) {
    return value.text();
}

std::string formatValue(const Target& value) {
    return value.text();
}

std::string formatValue(const Spot& value) {
    return value.text();
}

std::string formatValue(const Names& value) {
    const bool spaced =
        std::ranges::any_of(value, [](const std::string& name) { return name.find(' ') != std::string::npos; });
    return fmt::format("{}{}", fmt::join(value, spaced ? ", " : " "), spaced && value.size() == 1 ? "," : "");
}

} // namespace hitmark
