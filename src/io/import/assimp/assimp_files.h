/// The file system as Assimp sees it, which notes every file that a model needs.
#pragma once

#include "io/import/side_files.h"

#include <assimp/IOSystem.hpp>

namespace hitmark {

/// Gives Assimp a model in a form that it reads rightly, and its other files through `SideFiles`.
class AssimpFiles : public Assimp::IOSystem {
public:
    /// `bytes` are the model's. Keeps a reference to `files`. Throws `FileError`.
    AssimpFiles(std::string bytes, SideFiles& files);

    /// What to ask Assimp for.
    const std::string& modelName() const { return m_modelName; }
    const std::string& modelBytes() const { return m_contents.at(m_modelName); }

    bool Exists(const char* name) const override;
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* mode) override;
    void Close(Assimp::IOStream* stream) override;

private:
    SideFiles& m_files;
    std::string m_modelName;
    std::map<std::string, std::string> m_contents;
};

} // namespace hitmark
