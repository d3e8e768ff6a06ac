#include "base/text.h"

#include <iconv.h>

#include <array>
#include <cerrno>
#include <optional>

namespace hitmark {

namespace {

enum class BadBytes { Refuse, Replace };

std::optional<std::string> transcode(std::string_view bytes, const char* encoding, BadBytes onBadBytes) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    std::string output;
    output.reserve(bytes.size());
    // iconv does not write to its input, whatever its signature says.
    char* in = const_cast<char*>(bytes.data());
    std::size_t inLeft = bytes.size();
    const std::size_t unit = std::string_view(encoding).starts_with("UTF-16") ? 2 : 1;
    bool refused = false;
    std::array<char, 4096> block{};
    while (!refused && inLeft > 0) {
        char* out = block.data();
        std::size_t outLeft = block.size();
        const bool failed = iconv(converter, &in, &inLeft, &out, &outLeft) == static_cast<std::size_t>(-1);
        const int cause = failed ? errno : 0;
        output.append(block.data(), out);
        if (failed && cause != E2BIG) {
            refused = onBadBytes == BadBytes::Refuse || (cause != EILSEQ && cause != EINVAL);
            const std::size_t skipped = std::min(unit, inLeft);
            in += skipped;
            inLeft -= skipped;
            output += '?';
        }
    }
    iconv_close(converter);
    return refused ? std::nullopt : std::optional(std::move(output));
}

std::string transcodeLeniently(std::string_view bytes, const char* encoding) {
    std::optional<std::string> text = transcode(bytes, encoding, BadBytes::Replace);
    return text ? std::move(*text) : std::string(bytes);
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
    if (std::ranges::all_of(bytes, [](char c) { return static_cast<unsigned char>(c) < 128; })) {
        return std::string(bytes);
    }
    std::optional<std::string> valid = transcode(bytes, "UTF-8", BadBytes::Refuse);
    return valid ? std::move(*valid) : transcodeLeniently(bytes, "WINDOWS-1252");
}

} // namespace hitmark
