#include "io/export/usd/usd_package.h"

#include "base/result.h"
#include "io/export/byte_writer.h"

#include <zlib.h>

#include <limits>

namespace hitmark {

namespace {

constexpr int zipVersion = 10;

} // namespace

std::string UsdPackage::Entry::description() const {
    // So that one scene always gives the same bytes.
    constexpr int firstOf1980 = 33;
    ByteWriter out;
    // No flags, no compression, and midnight.
    out.put<std::uint16_t>(zipVersion, 0, 0, 0, firstOf1980);
    out.put<std::uint32_t>(checksum, size, size);
    out.put<std::uint16_t>(name.size());
    return std::move(out.bytes);
}

std::string UsdPackage::Entry::header() const {
    constexpr std::size_t alignment = 64;
    constexpr int paddingField = 0x1986;
    ByteWriter out{"PK\3\4" + description()};
    const std::size_t unpadded = offset + out.bytes.size() + 3 * sizeof(std::uint16_t) + name.size();
    const std::size_t padding = (alignment - unpadded % alignment) % alignment;
    out.put<std::uint16_t>(2 * sizeof(std::uint16_t) + padding);
    out.bytes += name;
    out.put<std::uint16_t>(paddingField, padding);
    out.text("", padding);
    return std::move(out.bytes);
}

void UsdPackage::startFile(std::string name) {
    if (m_entries.size() == std::numeric_limits<std::uint16_t>::max()) {
        throw FileError("it has more textures than a .usdz holds; bake a .usda instead");
    }
    m_entries.push_back({std::move(name), m_size});
    append(m_entries.back().header());
}

void UsdPackage::write(std::string_view bytes) {
    Entry& entry = m_entries.back();
    entry.size += bytes.size();
    entry.checksum =
        static_cast<std::uint32_t>(crc32_z(entry.checksum, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
    append(bytes);
}

void UsdPackage::finish() {
    ByteWriter directory;
    for (const Entry& entry : m_entries) {
        // OpenUSD reads sizes from the headers, and only now are they known.
        m_draft.overwrite(entry.offset, entry.header());
        directory.bytes += "PK\1\2";
        directory.put<std::uint16_t>(zipVersion);
        directory.bytes += entry.description();
        // No extra field, comment, disk or attributes.
        directory.put<std::uint16_t>(0, 0, 0, 0);
        directory.put<std::uint32_t>(0, entry.offset);
        directory.bytes += entry.name;
    }
    ByteWriter end{"PK\5\6"};
    end.put<std::uint16_t>(0, 0, m_entries.size(), m_entries.size());
    end.put<std::uint32_t>(directory.bytes.size(), m_size);
    end.put<std::uint16_t>(0);
    append(directory.bytes + end.bytes);
}

void UsdPackage::append(std::string_view bytes) {
    m_size += bytes.size();
    if (m_size >= std::numeric_limits<std::uint32_t>::max()) {
        throw FileError("it passes the 4 GB that a .usdz holds; bake a .usda, a shorter range or fewer actors");
    }
    m_draft.write(bytes);
}

} // namespace hitmark
