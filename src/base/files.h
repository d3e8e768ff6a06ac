/// Reading, writing and finding whole files.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace hitmark {

using FilePath = std::filesystem::path;

/// Throws `FileError`, also for a file of more than `maxMegabytes`.
std::string readFile(const FilePath& file, std::size_t maxMegabytes = 1024);

/// Replaces `file` only once all of `bytes` is on disk; on `FileError` the old file is untouched.
/// It is one `Draft`, written and committed. Exports write through `ExportFiles` instead.
void writeFileAtomically(const FilePath& file, std::string_view bytes);

/// Finds `written` from `folder` despite backslashes and letter case.
std::optional<FilePath> findFile(const FilePath& folder, std::string_view written);

/// `.obj` for `A.OBJ`.
std::string extensionOf(const FilePath& file);

/// How a scene in `folder` should name `file`. With no folder, `file` stays as it is.
std::string relativePath(const FilePath& file, const FilePath& folder);

} // namespace hitmark
