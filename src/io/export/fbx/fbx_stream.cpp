#include "io/export/fbx/fbx_stream.h"

#include "base/contract.h"
#include "base/result.h"

#include <zlib.h>

#include <limits>

namespace hitmark {

namespace {

/// That of a record with no values and no name. One that is all zeros ends a list of records.
constexpr std::size_t fbxRecordHeaderBytes = 13;

// Autodesk's SDK refuses a file unless its id and its footer's are those that it derives from the creation time.
// So the date is fixed, with the ids that go with it, and a bake is also the same on every run.
constexpr std::string_view fbxCreationTime = "1970-01-01 10:00:00:000";
constexpr std::string_view fbxFileId{"\x28\xb3\x2a\xeb\xb6\x24\xcc\xc2\xbf\xc8\xb0\x2a\xa9\x2b\xfc\xf1", 16};
constexpr std::string_view fbxFooterId{"\xfa\xbc\xab\x09\xd0\xc8\xd4\x66\xb1\x76\xfb\x83\x1c\xf7\x26\x7e", 16};
constexpr std::string_view fbxLastBytes{"\xf8\x5a\x8c\x6a\xde\xf5\xd9\x7e\xec\xe9\x0c\xe3\x75\x8f\x29\x0b", 16};

} // namespace

FbxArray::FbxArray(char type, std::size_t count, std::span<const std::byte> bytes, Packing packing) {
    const bool isDeflated = packing == Packing::Deflated && bytes.size() > 128;
    std::vector<std::byte> deflated;
    if (isDeflated) {
        uLongf size = compressBound(bytes.size());
        deflated.resize(size);
        if (compress2(reinterpret_cast<Bytef*>(deflated.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                      bytes.size(), Z_BEST_SPEED) != Z_OK) {
            throw FileError("there is not enough memory to compress it");
        }
        bytes = std::span(deflated).first(size);
    }
    ByteWriter writer;
    writer.put<char>(type);
    writer.put<std::uint32_t>(count, isDeflated, bytes.size());
    encoded = std::move(writer.bytes.append(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
}

FbxStream::FbxStream(Draft& draft) : m_draft(draft) {
    m_buffer.text("Kaydara FBX Binary  ", 21);
    m_buffer.put<char>(0x1a, 0);
    m_buffer.put<std::uint32_t>(version);
}

void FbxStream::close() {
    m_buffer.text("", fbxRecordHeaderBytes);
    endRecord();
}

void FbxStream::patch(std::size_t offset, std::size_t value) {
    ByteWriter word;
    word.put<std::uint32_t>(value);
    if (offset >= m_flushed) {
        m_buffer.bytes.replace(offset - m_flushed, word.bytes.size(), word.bytes);
    } else {
        m_draft.overwrite(offset, word.bytes);
    }
}

void FbxStream::writeIdentity() {
    leaf("FileId", FbxBlob{fbxFileId});
    leaf("CreationTime", fbxCreationTime);
}

void FbxStream::finish() {
    HITMARK_ASSERT(m_open.empty());
    m_buffer.text("", fbxRecordHeaderBytes);
    m_buffer.text(fbxFooterId, 20);
    // From 1 to 16 bytes, never none.
    m_buffer.text("", 16 - position() % 16);
    m_buffer.put<std::uint32_t>(version);
    m_buffer.text("", 120);
    m_buffer.bytes += fbxLastBytes;
    flush();
}

void FbxStream::beginRecord(std::string_view name, std::size_t values) {
    m_open.push_back(position());
    // Where it ends and the length of its values are patched in later.
    m_buffer.put<std::uint32_t>(0, values, 0);
    m_buffer.put<std::uint8_t>(name.size());
    m_buffer.bytes += name;
}

void FbxStream::endRecord() {
    // Some readers take the offsets as signed.
    if (position() > std::numeric_limits<std::int32_t>::max()) {
        throw FileError("it passes the 2 GB that an FBX 7.4 holds; bake a shorter range or fewer actors");
    }
    patch(m_open.back(), position());
    m_open.pop_back();
    if (m_buffer.bytes.size() > std::size_t{1} << 20) {
        flush();
    }
}

void FbxStream::flush() {
    m_draft.write(m_buffer.bytes);
    m_flushed = position();
    m_buffer.bytes.clear();
}

void FbxStream::put(bool value) {
    m_buffer.put<char>('C', value);
}

void FbxStream::put(int value) {
    m_buffer.put<char>('I');
    m_buffer.put<std::int32_t>(value);
}

void FbxStream::put(std::int64_t value) {
    m_buffer.put<char>('L');
    m_buffer.put<std::int64_t>(value);
}

void FbxStream::put(double value) {
    m_buffer.put<char>('D');
    m_buffer.put<double>(value);
}

void FbxStream::put(std::string_view text) {
    m_buffer.put<char>('S');
    m_buffer.put<std::uint32_t>(text.size());
    m_buffer.bytes += text;
}

void FbxStream::put(const FbxBlob& blob) {
    m_buffer.put<char>('R');
    m_buffer.put<std::uint32_t>(blob.bytes.size());
    m_buffer.bytes += blob.bytes;
}

} // namespace hitmark
