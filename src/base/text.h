/// Splitting, comparing and decoding text. Strings are UTF-8, and nothing here depends on the locale.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace hitmark {

inline constexpr std::string_view whitespace = " \t\r\n";

inline bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

inline bool isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

std::string_view trim(std::string_view text, std::string_view unwanted = whitespace);
/// Leaves out empty pieces.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);
/// Keeps empty lines, so that index + 1 is the line number. Takes LF, CRLF and CR.
std::vector<std::string_view> splitLines(std::string_view text);

/// `from` must not be empty.
std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);

/// ASCII letters only, whatever the locale.
std::string lowerCase(std::string_view text);
bool equalsIgnoringCase(std::string_view a, std::string_view b);

/// The candidate that `name` is most likely a slip for, or nothing when none is close.
std::string nearestName(std::string_view name, const std::vector<std::string>& candidates);
/// "; did you mean 'x'?", a list of the candidates, or nothing: the end of a message about an unknown name.
std::string suggestion(std::string_view name, const std::vector<std::string>& candidates);

template <class Map>
std::vector<std::string> sortedKeysOf(const Map& byName) {
    std::vector<std::string> keys;
    keys.reserve(byName.size());
    for (const auto& entry : byName) {
        keys.push_back(entry.first);
    }
    std::ranges::sort(keys);
    return keys;
}

/// From UTF-8 or UTF-16, with or without a byte-order mark; anything else is taken as Windows-1252.
std::string toUtf8(std::string_view bytes);

} // namespace hitmark
