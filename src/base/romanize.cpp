#include "base/romanize.h"

#include "base/contract.h"

#include <unicode/translit.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include <algorithm>
#include <memory>
#include <mutex>

namespace hitmark {

namespace {

void transliterate(icu::UnicodeString& text) {
    static std::mutex turn;
    const std::scoped_lock lock(turn);
    static const std::unique_ptr<icu::Transliterator> toAscii = [] {
        UErrorCode status = U_ZERO_ERROR;
        return std::unique_ptr<icu::Transliterator>(
            icu::Transliterator::createInstance("Any-Latin; Latin-ASCII", UTRANS_FORWARD, status));
    }();
    required(toAscii.get()).transliterate(text);
}

} // namespace

Romanized romanize(std::string_view text) {
    if (std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 128; })) {
        return {std::string(text)};
    }
    const auto whole = icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
    Romanized result;
    int latinLead = 0;
    // In pieces, since each replacement moves all that follows it.
    for (std::int32_t from = 0; from < whole.length();) {
        const std::int32_t to = whole.moveIndex32(from, 256);
        icu::UnicodeString piece(whole, from, to - from);
        for (; from < to; from = whole.moveIndex32(from, 1)) {
            UErrorCode status = U_ZERO_ERROR;
            if (const UChar32 letter = whole.char32At(from); u_isalpha(letter)) {
                latinLead += uscript_getScript(letter, &status) == USCRIPT_LATIN ? 1 : -1;
            }
        }
        transliterate(piece);
        for (std::int32_t i = 0; i < piece.length(); i = piece.moveIndex32(i, 1)) {
            const UChar32 letter = piece.char32At(i);
            // A letter of a script that ICU cannot spell still takes time to say.
            result.ascii += letter < 128 ? std::string(1, static_cast<char>(letter)) : (u_isalpha(letter) ? "la" : " ");
        }
    }
    result.wasLatin = latinLead >= 0;
    return result;
}

} // namespace hitmark
