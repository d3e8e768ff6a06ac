#include "base/text.h"

#include <iconv.h>

#include <cerrno>
#include <optional>

namespace hitmark {

namespace {

enum class BadBytes { Refuse, Replace };

std::optional<std::string> transcode(std::string_view bytes, const char* encoding, BadBytes onBadBytes) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    std::string input(bytes);
    std::string output(3 * input.size() + 4, '\0');
    char* in = input.data();
    char* out = output.data();
    std::size_t inLeft = input.size();
    std::size_t outLeft = output.size();
    const std::size_t unit = std::string_view(encoding).starts_with("UTF-16") ? 2 : 1;
    bool refused = false;
    while (!refused && iconv(converter, &in, &inLeft, &out, &outLeft) == static_cast<std::size_t>(-1)) {
        refused = onBadBytes == BadBytes::Refuse || (errno != EILSEQ && errno != EINVAL);
        const std::size_t skipped = std::min(unit, inLeft);
        in += skipped;
        inLeft -= skipped;
        *out++ = '?';
        --outLeft;
    }
    iconv_close(converter);
    output.resize(output.size() - outLeft);
    return refused ? std::nullopt : std::optional(std::move(output));
}

std::string transcodeLeniently(std::string_view bytes, const char* encoding) {
    return transcode(bytes, encoding, BadBytes::Replace).value_or(std::string(bytes));
}

} // namespace

std::string toUtf8(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return transcodeLeniently(bytes.substr(2), bytes[0] == '\xFF' ? "UTF-16LE" : "UTF-16BE");
    }
    // Our text formats all begin in ASCII, so an unmarked UTF-16 file has a zero in its first character.
    if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) {
        return transcodeLeniently(bytes, bytes[1] == 0 ? "UTF-16LE" : "UTF-16BE");
    }
    if (bytes.starts_with("\xEF\xBB\xBF")) {
        bytes.remove_prefix(3);
    }
    std::optional<std::string> valid = transcode(bytes, "UTF-8", BadBytes::Refuse);
    return valid ? std::move(*valid) : transcodeLeniently(bytes, "WINDOWS-1252");
}

} // namespace hitmark
