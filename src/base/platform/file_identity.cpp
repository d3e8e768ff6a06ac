#include "base/platform/file_identity.h"

#include <sys/stat.h>

namespace hitmark {

std::optional<FileIdentity> identityOf(const FilePath& file) {
    struct stat status{};
    if (::stat(file.c_str(), &status) != 0) {
        return std::nullopt;
    }
    return FileIdentity{static_cast<std::uint64_t>(status.st_dev), static_cast<std::uint64_t>(status.st_ino)};
}

} // namespace hitmark
