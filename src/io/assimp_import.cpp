#include "io/assimp_import.h"

#include "base/result.h"
#include "base/text.h"
#include "io/assimp_rig.h"
#include "io/images.h"
#include "io/obj_text.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/GltfMaterial.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <fmt/format.h>

#include <span>

namespace hitmark {

namespace {

/// Serves a normalised OBJ and its one material library from memory.
class PlainObjFiles : public Assimp::DefaultIOSystem {
public:
    explicit PlainObjFiles(PlainObj plain) : m_plain(std::move(plain)) {}

    bool Exists(const char* /*file*/) const override { return true; }

    Assimp::IOStream* Open(const char* file, const char* /*mode*/) override {
        const std::string& text = std::string_view(file).ends_with(plainMaterialLibrary) ? m_plain.mtl : m_plain.obj;
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
    }

private:
    PlainObj m_plain;
};

PlainObj plainObjFrom(const FilePath& file, std::vector<std::string>& warnings) {
    PlainObj plain = normalizeObj(readFile(file), [&](const std::string& name) -> std::optional<std::string> {
        std::optional<FilePath> found = findFile(file.parent_path(), name);
        found = found ? found : findFile(file.parent_path(), name.substr(name.find_last_of("/\\") + 1));
        return found ? std::optional(readFile(*found)) : std::nullopt;
    });
    for (const std::string& library : plain.missingLibraries) {
        warnings.push_back(fmt::format("cannot find the material library '{}'", library));
    }
    return plain;
}

Image embeddedImage(const aiTexture& texture) {
    if (texture.mHeight == 0) {
        return decodeImage({reinterpret_cast<const char*>(texture.pcData), texture.mWidth});
    }
    Image image{static_cast<int>(texture.mWidth), static_cast<int>(texture.mHeight)};
    for (const aiTexel& texel : std::span(texture.pcData, std::size_t{texture.mWidth} * texture.mHeight)) {
        image.rgba.insert(image.rgba.end(), {texel.r, texel.g, texel.b, 255});
    }
    return image;
}

Material materialFrom(const aiMaterial& source, const aiScene& scene, std::vector<std::string>& warnings) {
    Material material{.name = toUtf8(source.GetName().C_Str())};
    aiColor4D color;
    aiString text;
    const bool isGltf = source.Get(AI_MATKEY_GLTF_ALPHAMODE, text) == AI_SUCCESS;
    const bool mayBeSeenThrough = !isGltf || std::string_view(text.C_Str()) != "OPAQUE";
    if (source.Get(AI_MATKEY_COLOR_DIFFUSE, color) == AI_SUCCESS) {
        const Vec3 rgb = glm::clamp(Vec3(color.r, color.g, color.b), 0.0, 1.0);
        material.color = isGltf ? linearToSrgb(rgb) : rgb;
    }
    float number = 0;
    if (mayBeSeenThrough && source.Get(AI_MATKEY_OPACITY, number) == AI_SUCCESS && number > 0) {
        material.opacity = saturate(number);
    }
    if (isGltf && source.Get(AI_MATKEY_ROUGHNESS_FACTOR, number) == AI_SUCCESS) {
        material.roughness = saturate(number);
    }
    if (source.GetTexture(aiTextureType_DIFFUSE, 0, &text) != AI_SUCCESS &&
        source.GetTexture(aiTextureType_BASE_COLOR, 0, &text) != AI_SUCCESS) {
        return material;
    }
    material.texturePath = toUtf8(text.C_Str());
    if (const aiTexture* embedded = scene.GetEmbeddedTexture(text.C_Str())) {
        try {
            Image image = embeddedImage(*embedded);
            image.hasAlpha = image.hasAlpha && mayBeSeenThrough;
            material.texture = std::make_shared<const Image>(std::move(image));
        } catch (const FileError& error) {
            warnings.push_back(
                fmt::format("cannot read the texture inside it for '{}': {}", material.name, error.what()));
            material.texturePath.clear();
        }
    }
    return material;
}

Mesh meshFrom(const aiMesh& source) {
    Mesh mesh{.material = source.mMaterialIndex};
    for (unsigned i = 0; i < source.mNumVertices; ++i) {
        const Vec3 uv = source.HasTextureCoords(0) ? fromAssimp(source.mTextureCoords[0][i]) : Vec3(0);
        mesh.vertices.push_back({fromAssimp(source.mVertices[i]),
                                 source.HasNormals() ? fromAssimp(source.mNormals[i]) : Vec3(0),
                                 std::isfinite(uv.x + uv.y) ? Vec2(uv.x, 1 - uv.y) : Vec2(0)});
    }
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
        if (face.mNumIndices == 3 && *std::max_element(face.mIndices, face.mIndices + 3) < source.mNumVertices) {
            mesh.addTriangle(face.mIndices[0], face.mIndices[1], face.mIndices[2]);
        }
    }
    return mesh;
}

/// Targets of one name are one target across all meshes.
void addMorphs(Model& model, Mesh& mesh, const aiMesh& source) {
    for (unsigned index = 0; index < source.mNumAnimMeshes; ++index) {
        const aiAnimMesh& shape = *source.mAnimMeshes[index];
        if (!shape.HasPositions() || shape.mNumVertices != source.mNumVertices) {
            continue;
        }
        const std::string name =
            shape.mName.length > 0 ? toUtf8(shape.mName.C_Str()) : fmt::format("target{}", index + 1);
        const auto slot =
            static_cast<std::size_t>(std::ranges::find(model.morphNames, name) - model.morphNames.begin());
        model.morphNames.resize(std::max(model.morphNames.size(), slot + 1), name);
        mesh.morphs.resize(model.morphNames.size());
        MorphTarget& target = mesh.morphs[slot] = {};
        for (unsigned i = 0; i < shape.mNumVertices; ++i) {
            target.positions.emplace_back(fromAssimp(shape.mVertices[i] - source.mVertices[i]));
            target.normals.emplace_back(shape.HasNormals() && source.HasNormals()
                                            ? fromAssimp(shape.mNormals[i] - source.mNormals[i])
                                            : Vec3(0));
        }
    }
}

void addMeshes(Model& model, AssimpRig& rig, const aiScene& scene, const aiNode& node) {
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
        Mesh mesh = meshFrom(*scene.mMeshes[index]);
        addMorphs(model, mesh, *scene.mMeshes[index]);
        rig.bind(mesh, *scene.mMeshes[index], node);
        model.meshes.push_back(std::move(mesh));
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        addMeshes(model, rig, scene, *child);
    }
}

/// An FBX counts in centimetres, times its own factor.
double metresPerUnit(const aiScene& scene) {
    float single = 1;
    double factor = 1;
    if (scene.mMetaData && !scene.mMetaData->Get("UnitScaleFactor", factor) &&
        scene.mMetaData->Get("UnitScaleFactor", single)) {
        factor = single;
    }
    return factor > 0 ? factor / 100 : 0.01;
}

/// The FBX's own up axis, where Assimp leaves it as it is.
Quat uprightFbx(const aiScene& scene) {
    std::int32_t up = 1;
    std::int32_t sign = 1;
    if (!scene.mMetaData || !scene.mMetaData->Get("UpAxis", up) || up != 2 ||
        !scene.mRootNode->mTransformation.IsIdentity()) {
        return noRotation;
    }
    scene.mMetaData->Get("UpAxisSign", sign);
    return glm::angleAxis(-sign * pi / 2, unitX);
}

} // namespace

Model importWithAssimp(const FilePath& file, std::vector<std::string>& warnings) {
    const std::string extension = extensionOf(file);
    Assimp::Importer importer;
    if (!importer.IsExtensionSupported(extension)) {
        throw FileError(fmt::format(
            "'{}' is not a model format that Hitmark reads; use MS3D, OBJ, glTF, FBX, Collada or BVH", extension));
    }
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, 50);
    if (extension == ".obj") {
        importer.SetIOHandler(new PlainObjFiles(plainObjFrom(file, warnings)));
    }
    const aiScene* scene =
        importer.ReadFile(extension == ".obj" ? "model.obj" : file.string(),
                          aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_GenSmoothNormals |
                              (extension == ".obj" ? unsigned{aiProcess_JoinIdenticalVertices} : 0U));
    if (!scene || !scene->mRootNode) {
        throw FileError(fmt::format("it is cut off, damaged, or of a kind that Assimp cannot read: {}",
                                    trim(toUtf8(importer.GetErrorString()))));
    }
    Model model;
    for (const aiMaterial* material : std::span(scene->mMaterials, scene->mNumMaterials)) {
        model.materials.push_back(materialFrom(*material, *scene, warnings));
    }
    AssimpRig rig(*scene, model.skeleton);
    addMeshes(model, rig, *scene, *scene->mRootNode);
    model.animations = rig.animations();
    if (extension == ".fbx") {
        model.place(uprightFbx(*scene), metresPerUnit(*scene));
    }
    return model;
}

} // namespace hitmark
