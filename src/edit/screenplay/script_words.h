/// Finding words and names in a screenplay's prose.
#pragma once

#include "scene/property.h"

#include <map>
#include <set>
#include <span>

namespace hitmark {

/// In small letters, and without accents.
Names plainWordsOf(std::string_view text);
Names plainWordsOf(std::span<const std::string_view> words);

/// Plain words, separated by spaces.
struct Vocabulary {
    std::string_view words;

    bool has(std::string_view word) const;
    bool hasAny(const Names& some) const;
};

/// Of `8`, `40s` or `eight`.
std::optional<double> ageIn(std::string_view word);

/// Knows characters by their names, and by a first name or a surname that only one of them has.
class NameFinder {
public:
    /// `key` is plain words, separated by spaces.
    void add(const std::string& key);

    /// The key of the character that is named from that word on, and how many words that takes; 0 if none is.
    std::pair<std::string, std::size_t> at(const Names& words, std::size_t first) const;
    /// All that the text names, in order.
    Names in(std::string_view text) const;

private:
    std::map<std::string, std::string> m_byPart; ///< Empty where two share it.
    std::set<std::string> m_keys;
};

} // namespace hitmark
