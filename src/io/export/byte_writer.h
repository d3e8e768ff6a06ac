/// Binary files, built in memory.
#pragma once

#include <algorithm>
#include <bit>
#include <string>
#include <string_view>

namespace hitmark {

/// Builds a little-endian binary file.
struct ByteWriter {
    static_assert(std::endian::native == std::endian::little);

    std::string bytes;

    template <class T, class... Values>
    void put(const Values&... values) {
        (append(static_cast<T>(values)), ...);
    }
    /// Padded with zeros, or cut, to `size`.
    void text(std::string_view value, std::size_t size) {
        bytes.append(value.substr(0, size)).append(size - std::min(value.size(), size), '\0');
    }

private:
    template <class T>
    void append(T value) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof(value));
    }
};

} // namespace hitmark
