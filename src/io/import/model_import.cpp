#include "io/import/model_import.h"

#include "base/limits.h"
#include "base/result.h"
#include "base/text.h"
#include "io/import/assimp/assimp_import.h"
#include "io/import/bvh_import.h"
#include "io/import/gltf/gltf_import.h"
#include "io/import/milkshape/milkshape.h"
#include "io/import/model_checks.h"
#include "io/import/obj/obj_import.h"
#include "io/import/sound_file.h"
#include "io/scene/scene_file.h"
#include "rig/body/identify_body.h"
#include "scene/references.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

bool isGltfFile(const FilePath& file) {
    return std::ranges::count(split(".gltf .glb .vrm .vrma", " "), extensionOf(file)) > 0;
}

Model readModel(SideFiles& files, std::vector<std::string>& warnings) {
    std::string bytes = readFile(files.model(), limits::modelMegabytes);
    if (bytes.empty()) {
        throw FileError("the file is empty");
    }
    const std::string extension = extensionOf(files.model());
    if (isMilkShapeBinary(bytes) || (extension == ".ms3d" && !isMilkShapeText(toUtf8(bytes.substr(0, 4000))))) {
        return toModel(parseMilkShapeBinary(bytes));
    }
    if (extension == ".txt" || extension == ".ms3d") {
        return toModel(parseMilkShapeText(toUtf8(bytes)));
    }
    if (extension == ".obj") {
        const auto readLibrary = [&](const std::string& name) { return files.read(name); };
        return importObj(bytes, readLibrary, files.model().stem().string() + ".mtl", warnings);
    }
    if (extension == ".bvh") {
        return importBvh(toUtf8(bytes), warnings);
    }
    if (std::optional<Model> model = isGltfFile(files.model()) ? importGltf(bytes, files) : std::nullopt) {
        return std::move(*model);
    }
    return importWithAssimp(std::move(bytes), files);
}

/// Resolves the folder, but not a link to the file itself, whose textures are beside the link.
FilePath tidyPath(const FilePath& file) {
    std::error_code error;
    const FilePath folder =
        std::filesystem::weakly_canonical(std::filesystem::absolute(file, error).parent_path(), error);
    return error ? file : folder / file.filename();
}

/// Outside glTF, a texture or vertex colours are meant to replace the diffuse colour, which exporters leave grey or
/// even black. That must not show where the texture is missing.
void letPaintShow(Model& model) {
    std::vector<bool> isAllPainted(model.materials.size(), true);
    for (const Mesh& mesh : model.meshes) {
        isAllPainted[mesh.material] = isAllPainted[mesh.material] && !mesh.colors.empty();
    }
    for (std::size_t i = 0; i < model.materials.size(); ++i) {
        Material& material = model.materials[i];
        const bool isPainted = isAllPainted[i] || (material.texture.image && !material.texture.path.empty());
        const bool isGrey = glm::distance(material.color, Vec3(material.color.g)) < 0.15;
        if (material.alpha == Material::Alpha::Unstated && isPainted && isGrey) {
            material.color = Vec3(1);
        } else if (!isPainted && !material.texture.path.empty() && material.color == Vec3(0)) {
            material.color = Material().color;
        }
    }
}

Model readTexturedModel(const FilePath& file, const FilePath& textureFolder, const FilePath& spareTexture,
                        ImportNotes& notes) {
    SideFiles files(file, textureFolder, notes);
    Model model = readModel(files, notes.warnings);
    checkModel(model, notes.warnings);
    for (Material& material : model.materials) {
        files.loadTextures(material, spareTexture);
    }
    letPaintShow(model);
    identifyBody(model);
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
