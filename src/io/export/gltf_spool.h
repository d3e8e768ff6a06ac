/// The large parts of a glTF, kept just as the file will have them.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace hitmark {

/// Bytes that grow a block at a time, so that they are never copied and take little more memory than their size.
class GltfSpool {
public:
    /// Each block but the last has this many, which base64 encodes with no padding.
    static constexpr std::size_t blockSize = std::size_t{3} << 16;

    void append(std::string_view bytes) {
        while (!bytes.empty()) {
            if (m_size % blockSize == 0) {
                m_blocks.emplace_back().reserve(blockSize);
            }
            const std::size_t count = std::min(bytes.size(), blockSize - m_size % blockSize);
            m_blocks.back().append(bytes.substr(0, count));
            bytes.remove_prefix(count);
            m_size += count;
        }
    }

    std::size_t size() const { return m_size; }
    const std::vector<std::string>& blocks() const { return m_blocks; }

private:
    std::vector<std::string> m_blocks;
    std::size_t m_size = 0;
};

/// The items of a JSON array, as text. As a tree of values they would take ten times the room.
struct GltfList {
    GltfSpool text;
    int count = 0;

    /// Gives its index.
    int add(std::string_view json) {
        text.append(count == 0 ? "\n" : ",\n");
        text.append(json);
        return count++;
    }
};

} // namespace hitmark
