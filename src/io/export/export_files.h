/// The only way for an export to write, which keeps it from replacing a file that its scene reads.
#pragma once

#include "base/platform/draft.h"
#include "base/result.h"

#include <unordered_set>
#include <vector>

namespace hitmark {

/// Where an export goes, and what it must leave alone.
struct Destination {
    /// `sceneSources` come from `ModelLibrary::sourcesWith`.
    Destination(FilePath named, std::vector<FilePath> sceneSources)
        : file(std::move(named)), sources(std::move(sceneSources)) {}

    /// Empty until the scene is saved.
    FilePath sceneFile() const { return sources.empty() ? FilePath() : sources.front(); }

    FilePath file;                 ///< As the user named it, so it may be a pattern such as frame_####.png.
    std::vector<FilePath> sources; ///< The scene's own file first, which is empty until it is saved.
};

/// The refusal of an export that would have replaced one of its sources. It names both files.
struct WouldReplaceSource : FileError {
    using FileError::FileError;
};

/// Throws `WouldReplaceSource` if one of `planned` is one of `sources`, under any name. Each file is looked at once.
void requireSourcesSpared(const std::vector<FilePath>& planned, const std::vector<FilePath>& sources);

/// All the files of one export, checked together before any is written. Writing any other is a broken contract, so a
/// format that leaves a file out of its plan fails its first test.
class ExportFiles {
public:
    /// Throws as `requireSourcesSpared` does.
    ExportFiles(const std::vector<FilePath>& planned, const std::vector<FilePath>& sources);

    /// Throws `FileError`, leaving the old file as it was.
    void write(const FilePath& file, std::string_view bytes) const;
    /// For a file that is not made in memory.
    Draft draft(const FilePath& file) const;

private:
    std::unordered_set<std::string> m_planned;
};

/// A whole export of one file. Throws `FileError`.
void exportOneFile(const Destination& destination, std::string_view bytes);

} // namespace hitmark
