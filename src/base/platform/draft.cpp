#include "base/platform/draft.h"

#include "base/contract.h"
#include "base/result.h"

#include <fmt/format.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>

namespace hitmark {

namespace {

/// Random, since machines that render into one shared folder may have the same process ids.
std::string hiddenName() {
    std::random_device random;
    return fmt::format(".hitmark-{:08x}{:08x}.tmp", random(), random());
}

void removeQuietly(const FilePath& path) {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
}

/// Puts a folder's names on disk. Some file systems cannot, and what was written stands all the same.
void syncFolder(const FilePath& folder) {
    const int descriptor = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        ::fsync(descriptor);
        ::close(descriptor);
    }
}

void syncFolderTree(const FilePath& root) {
    std::error_code error;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root, error)) {
        if (entry.is_directory(error)) {
            syncFolder(entry.path());
        }
    }
    syncFolder(root);
}

} // namespace

Draft::Draft(const FilePath& target, Type type) : m_type(type) {
    std::error_code error;
    const std::filesystem::file_status old = std::filesystem::status(target, error);
    m_target = exists(old) ? std::filesystem::canonical(target, error) : std::filesystem::absolute(target, error);
    if (exists(old)) {
        requireReplaceable(old);
    }
    if (error) {
        fail(error.value());
    }

    m_path = m_target.parent_path() / hiddenName();
    m_remover.emplace([path = m_path] { removeQuietly(path); });
    // The system takes the umask from these modes.
    if (type == Type::File) {
        m_descriptor = ::open(m_path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (m_descriptor < 0) {
            fail(errno);
        }
    } else if (::mkdir(m_path.c_str(), 0777) != 0) {
        fail(errno);
    }
    if (exists(old)) {
        // Some file systems have no permissions, so a failure is none of ours.
        std::filesystem::permissions(m_path, old.permissions(), error);
    }
}

Draft::~Draft() {
    if (m_descriptor >= 0) {
        ::close(m_descriptor);
    }
    if (!m_committed) {
        removeQuietly(m_path);
    }
}

void Draft::write(std::string_view bytes) {
    HITMARK_ASSERT(m_descriptor >= 0);
    while (!bytes.empty()) {
        const ssize_t written = ::write(m_descriptor, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno != EINTR) {
            fail(errno);
        }
    }
}

void Draft::overwrite(std::size_t offset, std::string_view bytes) {
    HITMARK_ASSERT(m_descriptor >= 0);
    if (::lseek(m_descriptor, static_cast<off_t>(offset), SEEK_SET) < 0) {
        fail(errno);
    }
    write(bytes);
    if (::lseek(m_descriptor, 0, SEEK_END) < 0) {
        fail(errno);
    }
}

void Draft::commit() {
    HITMARK_ASSERT(!m_committed);
    if (m_type == Type::Folder) {
        syncFolderTree(m_path);
    } else {
        // EINVAL is from a file system that cannot sync.
        if (::fsync(m_descriptor) != 0 && errno != EINVAL) {
            fail(errno);
        }
        if (::close(std::exchange(m_descriptor, -1)) != 0) {
            fail(errno);
        }
    }
    std::error_code error;
    std::filesystem::rename(m_path, m_target, error);
    if (error) {
        fail(error.value());
    }
    m_committed = true;
    syncFolder(m_target.parent_path());
}

void Draft::fail(int code) const {
    throw FileError(fmt::format("cannot write the {}: {}", m_type == Type::File ? "file" : "folder",
                                std::generic_category().message(code)));
}

void Draft::requireReplaceable(const std::filesystem::file_status& old) const {
    if (m_type == Type::File && !is_regular_file(old)) {
        throw FileError("cannot write the file: that name belongs to a folder or a device");
    }
    // Renaming would replace even a target that is read-only.
    if (::access(m_target.c_str(), W_OK) != 0) {
        fail(errno);
    }
}

} // namespace hitmark
