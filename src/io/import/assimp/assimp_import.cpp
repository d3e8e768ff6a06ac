#include "io/import/assimp/assimp_import.h"

#include "base/limits.h"
#include "base/result.h"
#include "base/text.h"
#include "io/images.h"
#include "io/import/assimp/assimp_files.h"
#include "io/import/fbx/fbx_conventions.h"
#include "io/import/node_rig.h"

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

Material materialFrom(const aiMaterial& source, const aiScene& scene, SideFiles& files) {
    Material material{.name = toUtf8(source.GetName().C_Str())};
    if (aiColor4D color;
        source.Get(AI_MATKEY_COLOR_DIFFUSE, color) == AI_SUCCESS && std::isfinite(color.r + color.g + color.b)) {
        material.color = glm::clamp(Vec3(color.r, color.g, color.b), 0.0, 1.0);
    }
    if (float opacity = 0; source.Get(AI_MATKEY_OPACITY, opacity) == AI_SUCCESS && opacity > 0) {
        material.opacity = saturate(opacity);
    }
    aiString path;
    if (source.GetTexture(aiTextureType_DIFFUSE, 0, &path) != AI_SUCCESS &&
        source.GetTexture(aiTextureType_BASE_COLOR, 0, &path) != AI_SUCCESS) {
        return material;
    }
    material.texture.path = toUtf8(path.C_Str());
    if (const aiTexture* embedded = scene.GetEmbeddedTexture(path.C_Str())) {
        try {
            material.texture.image = std::make_shared<const Image>(embeddedImage(*embedded));
        } catch (const FileError& error) {
            files.warn(fmt::format("cannot read the texture inside it for '{}': {}", material.name, error.what()));
            material.texture = {};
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
        return offset + turnAndScale * Vec2(written.x, 1 - written.y);
    }
};

/// Beside a texture, or all black, they are a mask for a game's shaders and not paint.
std::vector<glm::vec4> vertexColorsOf(const aiMesh& source, const Material& material) {
    std::vector<glm::vec4> colors;
    bool isPaint = false;
    for (unsigned i = 0; source.HasVertexColors(0) && material.texture.path.empty() && i < source.mNumVertices; ++i) {
        const aiColor4D& color = source.mColors[0][i];
        colors.emplace_back(srgbToLinear(glm::clamp(Vec3(color.r, color.g, color.b), 0.0, 1.0)), 1);
        isPaint = isPaint || color.r + color.g + color.b > 0;
    }
    const bool isWhite = std::ranges::count(colors, glm::vec4(1)) == std::ssize(colors);
    return isPaint && !isWhite ? colors : std::vector<glm::vec4>();
}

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

/// Leaves out the bones that name no node.
std::vector<SkinJoint> bindToJoints(Mesh& mesh, const aiMesh& source, std::size_t meshNode, const AssimpNodes& tree) {
    std::vector<SkinJoint> joints;
    for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
        const auto node = tree.byName.find(bone->mName.C_Str());
        if (node == tree.byName.end() || tree.nodes[node->second].isHelper) {
            continue;
        }
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
            if (weight.mVertexId < mesh.vertices.size()) {
                mesh.vertices[weight.mVertexId].skin.add(joints.size(), weight.mWeight);
            }
        }
        const auto known = tree.inverseBinds.find({meshNode, node->second});
        joints.push_back(
            {node->second, known == tree.inverseBinds.end() ? fromAssimp(bone->mOffsetMatrix) : known->second});
    }
    return joints;
}

void markJoints(const aiScene& scene, AssimpNodes& tree, SideFiles& files) {
    std::string missing;
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        for (const aiBone* bone : std::span(mesh->mBones, mesh->mNumBones)) {
            if (const auto node = tree.byName.find(bone->mName.C_Str()); node != tree.byName.end()) {
                tree.nodes[node->second].isJoint = true;
            } else {
                missing = toUtf8(bone->mName.C_Str());
            }
        }
    }
    if (!missing.empty()) {
        files.warn(fmt::format("its skin names bones that it lacks, such as '{}'", missing));
    }
}

Model modelFrom(const aiScene& scene, AssimpNodes tree, SideFiles& files) {
    Model model;
    for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials)) {
        model.materials.push_back(materialFrom(*material, scene, files));
    }
    markJoints(scene, tree, files);
    NodeRig rig(model, tree.nodes, tree.animations);
    for (std::size_t node = 0; node < tree.nodes.size(); ++node) {
        for (const unsigned index : std::span(tree.sources[node]->mMeshes, tree.sources[node]->mNumMeshes)) {
            const aiMesh& source = *scene.mMeshes[index];
            Mesh mesh = meshFrom(source, scene);
            mesh.colors = vertexColorsOf(source, model.materials[mesh.material]);
            addMorphs(model, mesh, source);
            const std::vector<SkinJoint> joints = bindToJoints(mesh, source, node, tree);
            rig.addMesh(std::move(mesh), toUtf8(source.mName.C_Str()), node, joints);
        }
    }
    rig.addAnimations(std::move(tree.animations));
    return model;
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

} // namespace

Model importWithAssimp(std::string bytes, SideFiles& files) {
    const std::string extension = extensionOf(files.model());
    Assimp::Importer importer;
    if (!importer.IsExtensionSupported(extension)) {
        throw FileError(fmt::format(
            "'{}' is not a model format that Hitmark reads; use MS3D, OBJ, glTF, VRM, FBX, Collada or BVH", extension));
    }
    // A file of lamps or cameras should not be shown as sticks.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, 50);
    // The importer owns it.
    auto* opened = new AssimpFiles(std::move(bytes), files);
    importer.SetIOHandler(opened);
    importer.ReadFile(opened->modelName(),
                      aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_GenSmoothNormals);
    const std::string failure = importer.GetErrorString();
    const std::unique_ptr<aiScene> scene(importer.GetOrphanedScene());
    if (failure.find("bad_alloc") != std::string::npos) {
        throw std::bad_alloc();
    }
    if (!scene || !scene->mRootNode) {
        throw FileError(
            fmt::format("Assimp, which reads {} files, stopped with: {:.200}", extension, trim(toUtf8(failure))));
    }
    requireModestSize(*scene);
    const auto hasMorphKeys = [](const aiAnimation* animation) { return animation->mNumMorphMeshChannels > 0; };
    if (std::ranges::any_of(std::span(scene->mAnimations, scene->mNumAnimations), hasMorphKeys)) {
        files.warn("the animation of its morph targets is left out; key them in the scene, or export it as glTF");
    }
    if (extension != ".fbx") {
        return modelFrom(*scene, AssimpNodes::of(*scene), files);
    }
    Model model = modelFrom(*scene, fbxNodesOf(*scene, opened->modelBytes(), files), files);
    placeFbx(model, *scene);
    convertFbxColors(model, *scene);
    return model;
}

} // namespace hitmark
