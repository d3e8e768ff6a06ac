/// A .usdz: a zip file with no compression, in which each file starts at a multiple of 64 bytes.
#pragma once

#include "base/platform/draft.h"

#include <cstdint>
#include <vector>

namespace hitmark {

/// Writes files in turn, of which the first is the root layer. Throws `FileError`, also past 4 GB.
class UsdPackage {
public:
    /// The draft is empty, and must outlast it.
    explicit UsdPackage(Draft& draft) : m_draft(draft) {}

    void startFile(std::string name);
    /// To the file that was last started.
    void write(std::string_view bytes);
    void finish();

private:
    struct Entry {
        std::string name;
        std::size_t offset = 0; ///< Of its header.
        std::size_t size = 0;
        std::uint32_t checksum = 0;

        /// The fields that its header and its line of the directory share.
        std::string description() const;
        std::string header() const;
    };

    void append(std::string_view bytes);

    Draft& m_draft;
    std::vector<Entry> m_entries;
    std::size_t m_size = 0;
};

} // namespace hitmark
