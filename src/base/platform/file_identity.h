/// Telling whether two names are of one file.
#pragma once

#include "base/files.h"

#include <compare>
#include <cstdint>

namespace hitmark {

/// Equal for all names of a file: through symbolic or hard links, or in another spelling. Unlike
/// `std::filesystem::equivalent` it can be a key, so many files are compared with one call to the system for each.
struct FileIdentity {
    std::uint64_t device = 0;
    std::uint64_t inode = 0;

    auto operator<=>(const FileIdentity&) const = default;
};

/// Nothing where there is no such file.
std::optional<FileIdentity> identityOf(const FilePath& file);

} // namespace hitmark
