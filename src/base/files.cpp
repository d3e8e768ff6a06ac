#include "base/files.h"

#include "base/platform/draft.h"
#include "base/result.h"
#include "base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>

namespace hitmark {

namespace fs = std::filesystem;

namespace {

FileError cannotRead(const std::error_code& cause) {
    return FileError("cannot read the file: " + cause.message());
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
        throw cannotRead(std::make_error_code(std::errc::is_a_directory));
    }
    std::ifstream stream(file, std::ios::binary);
    if (!stream) {
        throw cannotRead({errno, std::generic_category()});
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
        throw cannotRead(std::make_error_code(std::errc::io_error));
    }
    return bytes;
}

void writeFileAtomically(const FilePath& file, std::string_view bytes) {
    Draft draft(file);
    draft.write(bytes);
    draft.commit();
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

std::string extensionOf(const FilePath& file) {
    return lowerCase(file.extension().string());
}

std::string relativePath(const FilePath& file, const FilePath& folder) {
    std::error_code error;
    const FilePath relative = folder.empty() ? FilePath() : fs::relative(file, folder, error);
    return (relative.empty() ? file : relative).generic_string();
}

} // namespace hitmark
