/// The file system as Assimp sees it, which notes every file that a model needs.
#pragma once

#include "io/import/import_notes.h"

#include <assimp/IOSystem.hpp>

namespace hitmark {

/// Gives Assimp a model in a form that it reads rightly, and finds the model's other files despite Windows paths and
/// letter case.
class AssimpFiles : public Assimp::IOSystem {
public:
    /// `bytes` are those of `file`. Throws `FileError`.
    AssimpFiles(const FilePath& file, std::string bytes, ImportNotes& notes);

    /// What to ask Assimp for.
    const std::string& modelName() const { return m_modelName; }
    const std::string& modelBytes() const { return m_contents.at(m_modelName); }

    bool Exists(const char* name) const override;
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* mode) override;
    void Close(Assimp::IOStream* stream) override;

private:
    std::optional<FilePath> find(std::string_view name) const;
    std::optional<std::string> read(std::string_view name);
    std::string plainObjFrom(std::string_view bytes, const FilePath& file);

    FilePath m_folder;
    std::string m_modelName;
    ImportNotes& m_notes;
    std::map<std::string, std::string> m_contents;
};

} // namespace hitmark
