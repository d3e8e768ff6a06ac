#include "base/text.h"

#include "base/contract.h"
#include "base/lines.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace hitmark {

namespace {

char lowerLetter(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 0; j < b.size(); ++j) {
            const std::size_t replaced = diagonal + (lowerLetter(letter) == lowerLetter(b[j]) ? 0 : 1);
            diagonal = row[j + 1];
            row[j + 1] = std::min({replaced, row[j] + 1, row[j + 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string_view trim(std::string_view text, std::string_view unwanted) {
    const std::size_t first = text.find_first_not_of(unwanted);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(unwanted) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    std::size_t start = text.find_first_not_of(separators);
    while (start != std::string_view::npos) {
        const std::size_t end = text.find_first_of(separators, start);
        pieces.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    return pieces;
}

std::vector<std::string_view> splitLines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(takeLine(text));
    }
    return lines;
}

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to) {
    HITMARK_ASSERT(!from.empty());
    std::string replaced;
    for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        replaced.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    replaced.append(text);
    return replaced;
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), lowerLetter);
    return lower;
}

bool equalsIgnoringCase(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, lowerLetter, lowerLetter);
}

std::string nearestName(std::string_view name, const std::vector<std::string>& candidates) {
    constexpr std::size_t longestCompared = 100;
    name = name.substr(0, longestCompared);
    std::size_t best = std::max<std::size_t>(2, name.size() / 2) + 1;
    std::string nearest;
    for (const std::string& candidate : candidates) {
        const bool contains = name.size() > 2 && lowerCase(candidate).find(lowerCase(name)) != std::string::npos;
        const std::size_t edits = editDistance(name, std::string_view(candidate).substr(0, longestCompared));
        const std::size_t distance = contains ? std::min<std::size_t>(edits, 2) : edits;
        if (distance < best && distance < std::max(name.size(), candidate.size())) {
            best = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

std::string suggestion(std::string_view name, const std::vector<std::string>& candidates) {
    const std::string nearest = nearestName(name, candidates);
    if (!nearest.empty()) {
        return fmt::format("; did you mean '{}'?", nearest);
    }
    return candidates.empty() || candidates.size() > 12 ? "" : fmt::format("; known: {}", fmt::join(candidates, ", "));
}

} // namespace hitmark
