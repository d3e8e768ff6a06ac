#include "io/import/model_import.h"

#include "base/limits.h"
#include "base/result.h"
#include "base/text.h"
#include "io/images.h"
#include "io/import/assimp_import.h"
#include "io/import/milkshape.h"
#include "io/import/sound_file.h"
#include "io/scene/scene_file.h"
#include "scene/references.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

Model readModel(const FilePath& file, ImportNotes& notes) {
    std::string bytes = readFile(file, limits::modelMegabytes);
    if (bytes.empty()) {
        throw FileError("the file is empty");
    }
    const std::string extension = extensionOf(file);
    if (isMilkShapeBinary(bytes) || (extension == ".ms3d" && !isMilkShapeText(toUtf8(bytes.substr(0, 4000))))) {
        return toModel(parseMilkShapeBinary(bytes));
    }
    if (extension == ".txt" || extension == ".ms3d") {
        return toModel(parseMilkShapeText(toUtf8(bytes)));
    }
    return importWithAssimp(file, std::move(bytes), notes);
}

/// Drops what cannot be drawn, and the materials that nothing then uses.
void tidy(Model& model) {
    std::erase_if(model.meshes, [](const Mesh& mesh) { return mesh.indices.empty(); });
    if (model.meshes.empty() && model.animations.empty()) {
        throw FileError("it has no triangles and no animation");
    }
    std::vector<Material> used;
    std::map<std::size_t, std::size_t> newIndex;
    for (Mesh& mesh : model.meshes) {
        completeNormals(mesh);
        const auto [entry, isNew] = newIndex.emplace(mesh.material, used.size());
        if (isNew) {
            used.push_back(mesh.material < model.materials.size() ? model.materials[mesh.material] : Material());
        }
        mesh.material = entry->second;
    }
    model.materials = std::move(used);
    for (const Vec3& vertex : model.posedVertices(model.skeleton.modelMatrices(model.skeleton.restPose()))) {
        if (!std::isfinite(vertex.x + vertex.y + vertex.z)) {
            throw FileError("it has a vertex that is not at a finite position, or a bone of zero scale");
        }
    }
    model.measure();
}

class TextureLoader {
public:
    TextureLoader(FilePath modelFolder, FilePath textureFolder, ImportNotes& notes)
        : m_modelFolder(std::move(modelFolder)), m_textureFolder(std::move(textureFolder)), m_notes(notes) {}

    void load(Material& material, const FilePath& spare) {
        if (material.texture) {
            return;
        }
        std::optional<FilePath> found = find(material.texturePath);
        if (!found && !spare.empty()) {
            material.texturePath = spare.string();
            found = findTexture({}, material.texturePath);
            m_notes.spareTexture = found;
        }
        const auto [image, isNew] = m_images.emplace(material.texturePath, nullptr);
        try {
            if (isNew && found) {
                image->second = std::make_shared<const Image>(decodeImage(readFile(*found, limits::imageMegabytes)));
            } else if (isNew && !material.texturePath.empty()) {
                m_notes.warnings.push_back(fmt::format("cannot find the texture '{}'", material.texturePath));
            }
        } catch (const FileError& error) {
            m_notes.warnings.push_back(
                fmt::format("cannot read the texture '{}': {}", material.texturePath, error.what()));
        }
        material.texture = image->second;
    }

private:
    std::optional<FilePath> find(const std::string& written) {
        const auto findIn = [&](const FilePath& folder, FoundFiles& files) {
            std::optional<FilePath> found = written.empty() ? std::nullopt : findTexture(folder, written);
            if (found) {
                files.emplace(nameFrom(folder, *found, written), *found);
            }
            return found;
        };
        const auto found = m_textureFolder.empty() ? std::nullopt : findIn(m_textureFolder, m_notes.inTextureFolder);
        return found ? found : findIn(m_modelFolder, m_notes.besideModel);
    }

    FilePath m_modelFolder;
    FilePath m_textureFolder;
    ImportNotes& m_notes;
    std::map<std::string, std::shared_ptr<const Image>> m_images;
};

/// Resolves the folder, but not a link to the file itself, whose textures are beside the link.
FilePath tidyPath(const FilePath& file) {
    std::error_code error;
    const FilePath folder =
        std::filesystem::weakly_canonical(std::filesystem::absolute(file, error).parent_path(), error);
    return error ? file : folder / file.filename();
}

/// Outside glTF a texture is meant to replace the diffuse colour, which exporters leave grey or even black.
void letTextureShow(Material& material) {
    if (material.texture && glm::distance(material.color, Vec3(material.color.g)) < 0.15) {
        material.color = Vec3(1);
    }
}

Model readTexturedModel(const FilePath& file, const FilePath& textureFolder, const FilePath& spareTexture,
                        ImportNotes& notes) {
    Model model = readModel(file, notes);
    tidy(model);
    TextureLoader loader(file.parent_path(), textureFolder, notes);
    for (Material& material : model.materials) {
        loader.load(material, spareTexture);
    }
    if (!extensionOf(file).starts_with(".gl")) {
        std::ranges::for_each(model.materials, letTextureShow);
    }
    return model;
}

/// `notes` tell of the files that were read, even if the model then could not be.
ModelFile readModelFile(const FilePath& file, const FilePath& textureFolder, const FilePath& spareTexture,
                        ImportNotes& notes) {
    ModelFile result;
    try {
        result.model = std::make_shared<const Model>(readTexturedModel(file, textureFolder, spareTexture, notes));
    } catch (const FileError& error) {
        result.error = error.what();
        result.errorLine = error.line();
    } catch (const std::bad_alloc&) {
        result.error = "there is not enough memory to read it";
    }
    result.warnings = notes.warnings;
    return result;
}

} // namespace

ImportNotes notesOnModel(const FilePath& file, const FilePath& textureFolder) {
    ImportNotes notes;
    readTexturedModel(file, textureFolder, {}, notes);
    return notes;
}

ModelFile importModel(const FilePath& file, const FilePath& textureFolder, const FilePath& spareTexture) {
    ImportNotes notes;
    return readModelFile(file, textureFolder, spareTexture, notes);
}

FilePath ModelLibrary::locate(std::string written) const {
    std::ranges::replace(written, '\\', '/');
    return written.empty() ? FilePath() : tidyPath(findFile(m_folder, written).value_or(m_folder / written));
}

std::shared_ptr<const LibraryFile> ModelLibrary::loadLibrary(const std::string& file) {
    const std::scoped_lock lock(m_mutex);
    const FilePath path = locate(file);
    m_sources.insert(path);
    std::shared_ptr<const LibraryFile>& library = m_libraries[path];
    try {
        if (!library) {
            library = std::make_shared<const LibraryFile>(
                LibraryFile{rebasePaths(loadScene(path), path.parent_path(), m_folder)});
        }
    } catch (const FileError& error) {
        library = std::make_shared<const LibraryFile>(LibraryFile{{}, error.what(), error.line()});
    }
    return library;
}

std::shared_ptr<const ModelFile> ModelLibrary::load(const ModelRequest& request) {
    std::unique_lock lock(m_mutex);
    const std::array paths{locate(request.file), locate(request.textureFolder), locate(request.texture)};
    if (const auto found = m_files.find(paths); found != m_files.end()) {
        return found->second;
    }
    lock.unlock();
    const auto& [file, textureFolder, spareTexture] = paths;
    ImportNotes notes;
    auto loaded = std::make_shared<const ModelFile>(readModelFile(file, textureFolder, spareTexture, notes));
    const std::vector<FilePath> needed = notes.filesRead();
    lock.lock();
    m_sources.insert(file);
    m_sources.insert(needed.begin(), needed.end());
    return m_files.emplace(paths, std::move(loaded)).first->second;
}

std::shared_ptr<const SoundFile> ModelLibrary::loadSound(const std::string& file) {
    const std::scoped_lock lock(m_mutex);
    const FilePath path = locate(file);
    m_sources.insert(path);
    std::shared_ptr<const SoundFile>& sound = m_sounds[path];
    if (!sound) {
        sound = std::make_shared<const SoundFile>(readSound(path));
    }
    return sound;
}

void ModelLibrary::moveTo(FilePath folder) {
    const std::scoped_lock lock(m_mutex);
    m_folder = std::move(folder);
    m_libraries.clear();
}

std::vector<FilePath> ModelLibrary::files() const {
    const std::scoped_lock lock(m_mutex);
    std::vector<FilePath> found;
    found.reserve(m_files.size() + m_libraries.size());
    for (const auto& [path, library] : m_libraries) {
        found.push_back(path);
    }
    for (const auto& [path, sound] : m_sounds) {
        found.push_back(path);
    }
    for (const auto& [paths, loaded] : m_files) {
        found.push_back(paths[0]);
    }
    return found;
}

std::vector<FilePath> ModelLibrary::sourcesWith(const FilePath& sceneFile) const {
    const std::scoped_lock lock(m_mutex);
    std::vector<FilePath> sources{sceneFile};
    sources.insert(sources.end(), m_sources.begin(), m_sources.end());
    return sources;
}

} // namespace hitmark
