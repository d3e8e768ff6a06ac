#include "io/import/assimp_import.h"

#include "base/limits.h"
#include "base/result.h"
#include "base/text.h"
#include "io/images.h"
#include "io/import/assimp_files.h"
#include "io/import/assimp_rig.h"
#include "io/import/fbx_conventions.h"
#include "io/import/gltf_source.h"

#include <assimp/GltfMaterial.h>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <fmt/format.h>

#include <span>

namespace hitmark {

namespace {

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

/// How a material lays its texture on a mesh.
struct TextureMapping {
    unsigned uvSet = 0;
    glm::dmat2 turnAndScale{1};
    Vec2 offset{0};

    explicit TextureMapping(const aiMaterial& material) {
        const aiTextureType type =
            material.GetTextureCount(aiTextureType_DIFFUSE) > 0 ? aiTextureType_DIFFUSE : aiTextureType_BASE_COLOR;
        int set = 0;
        material.Get(AI_MATKEY_UVWSRC(type, 0), set);
        uvSet = static_cast<unsigned>(set);
        aiUVTransform transform;
        material.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform);
        // Assimp counts from the bottom left and turns about the centre; this is glTF's own form, from the top left.
        const double cos = std::cos(-transform.mRotation);
        const double sin = std::sin(-transform.mRotation);
        const Vec2 scale(transform.mScaling.x, transform.mScaling.y);
        turnAndScale = {scale.x * Vec2(cos, -sin), scale.y * Vec2(sin, cos)};
        offset = {transform.mTranslation.x - scale.x * (sin - cos + 1) / 2,
                  1 - transform.mTranslation.y + scale.y * (sin + cos - 3) / 2};
    }

    Vec2 uvOf(const aiMesh& mesh, unsigned vertex) const {
        const unsigned set = mesh.HasTextureCoords(uvSet) ? uvSet : 0;
        const Vec3 written = mesh.HasTextureCoords(set) ? fromAssimp(mesh.mTextureCoords[set][vertex]) : Vec3(0);
        const Vec2 uv = offset + turnAndScale * Vec2(written.x, 1 - written.y);
        return std::isfinite(uv.x + uv.y) ? uv : Vec2(0);
    }
};

Mesh meshFrom(const aiMesh& source, const aiScene& scene) {
    const TextureMapping mapping(*scene.mMaterials[source.mMaterialIndex]);
    Mesh mesh{.material = source.mMaterialIndex};
    for (unsigned i = 0; i < source.mNumVertices; ++i) {
        mesh.vertices.push_back({fromAssimp(source.mVertices[i]),
                                 source.HasNormals() ? fromAssimp(source.mNormals[i]) : Vec3(0),
                                 mapping.uvOf(source, i)});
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
        Mesh mesh = meshFrom(*scene.mMeshes[index], scene);
        addMorphs(model, mesh, *scene.mMeshes[index]);
        rig.bind(mesh, *scene.mMeshes[index], node);
        model.meshes.push_back(std::move(mesh));
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        addMeshes(model, rig, scene, *child);
    }
}

/// A mesh counts once for each node that shows it, so a small file can hold a vast model.
void requireModestSize(const aiScene& scene) {
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    for (std::vector<const aiNode*> waiting{scene.mRootNode}; !waiting.empty();) {
        const aiNode& node = *waiting.back();
        waiting.pop_back();
        waiting.insert(waiting.end(), node.mChildren, node.mChildren + node.mNumChildren);
        for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
            vertices += scene.mMeshes[index]->mNumVertices;
            triangles += scene.mMeshes[index]->mNumFaces;
        }
    }
    limits::require(vertices, limits::modelVertices, "vertices");
    limits::require(triangles, limits::modelTriangles, "triangles");
}

void warnOfLosses(const aiScene& scene, std::vector<std::string>& warnings) {
    const auto hasMorphKeys = [](const aiAnimation* animation) { return animation->mNumMorphMeshChannels > 0; };
    if (std::ranges::any_of(std::span(scene.mAnimations, scene.mNumAnimations), hasMorphKeys)) {
        warnings.emplace_back("the animation of its morph targets is left out; key them in the scene");
    }
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        for (const aiBone* bone : std::span(mesh->mBones, mesh->mNumBones)) {
            if (!scene.mRootNode->FindNode(bone->mName)) {
                warnings.push_back(
                    fmt::format("its skin names bones that it lacks, such as '{}'", toUtf8(bone->mName.C_Str())));
                return;
            }
        }
    }
}

} // namespace

Model importWithAssimp(const FilePath& file, std::string bytes, ImportNotes& notes) {
    const std::string extension = extensionOf(file);
    Assimp::Importer importer;
    if (!importer.IsExtensionSupported(extension)) {
        throw FileError(fmt::format(
            "'{}' is not a model format that Hitmark reads; use MS3D, OBJ, glTF, FBX, Collada or BVH", extension));
    }
    // Motion capture has no mesh, so it is shown as sticks. A file of lamps or cameras should not be.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, extension != ".bvh");
    importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, 50);
    // The importer owns it.
    auto* files = new AssimpFiles(file, std::move(bytes), notes);
    importer.SetIOHandler(files);
    importer.ReadFile(files->modelName(), aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                              aiProcess_GenSmoothNormals |
                                              (extension == ".obj" ? unsigned{aiProcess_JoinIdenticalVertices} : 0U));
    const std::string failure = importer.GetErrorString();
    const std::unique_ptr<aiScene> scene(importer.GetOrphanedScene());
    if (failure.find("bad_alloc") != std::string::npos) {
        throw std::bad_alloc();
    }
    if (!scene || !scene->mRootNode) {
        throw FileError(fmt::format("it is cut off, damaged, or of a kind that Assimp cannot read: {:.200}",
                                    trim(toUtf8(failure))));
    }
    requireModestSize(*scene);
    warnOfLosses(*scene, notes.warnings);
    std::vector<NodeAnimation> animations = nodeAnimationsOf(*scene);
    if (extension == ".fbx") {
        foldFbxPivots(*scene, animations);
    } else if (extension.starts_with(".gl") && !traceGltfEasing(files->modelBytes(), file.parent_path(), animations)) {
        notes.warnings.emplace_back("some of its step or cubic keys could only be read as linear ones");
    }
    Model model;
    for (const aiMaterial* material : std::span(scene->mMaterials, scene->mNumMaterials)) {
        model.materials.push_back(materialFrom(*material, *scene, notes.warnings));
    }
    AssimpRig rig(*scene, animations, model.skeleton);
    addMeshes(model, rig, *scene, *scene->mRootNode);
    model.animations = rig.onBones(std::move(animations));
    if (extension == ".fbx") {
        placeFbx(model, *scene);
    }
    return model;
}

} // namespace hitmark
