#include "base/contract.h"
#include "base/text.h"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <limits>
#include <new>

namespace hitmark {

namespace {

bool isUtf8(std::string_view bytes) {
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), static_cast<std::int32_t>(bytes.size()), &status);
    return status != U_INVALID_CHAR_FOUND;
}

std::string decode(std::string_view bytes, const char* encoding) {
    const icu::UnicodeString decoded(bytes.data(), static_cast<std::int32_t>(bytes.size()), encoding);
    if (decoded.isBogus()) {
        throw std::bad_alloc();
    }
    std::string text;
    decoded.toUTF8String(text);
    return text;
}

} // namespace

std::string toUtf8(std::string_view bytes) {
    HITMARK_ASSERT(bytes.size() <= std::size_t{std::numeric_limits<std::int32_t>::max()});
    UErrorCode status = U_ZERO_ERROR;
    std::int32_t markLength = 0;
    const char* marked =
        ucnv_detectUnicodeSignature(bytes.data(), static_cast<std::int32_t>(bytes.size()), &markLength, &status);
    const std::string_view encoding = marked ? marked : "";
    if (encoding.starts_with("UTF-16") || encoding.starts_with("UTF-32")) {
        return decode(bytes.substr(static_cast<std::size_t>(markLength)), marked);
    }
    if (encoding == "UTF-8") {
        bytes.remove_prefix(static_cast<std::size_t>(markLength));
    }
    // Our text formats all begin in ASCII, so an unmarked UTF-16 file has a zero in its first character.
    if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) {
        return decode(bytes, bytes[1] == 0 ? "UTF-16LE" : "UTF-16BE");
    }
    return isUtf8(bytes) ? std::string(bytes) : decode(bytes, "windows-1252");
}

} // namespace hitmark
