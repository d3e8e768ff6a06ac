/// The records of a binary FBX 7.4, written straight to a draft.
#pragma once

#include "base/platform/draft.h"
#include "io/export/byte_writer.h"

#include <cstdint>
#include <span>
#include <vector>

namespace hitmark {

/// An array as it is in the file, so that it can be packed once and written many times.
struct FbxArray {
    enum class Packing { Deflated, Raw };

    FbxArray() = default;
    /// Of `float`, `double`, `std::int32_t` or `std::int64_t`.
    template <class T>
    explicit FbxArray(const std::vector<T>& values, Packing packing = Packing::Deflated)
        : FbxArray(std::is_integral_v<T> ? (sizeof(T) == 4 ? 'i' : 'l') : (sizeof(T) == 4 ? 'f' : 'd'), values.size(),
                   std::as_bytes(std::span(values)), packing) {}

    std::string encoded;

private:
    FbxArray(char type, std::size_t count, std::span<const std::byte> bytes, Packing packing);
};

/// Bytes that are not text.
struct FbxBlob {
    std::string_view bytes;
};

/// A value is a `bool`, an `int`, a `std::int64_t`, a `double`, text, an `FbxArray` or an `FbxBlob`.
/// Everything throws `FileError`.
class FbxStream {
public:
    static constexpr int version = 7400;

    /// Writes the file's signature. Keeps a reference to `draft`.
    explicit FbxStream(Draft& draft);

    /// A record with no others in it.
    template <class... Values>
    void leaf(std::string_view name, const Values&... values) {
        open(name, values...);
        endRecord();
    }
    /// The records up to the matching `close` are its children.
    template <class... Values>
    void open(std::string_view name, const Values&... values) {
        beginRecord(name, sizeof...(values));
        const std::size_t start = position();
        (put(values), ...);
        patch(m_open.back() + 8, position() - start);
    }
    void close();

    std::size_t position() const { return m_flushed + m_buffer.bytes.size(); }
    /// Replaces four bytes that are already written.
    void patch(std::size_t offset, std::size_t value);
    /// The records that date the file, which follow its header.
    void writeIdentity();
    /// Ends the file. Every record must be closed.
    void finish();

private:
    void beginRecord(std::string_view name, std::size_t values);
    void endRecord();
    void flush();

    void put(bool value);
    void put(int value);
    void put(std::int64_t value);
    void put(double value);
    void put(std::string_view text);
    void put(const char* text) { put(std::string_view(text)); }
    void put(const FbxArray& array) { m_buffer.bytes += array.encoded; }
    void put(const FbxBlob& blob);

    Draft& m_draft;
    ByteWriter m_buffer;
    std::size_t m_flushed = 0;
    std::vector<std::size_t> m_open; ///< Where each open record starts.
};

} // namespace hitmark
