/// Reading the models, libraries and sounds that a scene names.
#pragma once

#include "base/files.h"
#include "stage/model_source.h"

#include <map>
#include <mutex>
#include <set>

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

    std::shared_ptr<const ModelFile> load(const ModelRequest& request) override;
    std::shared_ptr<const LibraryFile> loadLibrary(const std::string& file) override;
    std::shared_ptr<const SoundFile> loadSound(const std::string& file) override;
    /// For a scene that is saved elsewhere. What has been read is kept.
    void moveTo(FilePath folder);
    /// The model, library and sound files that have been asked for.
    std::vector<FilePath> files() const;
    /// What an export must not replace: `sceneFile`, and every file that has been read for it. Those are its
    /// libraries, sounds, models and borrowed clips, with their material libraries, buffers and textures.
    std::vector<FilePath> sourcesWith(const FilePath& sceneFile) const;

private:
    FilePath locate(std::string written) const;

    mutable std::mutex m_mutex;
    FilePath m_folder;
    std::set<FilePath> m_sources;
    std::map<FilePath, std::shared_ptr<const LibraryFile>> m_libraries;
    std::map<FilePath, std::shared_ptr<const SoundFile>> m_sounds;
    /// By the full paths of the model, the texture folder and the spare texture.
    std::map<std::array<FilePath, 3>, std::shared_ptr<const ModelFile>> m_files;
};

} // namespace hitmark
