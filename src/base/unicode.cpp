#include "base/unicode.h"

#include "base/contract.h"

#include <unicode/brkiter.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/utext.h>
#include <unicode/utf8.h>

#include <memory>
#include <utility>

namespace hitmark {

namespace {

/// One code point, and the bytes that it takes.
struct CodePoint {
    UChar32 value = 0;
    std::string_view bytes;
};

/// Removes it from `text`, which must not be empty.
CodePoint takeCodePoint(std::string_view& text) {
    const auto available = static_cast<std::int32_t>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    std::int32_t length = 0;
    UChar32 value = 0;
    U8_NEXT_OR_FFFD(bytes, length, available, value); // NOLINT(bugprone-inc-dec-in-conditions): it is ICU's.
    const CodePoint taken{value, text.substr(0, static_cast<std::size_t>(length))};
    text.remove_prefix(taken.bytes.size());
    return taken;
}

icu::UnicodeString unicodeOf(std::string_view text) {
    return icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
}

std::string utf8Of(const icu::UnicodeString& text) {
    std::string bytes;
    return text.toUTF8String(bytes);
}

bool isOfWord(UChar32 point) {
    return (U_GET_GC_MASK(point) & (U_GC_L_MASK | U_GC_ND_MASK | U_GC_M_MASK)) != 0;
}

std::size_t columnsOfPoint(UChar32 point) {
    if ((U_GET_GC_MASK(point) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0) {
        return 0;
    }
    const std::int32_t width = u_getIntPropertyValue(point, UCHAR_EAST_ASIAN_WIDTH);
    return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

void appendCutToWidth(std::vector<std::string_view>& pieces, std::string_view piece, std::size_t widest) {
    std::size_t columns = 0;
    for (std::string_view rest = piece; !rest.empty();) {
        const std::size_t before = piece.size() - rest.size();
        const UChar32 point = takeCodePoint(rest).value;
        const std::size_t width = point == ' ' ? 0 : columnsOfPoint(point);
        if (columns + width > widest && before > 0) {
            pieces.push_back(piece.substr(0, before));
            piece.remove_prefix(before);
            columns = 0;
        }
        columns += width;
    }
    pieces.push_back(piece);
}

} // namespace

bool isInCapitals(std::string_view text) {
    // German has long written it so among capitals.
    constexpr UChar32 sharpS = 0xdf;
    bool hasCapital = false;
    while (!text.empty()) {
        const UChar32 point = takeCodePoint(text).value;
        if (u_islower(point) && point != sharpS) {
            return false;
        }
        hasCapital = hasCapital || u_isupper(point);
    }
    return hasCapital;
}

std::string inSmallLetters(std::string_view text) {
    return utf8Of(unicodeOf(text).toLower(icu::Locale::getRoot()));
}

std::string capitalised(std::string_view text) {
    const std::string small = inSmallLetters(text);
    icu::UnicodeString result;
    UChar32 previous = ' ';
    int lettersBefore = 0;
    for (std::string_view rest = small; !rest.empty();) {
        const UChar32 point = takeCodePoint(rest).value;
        // O'Hara, but Ben's.
        const bool goesOn = isOfWord(previous) || ((previous == '\'' || previous == U'’') && lettersBefore > 1);
        result.append(goesOn ? point : u_totitle(point));
        if (isOfWord(point)) {
            lettersBefore = goesOn ? lettersBefore + 1 : 1;
        }
        previous = point;
    }
    return utf8Of(result);
}

std::string asSentence(std::string_view text) {
    const std::string first = text.empty() ? "" : utf8Of(icu::UnicodeString(u_totitle(takeCodePoint(text).value)));
    return first + std::string(text);
}

std::string withoutAccents(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    const std::string decomposed =
        utf8Of(required(icu::Normalizer2::getNFKDInstance(status)).normalize(unicodeOf(text), status));
    std::string plain;
    for (std::string_view rest = decomposed; !rest.empty();) {
        if (const CodePoint point = takeCodePoint(rest); u_charType(point.value) != U_NON_SPACING_MARK) {
            plain += point.bytes;
        }
    }
    return plain;
}

std::string onOneLine(std::string_view text) {
    std::string line;
    bool owesSpace = false;
    while (!text.empty()) {
        const CodePoint point = takeCodePoint(text);
        if (u_isWhitespace(point.value) || u_charType(point.value) == U_CONTROL_CHAR ||
            U_IS_UNICODE_NONCHAR(point.value)) {
            owesSpace = !line.empty();
        } else {
            line.append(std::exchange(owesSpace, false) ? 1 : 0, ' ').append(point.bytes);
        }
    }
    return line;
}

std::vector<std::string_view> wordsIn(std::string_view text) {
    std::vector<std::string_view> words;
    bool isInWord = false;
    while (!text.empty()) {
        const CodePoint point = takeCodePoint(text);
        const bool wasInWord = std::exchange(isInWord, isOfWord(point.value));
        if (isInWord && wasInWord) {
            words.back() = {words.back().data(), words.back().size() + point.bytes.size()};
        } else if (isInWord) {
            words.push_back(point.bytes);
        }
    }
    return words;
}

bool startsWithWord(std::string_view text) {
    return !text.empty() && isOfWord(takeCodePoint(text).value);
}

std::size_t columnsOf(std::string_view text) {
    std::size_t columns = 0;
    while (!text.empty()) {
        columns += columnsOfPoint(takeCodePoint(text).value);
    }
    return columns;
}

std::vector<std::string_view> unbreakablePiecesOf(std::string_view text, std::size_t widest) {
    UErrorCode status = U_ZERO_ERROR;
    const std::unique_ptr<icu::BreakIterator> breaks(
        icu::BreakIterator::createLineInstance(icu::Locale::getRoot(), status));
    const icu::LocalUTextPointer bytes(
        utext_openUTF8(nullptr, text.data(), static_cast<std::int64_t>(text.size()), &status));
    HITMARK_ASSERT(U_SUCCESS(status));
    breaks->setText(bytes.getAlias(), status);
    std::vector<std::string_view> pieces;
    for (std::int32_t start = breaks->first(), end = breaks->next(); end != icu::BreakIterator::DONE;
         start = end, end = breaks->next()) {
        appendCutToWidth(pieces, text.substr(static_cast<std::size_t>(start), static_cast<std::size_t>(end - start)),
                         widest);
    }
    return pieces;
}

} // namespace hitmark
