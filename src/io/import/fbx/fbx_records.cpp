#include "io/import/fbx/fbx_records.h"

#include "base/limits.h"
#include "base/result.h"
#include "base/text.h"

#include <zlib.h>

#include <charconv>

namespace hitmark {

namespace {

constexpr std::size_t deepestFbxRecord = 64;

bool needsArray(const FbxRecord& record) {
    return record.name.starts_with("Key") || record.name == "Transform";
}

class BinaryFbxReader {
public:
    explicit BinaryFbxReader(std::string_view bytes) : m_bytes(bytes) {
        take(23);
        m_isWide = read<std::uint32_t>() >= 7500;
    }

    void readChildren(FbxRecord& parent, std::size_t end, std::size_t depth) {
        limits::require(depth, deepestFbxRecord, "levels of records");
        for (std::size_t next = 0; m_at < end && (next = readSize()) > m_at; m_at = next) {
            const std::size_t valueCount = readSize();
            readSize();
            FbxRecord& record = parent.children.emplace_back();
            record.name = take(read<std::uint8_t>());
            if (record.name == "Video") {
                continue;
            }
            for (std::size_t i = 0; i < valueCount; ++i) {
                readValue(record);
            }
            if (record.name != "Geometry") {
                readChildren(record, std::min(next, end), depth + 1);
            }
        }
    }

private:
    std::string_view take(std::size_t size) {
        if (m_at > m_bytes.size() || size > m_bytes.size() - m_at) {
            throw FileError("it is cut off");
        }
        m_at += size;
        return m_bytes.substr(m_at - size, size);
    }

    template <class T>
    T read() {
        T value{};
        take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
        return value;
    }

    std::size_t readSize() { return m_isWide ? read<std::uint64_t>() : read<std::uint32_t>(); }

    void readValue(FbxRecord& record) {
        const auto addWhole = [&](std::int64_t whole) {
            record.values.push_back({{}, static_cast<double>(whole), whole});
        };
        switch (read<char>()) {
        case 'B':
        case 'C':
        case 'Z': addWhole(read<std::uint8_t>()); break;
        case 'Y': addWhole(read<std::int16_t>()); break;
        case 'I': addWhole(read<std::int32_t>()); break;
        case 'L': addWhole(read<std::int64_t>()); break;
        case 'F': record.values.push_back({{}, read<float>()}); break;
        case 'D': record.values.push_back({{}, read<double>()}); break;
        case 'R':
        case 'S': record.values.push_back({std::string(take(read<std::uint32_t>()))}); break;
        case 'f': readArray<float>(record); break;
        case 'd': readArray<double>(record); break;
        case 'i': readArray<std::int32_t>(record); break;
        case 'l': readArray<std::int64_t>(record); break;
        default: readArray<std::uint8_t>(record); break;
        }
    }

    template <class T>
    void readArray(FbxRecord& record) {
        const auto count = read<std::uint32_t>();
        const bool isDeflated = read<std::uint32_t>() == 1;
        const std::string_view stored = take(read<std::uint32_t>());
        if (!needsArray(record) || count == 0) {
            return;
        }
        limits::require(m_numbers += count, 8 * limits::modelKeys, "numbers in its keys");
        std::vector<T> elements(count);
        uLongf size = count * sizeof(T);
        if (!isDeflated) {
            stored.copy(reinterpret_cast<char*>(elements.data()), size);
        } else if (uncompress(reinterpret_cast<Bytef*>(elements.data()), &size,
                              reinterpret_cast<const Bytef*>(stored.data()), stored.size()) != Z_OK) {
            throw FileError("its keys cannot be decompressed");
        }
        record.array.assign(elements.begin(), elements.end());
    }

    std::string_view m_bytes;
    std::size_t m_at = 0;
    bool m_isWide = false;
    std::size_t m_numbers = 0;
};

/// Records are `Name: value, value { children }`, and an array is `Name: *count { a: numbers }`.
class TextFbxReader {
public:
    explicit TextFbxReader(std::string_view text) : m_unread(text) {}

    void readChildren(FbxRecord& parent, std::size_t depth) {
        limits::require(depth, deepestFbxRecord, "levels of records");
        for (std::string_view token; !(token = next()).empty() && token != "}";) {
            if (token.ends_with(':')) {
                parent.children.push_back({std::string(token.substr(0, token.size() - 1))});
            } else if (parent.children.empty()) {
                continue;
            } else if (token == "{") {
                readChildren(parent.children.back(), depth + 1);
            } else if (parent.children.back().name != "a") {
                parent.children.back().values.push_back(valueOf(token));
            } else if (needsArray(parent)) {
                parent.array.push_back(valueOf(token).number);
            }
        }
    }

private:
    static FbxRecord::Value valueOf(std::string_view token) {
        if (token.starts_with('"')) {
            return {std::string(trim(token, "\""))};
        }
        FbxRecord::Value value;
        std::from_chars(token.begin(), token.end(), value.number);
        std::from_chars(token.begin(), token.end(), value.whole);
        return value;
    }

    void skipTo(std::size_t place) { m_unread.remove_prefix(std::min(place, m_unread.size())); }

    std::string_view next() {
        for (skipTo(m_unread.find_first_not_of(" \t\r\n,")); m_unread.starts_with(';');) {
            skipTo(m_unread.find_first_of("\r\n"));
            skipTo(m_unread.find_first_not_of(" \t\r\n,"));
        }
        const bool isQuoted = m_unread.starts_with('"');
        std::size_t end = isQuoted ? m_unread.find('"', 1) : m_unread.find_first_of(" \t\r\n,{}:");
        if (end < m_unread.size() && (isQuoted || end == 0 || m_unread[end] == ':')) {
            ++end;
        }
        const std::string_view token = m_unread.substr(0, end);
        skipTo(end);
        return token;
    }

    std::string_view m_unread;
};

} // namespace

const FbxRecord& FbxRecord::child(std::string_view childName) const {
    static const FbxRecord none;
    const auto found = std::ranges::find(children, childName, &FbxRecord::name);
    return found == children.end() ? none : *found;
}

const FbxRecord::Value& FbxRecord::value(std::size_t index) const {
    static const Value none;
    return index < values.size() ? values[index] : none;
}

const FbxRecord& FbxRecord::property(std::string_view propertyName) const {
    static const FbxRecord none;
    const std::vector<FbxRecord>& all = child("Properties70").children;
    const auto found =
        std::ranges::find_if(all, [&](const FbxRecord& each) { return each.value(0).text == propertyName; });
    return found == all.end() ? none : *found;
}

FbxFile parseFbx(std::string_view bytes) {
    FbxFile file{.isBinary = bytes.starts_with("Kaydara FBX Binary")};
    if (file.isBinary) {
        BinaryFbxReader(bytes).readChildren(file.root, bytes.size(), 0);
    } else {
        TextFbxReader(bytes).readChildren(file.root, 0);
    }
    return file;
}

} // namespace hitmark
