/// The names by which glTF and Collada refer to their other files.
#pragma once

#include <charconv>
#include <string>
#include <string_view>

namespace hitmark {

/// A space is `%20`. A `%` that starts no escape is kept.
inline std::string percentDecoded(std::string_view uri) {
    std::string name;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        const char* digits = uri.data() + i + 1;
        unsigned char byte = 0;
        const bool isEscape = uri[i] == '%' && i + 2 < uri.size() &&
                              std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2 && byte != 0;
        name += isEscape ? static_cast<char>(byte) : uri[i];
        i += isEscape ? 2 : 0;
    }
    return name;
}

} // namespace hitmark
