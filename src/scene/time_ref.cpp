#include "scene/time_ref.h"

#include "base/numbers.h"
#include "base/quantity.h"
#include "base/text.h"

#include <array>
#include <fmt/format.h>

namespace hitmark {

namespace {

bool isIdCharacter(char c) {
    // Bytes above 127 are the letters of other scripts.
    return isLetter(c) || isDigit(c) || c == '_' || static_cast<unsigned char>(c) > 127;
}

/// The length of the term at the start of `text`: up to the next sign that is not an exponent's.
std::size_t termLength(std::string_view text) {
    const auto isExponent = [&](std::size_t sign) {
        return (text[sign - 1] == 'e' || text[sign - 1] == 'E') && (sign < 2 || !isLetter(text[sign - 2]));
    };
    std::size_t end = 1;
    while (end < text.size() && ((text[end] != '+' && text[end] != '-') || isExponent(end))) {
        ++end;
    }
    return end;
}

} // namespace

std::string TimeRef::anchor() const {
    constexpr std::array suffixes{"", ".beat", ".leave"};
    return owner + (mark.empty() ? "" : "." + mark) + suffixes[static_cast<std::size_t>(moment)];
}

std::string TimeRef::text() const {
    std::string written = anchor();
    const auto append = [&](double value, const char* unit) {
        if (value != 0) {
            written += (value > 0 && !written.empty() ? "+" : "") + formatNumber(value) + unit;
        }
    };
    if (timecode) {
        written += (written.empty() ? "" : "+") + timecode->text();
    }
    append(seconds, "");
    append(frames, "f");
    return written.empty() ? "0" : written;
}

TimeRef TimeRef::withOffset(double newSeconds, double fps) const {
    const double wholeFrames = std::round(newSeconds * fps);
    const bool onFrame = std::abs(newSeconds * fps - wholeFrames) < 1e-6;
    const bool exactInSeconds = std::abs(roundTo(newSeconds, 3) - newSeconds) < 1e-9;
    if (onFrame && (frames != 0 || timecode || !exactInSeconds)) {
        return {owner, mark, moment, 0, wholeFrames};
    }
    return {owner, mark, moment, roundTo(newSeconds, 9), 0};
}

Result<TimeRef> parseTime(std::string_view text) {
    const auto malformed = [&] {
        return Refusal{
            fmt::format("'{}' is not a time; write it like 2.5, 60f, actor.mark, actor.mark.leave or cue+0.5", text)};
    };
    const std::string plain = withPlainSigns(text);
    std::string_view rest = trim(plain);
    if (rest.empty()) {
        return malformed();
    }
    TimeRef time;
    if (isIdCharacter(rest.front()) && !isDigit(rest.front())) {
        const std::string_view anchor = rest.substr(0, rest.find_first_of("+- \t"));
        const std::vector<std::string_view> parts = split(anchor, ".");
        const auto dots = static_cast<std::size_t>(std::ranges::count(anchor, '.'));
        if (parts.size() > 3 || dots + 1 != parts.size() || !std::ranges::all_of(parts, isValidId) ||
            (parts.size() == 3 && parts[2] != "leave" && parts[2] != "beat")) {
            return malformed();
        }
        time = {std::string(parts[0]), parts.size() > 1 ? std::string(parts[1]) : ""};
        if (parts.size() == 3) {
            time.moment = parts[2] == "beat" ? MarkMoment::Beat : MarkMoment::Departure;
        }
        rest = trim(rest.substr(anchor.size()));
        if (!rest.empty() && rest.front() != '+' && rest.front() != '-') {
            return malformed();
        }
    }
    while (!rest.empty()) {
        std::string_view term = rest.substr(0, termLength(rest));
        rest.remove_prefix(term.size());
        const double sign = term.starts_with('-') ? -1 : 1;
        term = trim(term.substr(term.starts_with('-') || term.starts_with('+') ? 1 : 0));
        if (term.find_first_of(":;") != std::string_view::npos && sign > 0 && !time.timecode) {
            const Result<Timecode> timecode = Timecode::parse(term);
            if (!timecode) {
                return Refusal{fmt::format("'{}' is not a time; {}", text, timecode.error())};
            }
            time.timecode = *timecode;
            continue;
        }
        const Result<Duration> length = parseDuration(term);
        if (!length) {
            const bool isExplained =
                term.find(',') != std::string_view::npos || length.error().find("wrong unit") != std::string::npos;
            return isExplained ? Refusal{length.error()} : malformed();
        }
        time.seconds += sign * length->seconds;
        time.frames += sign * length->frames;
    }
    return time;
}

bool isValidId(std::string_view text) {
    return !text.empty() && !isDigit(text.front()) && std::ranges::all_of(text, isIdCharacter);
}

} // namespace hitmark
