#include "edit/screenplay/script_words.h"

#include "base/numbers.h"
#include "base/text.h"
#include "base/unicode.h"

namespace hitmark {

Names plainWordsOf(std::string_view text) {
    return plainWordsOf(wordsIn(text));
}

Names plainWordsOf(std::span<const std::string_view> words) {
    Names plain;
    plain.reserve(words.size());
    for (const std::string_view word : words) {
        plain.push_back(std::ranges::all_of(word, isLetter) ? lowerCase(word) : inSmallLetters(withoutAccents(word)));
    }
    return plain;
}

bool Vocabulary::has(std::string_view word) const {
    for (std::size_t at = words.find(word); !word.empty() && at != std::string_view::npos;
         at = words.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) {
            return true;
        }
    }
    return false;
}

bool Vocabulary::hasAny(const Names& some) const {
    return std::ranges::any_of(some, [this](const std::string& word) { return has(word); });
}

std::optional<double> ageIn(std::string_view word) {
    const std::vector<std::string_view> spelt = split("three four five six seven eight nine ten eleven twelve", " ");
    if (const auto found = std::ranges::find(spelt, word); found != spelt.end()) {
        return static_cast<double>(3 + (found - spelt.begin()));
    }
    const std::string_view digits = word.substr(0, word.size() - (word.ends_with('s') ? 1 : 0));
    return digits.size() <= 2 && std::ranges::all_of(digits, isDigit) ? toOptional(parseNumber(digits)) : std::nullopt;
}

void NameFinder::add(const std::string& key) {
    const std::vector<std::string_view> parts = split(key, " ");
    if (!m_keys.insert(key).second || parts.size() != 2) {
        return;
    }
    for (const std::string_view part : parts) {
        if (part.size() > 2 && !Vocabulary{"the old young little big first second other man woman voice"}.has(part)) {
            const auto [entry, isNew] = m_byPart.emplace(part, key);
            entry->second = isNew ? key : "";
        }
    }
}

std::pair<std::string, std::size_t> NameFinder::at(const Names& words, std::size_t first) const {
    constexpr std::size_t longest = 4;
    std::pair<std::string, std::size_t> found;
    std::string name;
    for (std::size_t count = 1; count <= longest && first + count <= words.size(); ++count) {
        name.append(count > 1 ? " " : "").append(words[first + count - 1]);
        if (m_keys.contains(name)) {
            found = {name, count};
        }
    }
    const auto part = found.second == 0 ? m_byPart.find(words[first]) : m_byPart.end();
    return part != m_byPart.end() && !part->second.empty() ? std::pair(part->second, std::size_t{1}) : found;
}

Names NameFinder::in(std::string_view text) const {
    const Names words = plainWordsOf(text);
    Names keys;
    for (std::size_t i = 0; i < words.size();) {
        auto [key, length] = at(words, i);
        if (length > 0) {
            keys.push_back(std::move(key));
        }
        i += std::max<std::size_t>(length, 1);
    }
    return keys;
}

} // namespace hitmark
