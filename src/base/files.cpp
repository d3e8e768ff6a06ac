#include "base/files.h"

#include "base/result.h"
#include "base/text.h"

#include <fmt/format.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <fstream>

namespace hitmark {

namespace fs = std::filesystem;

namespace {

FileError systemFailure(std::string_view action, int code) {
    return FileError(fmt::format("cannot {} the file: {}", action, std::generic_category().message(code)));
}

/// Returns 0, or the system's error code.
int writeAndSync(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) {
            return errno;
        }
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
    return ::fsync(descriptor) == 0 || errno == EINVAL ? 0 : errno;
}

std::optional<FilePath> childIgnoringCase(const FilePath& folder, const std::string& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) {
        return folder / name;
    }
    std::optional<FilePath> found;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
        const FilePath candidate = folder / entry.path().filename();
        // The least name wins, so that the choice does not depend on the folder's order.
        if (equalsIgnoringCase(candidate.filename().string(), name) && (!found || candidate < *found)) {
            found = candidate;
        }
    }
    return found;
}

} // namespace

std::string readFile(const FilePath& file, std::size_t maxMegabytes) {
    std::error_code error;
    if (fs::is_directory(file, error)) {
        throw systemFailure("read", EISDIR);
    }
    std::ifstream stream(file, std::ios::binary);
    if (!stream) {
        throw systemFailure("read", errno);
    }
    const auto requireRoomFor = [&](std::uintmax_t size) {
        if (size > maxMegabytes << 20) {
            throw FileError(fmt::format("the file is larger than the limit of {} MB", maxMegabytes));
        }
    };
    std::string bytes;
    // A pipe has no size, so it is measured as it comes.
    if (const std::uintmax_t size = fs::file_size(file, error); !error) {
        requireRoomFor(size);
        bytes.reserve(size);
    }
    std::array<char, 1 << 16> block{};
    while (stream.read(block.data(), block.size()) || stream.gcount() > 0) {
        const auto count = static_cast<std::size_t>(stream.gcount());
        requireRoomFor(bytes.size() + count);
        bytes.append(block.data(), count);
    }
    if (stream.bad()) {
        throw systemFailure("read", EIO);
    }
    return bytes;
}

void writeFileAtomically(const FilePath& file, std::string_view bytes) {
    std::error_code error;
    const FilePath target = fs::exists(file, error) ? fs::canonical(file, error) : file;
    struct stat old{};
    const bool replacing = ::stat(target.c_str(), &old) == 0;
    if (replacing && !S_ISREG(old.st_mode)) {
        throw FileError("cannot write the file: that name belongs to a folder or a device");
    }
    if (replacing && ::access(target.c_str(), W_OK) != 0) {
        throw systemFailure("write", errno);
    }

    static std::atomic<int> serial = 0;
    const FilePath draft = target.parent_path() / fmt::format(".hitmark-{}-{}.tmp", ::getpid(), serial++);
    const int descriptor = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        throw systemFailure("write", errno);
    }
    if (replacing) {
        ::fchmod(descriptor, old.st_mode & 07777);
    }
    int code = writeAndSync(descriptor, bytes);
    if (::close(descriptor) != 0 && code == 0) {
        code = errno;
    }
    if (code == 0 && ::rename(draft.c_str(), target.c_str()) != 0) {
        code = errno;
    }
    if (code != 0) {
        ::unlink(draft.c_str());
        throw systemFailure("write", code);
    }
}

std::optional<FilePath> findFile(const FilePath& folder, std::string_view written) {
    std::string name(written);
    std::ranges::replace(name, '\\', '/');
    FilePath current = name.starts_with('/') ? FilePath("/") : folder;
    for (const std::string_view part : split(name, "/")) {
        const std::optional<FilePath> child = childIgnoringCase(current, std::string(part));
        if (!child) {
            return std::nullopt;
        }
        current = *child;
    }
    std::error_code error;
    return fs::is_regular_file(current, error) ? std::optional(current) : std::nullopt;
}

bool isOneOf(const FilePath& file, std::span<const FilePath> files) {
    return std::ranges::any_of(files, [&](const FilePath& other) {
        std::error_code error;
        return std::filesystem::equivalent(file, other, error);
    });
}

std::string extensionOf(const FilePath& file) {
    return lowerCase(file.extension().string());
}

std::string relativePath(const FilePath& file, const FilePath& folder) {
    std::error_code error;
    const FilePath relative = folder.empty() ? FilePath() : fs::relative(file, folder, error);
    return (relative.empty() ? file : relative).generic_string();
}

} // namespace hitmark
