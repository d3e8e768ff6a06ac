/// Letters, words and line breaks in any writing system. Strings are UTF-8, and nothing here depends on the locale.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hitmark {

/// Whether it has a capital letter, and no small one.
bool isInCapitals(std::string_view text);
std::string inSmallLetters(std::string_view text);
/// `Mary-Jane O'Hara` for `MARY-JANE O'HARA`.
std::string capitalised(std::string_view text);
/// With its first letter a capital, and the rest as they are.
std::string asSentence(std::string_view text);
std::string withoutAccents(std::string_view text);

/// Each run of white space or control characters becomes one space, and those at the ends go.
std::string onOneLine(std::string_view text);

/// The runs of letters and digits.
std::vector<std::string_view> wordsIn(std::string_view text);
bool startsWithWord(std::string_view text);

/// How wide it is set, counted in Latin letters: an ideograph is two, and an accent none.
std::size_t columnsOf(std::string_view text);
/// All of `text`, in the pieces between which a line may break. One that is wider than `widest` columns is cut further.
std::vector<std::string_view> unbreakablePiecesOf(std::string_view text, std::size_t widest);

} // namespace hitmark
