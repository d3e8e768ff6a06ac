#include "app/console.h"
#include "builtin/builtin_models.h"
#include "io/import/model_import.h"

#include <fmt/format.h>

namespace hitmark::app {

namespace {

/// Each texture's path as the model names it, and whether it was found.
std::map<std::string, bool> texturesOf(const Model& model) {
    std::map<std::string, bool> textures;
    for (const Material& material : model.materials) {
        if (!material.texturePath.empty()) {
            textures[material.texturePath] = material.texture != nullptr;
        }
    }
    return textures;
}

Json modelJson(const Model& model) {
    Json json{{"triangles", model.triangleCount()},
              {"bounds", {{"min", toJson(model.bounds.min)}, {"max", toJson(model.bounds.max)}}},
              {"meshes", Json::array()},
              {"materials", Json::array()},
              {"bones", model.skeleton.names()},
              {"clips", Json::array()},
              {"textures", Json::array()}};
    json["morphs"] = model.morphNames;
    for (const Mesh& mesh : model.meshes) {
        json["meshes"].push_back(
            {{"triangles", mesh.triangleCount()}, {"vertices", mesh.vertices.size()}, {"material", mesh.material}});
    }
    for (const Material& material : model.materials) {
        json["materials"].push_back(
            {{"name", material.name}, {"color", toJson(material.color)}, {"texture", material.texturePath}});
    }
    for (const Animation& animation : model.animations) {
        json["clips"].push_back(
            {{"name", animation.name}, {"duration", animation.duration}, {"fps", animation.frameRate}});
    }
    for (const auto& [path, found] : texturesOf(model)) {
        json["textures"].push_back({{"path", path}, {"found", found}});
    }
    return json;
}

void printModel(const Model& model) {
    const Vec3 size = model.bounds.size();
    fmt::print("size: {:.4g} wide, {:.4g} high, {:.4g} deep\n", size.x, size.y, size.z);
    fmt::print("meshes: {}, with {} triangles\n", model.meshes.size(), model.triangleCount());
    fmt::print("materials: {}\n", model.materials.size());
    for (const Material& material : model.materials) {
        fmt::print("  {}: colour {:.2g} {:.2g} {:.2g}\n", material.name, material.color.r, material.color.g,
                   material.color.b);
    }
    fmt::print("textures: {}\n", texturesOf(model).size());
    for (const auto& [path, found] : texturesOf(model)) {
        fmt::print("  {}: {}\n", path, found ? "found" : "missing");
    }
    fmt::print("bones: {}\n", model.skeleton.size());
    for (const Bone& bone : model.skeleton.bones) {
        fmt::print("  {}{}\n", bone.name, bone.parent == noBone ? "" : ", on " + model.skeleton[bone.parent].name);
    }
    fmt::print("morph targets: {}\n", model.morphNames.size());
    for (const std::string& name : model.morphNames) {
        fmt::print("  {}\n", name);
    }
    fmt::print("clips: {}\n", model.animations.size());
    for (const Animation& animation : model.animations) {
        fmt::print("  {}: {:.4g} s, or {:.0f} frames at {:.4g} fps\n", animation.name, animation.duration,
                   animation.duration * animation.frameRate, animation.frameRate);
    }
}

} // namespace

int info(const Options& options) {
    const ModelPtr builtin = builtinModel(options.input);
    const ModelFile file = builtin ? ModelFile{builtin} : importModel(options.input);
    for (const std::string& warning : file.warnings) {
        printDiagnostic({Severity::Warning, "model", warning}, options.input);
    }
    if (!file.model) {
        printError(FileError(file.error, file.errorLine), options.input);
        return exitFailure;
    }
    if (options.json) {
        printJson(modelJson(*file.model));
    } else {
        printModel(*file.model);
    }
    return exitSuccess;
}

} // namespace hitmark::app
