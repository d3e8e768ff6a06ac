/// The one way in which Hitmark puts a file or a folder on disk: under a hidden name, and then by renaming.
#pragma once

#include "base/files.h"
#include "base/platform/abandon.h"

namespace hitmark {

/// A file or folder in the making, beside its target. Until `commit` the target is untouched, whatever happens to the
/// program. A draft that is not committed is removed with this object, or by `abandonProgram`.
/// Everything throws `FileError`.
///
/// A target that is a symbolic link is followed. One that exists keeps its permissions, and a new one has the umask's.
class Draft {
public:
    enum class Type { File, Folder };

    explicit Draft(const FilePath& target, Type type = Type::File);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    /// Absolute. Another program may write the draft there.
    const FilePath& path() const { return m_path; }
    /// Appends to a file that is not yet committed.
    void write(std::string_view bytes);
    /// In place of bytes that are already written.
    void overwrite(std::size_t offset, std::string_view bytes);
    /// Once only. The draft is on disk before it takes the target's name, and so is that name afterwards.
    /// A folder can replace only an empty one.
    void commit();

private:
    [[noreturn]] void fail(int code) const;
    void requireReplaceable(const std::filesystem::file_status& old) const;

    Type m_type;
    FilePath m_target;
    FilePath m_path;
    int m_descriptor = -1; ///< Of a file, while it is open.
    bool m_committed = false;
    std::optional<OnAbandon> m_remover;
};

} // namespace hitmark
