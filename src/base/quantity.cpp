#include "base/quantity.h"

#include "base/numbers.h"
#include "base/text.h"

#include <fmt/format.h>

#include <charconv>
#include <map>

namespace hitmark {

namespace {

struct Unit {
    std::string_view sort;      ///< As an error calls it.
    std::string_view spellings; ///< The first is the usual one.
    /// Its size is the one over the other, so that 150 cm is exactly 1.5 m.
    double times = 1;
    double over = 1;
};

constexpr auto units = std::to_array<Unit>({
    {"a length", "m metre metres meter meters"},
    {"a length", "cm", 1, 100},
    {"a length", "mm", 1, 1000},
    {"a length", "km", 1000},
    {"a length", "ft foot feet", 3048, 10'000},
    {"a length", "in inch inches", 254, 10'000},
    {"an angle", "° º deg degree degrees"},
    {"an angle", "rad", 180, pi},
    {"a time", "s sec secs second seconds"},
    {"a time", "ms", 1, 1000},
    {"a time", "min", 60},
    {"a number of frames", "f frame frames"},
    {"a speed", "m/s"},
    {"a speed", "km/h kph", 10, 36},
    {"a speed", "mph", 44'704, 100'000},
    {"an acceleration", "m/s² m/s2 m/s^2"},
    {"a rate of turn", "°/s deg/s"},
    {"a rate of turn", "rad/s", 180, pi},
    {"a rate", "Hz fps /s"},
    {"a stiffness", "/s² /s2 /s^2"},
    {"a mass", "kg"},
    {"a mass", "g", 1, 1000},
    {"a mass", "lb lbs", 45'359'237, 100'000'000},
    {"an energy", "J"},
    {"an energy", "kJ", 1000},
    {"an amount of light", "lm lumens"},
    {"an exposure", "stops stop EV"},
    {"a factor", "× x"},
    {"a factor", "%", 1, 100},
});

const Unit* unitSpelled(std::string_view spelling) {
    static const std::map<std::string, const Unit*> bySpelling = [] {
        std::map<std::string, const Unit*> all;
        for (const Unit& unit : units) {
            for (const std::string_view each : split(unit.spellings, " ")) {
                all.emplace(lowerCase(each), &unit);
            }
        }
        return all;
    }();
    const auto found = bySpelling.find(lowerCase(spelling));
    return found == bySpelling.end() ? nullptr : found->second;
}

bool mayStandFor(const Unit& typed, std::string_view unit) {
    if (unit.empty()) {
        return typed.spellings == "%";
    }
    const Unit* own = unitSpelled(unit);
    // A lens in metres is a slip, and not a choice of unit.
    return own && own->sort == typed.sort && (unit != "mm" || typed.times / typed.over < 0.1);
}

/// The number, and whatever follows it.
std::pair<std::string_view, std::string_view> splitOffUnit(std::string_view text) {
    double ignored = 0;
    const char* end = text.data() + text.size();
    const char* stop = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, ignored).ptr;
    // A decimal comma stays with the number, to be explained.
    while (stop != end && (*stop == ',' || isDigit(*stop))) {
        ++stop;
    }
    const auto length = static_cast<std::size_t>(stop - text.data());
    return {text.substr(0, length), trim(text.substr(length))};
}

bool startsNumber(char c) {
    return isDigit(c) || c == '.' || c == '-' || c == '+';
}

std::string_view withoutBrackets(std::string_view text) {
    const bool isEnclosed =
        (text.starts_with('(') && text.ends_with(')')) || (text.starts_with('[') && text.ends_with(']'));
    return isEnclosed ? text.substr(1, text.size() - 2) : text;
}

} // namespace

std::string withPlainSigns(std::string_view text) {
    std::string plain(text);
    if (std::ranges::none_of(text, [](char c) { return static_cast<unsigned char>(c) > 127; })) {
        return plain;
    }
    for (const char* space : {"\u00a0", "\u2007", "\u2009", "\u202f"}) {
        plain = replaceAll(plain, space, " ");
    }
    // An id may have a dash in it, so that is a minus only where it starts a number.
    constexpr std::string_view dash = "\u2013";
    for (std::size_t at = plain.find(dash); at != std::string::npos; at = plain.find(dash, at + 1)) {
        const bool startsWord = at == 0 || std::string_view(" \t\r\n,([").find(plain[at - 1]) != std::string_view::npos;
        const std::string_view after = trim(std::string_view(plain).substr(at + dash.size()));
        if (startsWord && !after.empty() && (isDigit(after.front()) || after.front() == '.')) {
            plain.replace(at, dash.size(), 1, '-');
        }
    }
    return replaceAll(plain, "\u2212", "-");
}

Result<double> parseQuantity(std::string_view text, std::string_view unit) {
    if (Result<double> bare = parseNumber(text); bare || trim(text).empty()) {
        return bare;
    }
    const std::string plain = withPlainSigns(text);
    std::string_view typed = trim(plain);
    if (unit == "f/" && (typed.starts_with('f') || typed.starts_with('F'))) {
        typed = trim(typed.substr(1), "/");
    }
    const auto [digits, spelling] = splitOffUnit(typed);
    const Unit* used = unitSpelled(spelling);
    if (!used || digits.empty()) {
        Result<double> number = parseNumber(typed);
        const bool hasOddUnit = !number && !unit.empty() && parseNumber(digits);
        return hasOddUnit ? Refusal{fmt::format("{}; the unit here is {}", number.error(), unit)} : number;
    }
    if (!mayStandFor(*used, unit)) {
        const Unit* own = unitSpelled(unit);
        return Refusal{own ? fmt::format("'{}' is in the wrong unit; this is {}, in {}", typed, own->sort, unit)
                           : fmt::format("'{}' is {}, but this has no unit", typed, used->sort)};
    }
    const Unit* own = unit.empty() ? nullptr : unitSpelled(unit);
    Result<double> number = parseNumber(digits);
    if (!number || own == used) {
        return number;
    }
    const double value = *number * used->times * (own ? own->over : 1) / (used->over * (own ? own->times : 1));
    return std::isfinite(value) ? Result<double>(value) : Refusal{fmt::format("'{}' is out of range", typed)};
}

Result<std::vector<double>> parseQuantities(std::string_view text, std::string_view unit) {
    if (Result<std::vector<double>> bare = parseNumbers(text)) {
        return bare;
    }
    const std::string plain = withPlainSigns(text);
    std::string joined;
    for (const std::string_view word : split(withoutBrackets(trim(plain)), whitespace)) {
        // A unit may stand apart from its number.
        const bool isUnit = !joined.empty() && !startsNumber(word.front()) && unitSpelled(trim(word, ","));
        joined.append(isUnit || joined.empty() ? "" : " ").append(word);
    }
    return parseNumbers(joined, [&](std::string_view word) { return parseQuantity(word, unit); });
}

Result<Duration> parseDuration(std::string_view text) {
    if (const Result<double> bare = parseNumber(text)) {
        return Duration(*bare);
    }
    if (const Result<double> frames = parseQuantity(text, "f"); frames && !parseQuantity(text, "s")) {
        return Duration(0, *frames);
    }
    return parseQuantity(text, "s").map([](double seconds) { return Duration(seconds); });
}

std::vector<std::string_view> spellingsLike(std::string_view unit) {
    std::vector<std::string_view> all;
    for (const Unit& each : units) {
        if (mayStandFor(each, unit) || (unit == "s" && each.spellings.starts_with("f "))) {
            std::ranges::copy(split(each.spellings, " "), std::back_inserter(all));
        }
    }
    return all;
}

} // namespace hitmark
