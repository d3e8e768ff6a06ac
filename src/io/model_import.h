#pragma once

#include "base/files.h"
#include "stage/model_source.h"

#include <map>
#include <mutex>

namespace hitmark {

/// Never throws for a bad file: the result then has an error and no model.
/// Textures are looked for in `textureFolder`, if one is given, and then beside the model.
/// `spareTexture` goes on the materials that are then still without one.
ModelFile importModel(const FilePath& file, const FilePath& textureFolder = {}, const FilePath& spareTexture = {});

/// The models of one scene, each read once. Safe to use from several threads.
class ModelLibrary : public ModelSource {
public:
    /// `folder` is the scene's.
    explicit ModelLibrary(FilePath folder) : m_folder(std::move(folder)) {}

    const FilePath& folder() const { return m_folder; }
    std::shared_ptr<const ModelFile> load(const ModelRequest& request) override;
    bool isLoaded(const ModelRequest& request) const;
    /// Makes the next `load` of each file read it again.
    void forget();
    /// The files that have been read.
    std::vector<FilePath> files() const;

private:
    FilePath m_folder;
    mutable std::mutex m_mutex;
    std::map<ModelRequest, std::shared_ptr<const ModelFile>> m_files;
};

} // namespace hitmark
