#include "app/console.h"
#include "builtin/builtin_models.h"
#include "edit/import_guess.h"
#include "io/import/bvh_import.h"
#include "io/import/model_import.h"
#include "io/scene/scene_file.h"
#include "scene/takes.h"
#include "stage/compile.h"
#include "stage/features/model/schema.h"

#include <fmt/format.h>

namespace hitmark::app {

namespace {

/// Each texture's path as the model names it, and whether it was found.
std::map<std::string, bool> texturesOf(const Model& model) {
    std::map<std::string, bool> textures;
    for (const Material& material : model.materials) {
        for (const Texture* texture : {&material.texture, &material.emissionTexture}) {
            if (!texture->path.empty()) {
                textures[texture->path] = texture->image != nullptr;
            }
        }
    }
    return textures;
}

/// The file's own: neither a BVH's End Sites nor the stand-ins for loose feet, although a scene can name both.
std::vector<BoneIndex> listedBonesOf(const Model& model) {
    std::vector<BoneIndex> bones;
    for (BoneIndex bone = 0; bone < model.skeleton.size() - model.skeleton.standIns.size(); ++bone) {
        if (!model.isStickFigure || !model.skeleton[bone].name.starts_with(endSitePrefix)) {
            bones.push_back(bone);
        }
    }
    return bones;
}

Json modelJson(const Model& model) {
    Json json{{"triangles", model.triangleCount()},
              {"bounds", {{"min", toJson(model.bounds.min)}, {"max", toJson(model.bounds.max)}}},
              {"meshes", Json::array()},
              {"materials", Json::array()},
              {"bones", Json::array()},
              {"clips", Json::array()},
              {"textures", Json::array()}};
    json["morphs"] = model.morphNames;
    json["nodes"] = model.nodeNames();
    json["humanoid"] = model.skeleton.isHumanoid;
    json["parts"] = Json::object();
    for (const auto& [part, bone] : model.skeleton.bodyParts) {
        json["parts"][part] = model.skeleton[bone].name;
    }
    for (const BoneIndex bone : listedBonesOf(model)) {
        json["bones"].push_back(model.skeleton[bone].name);
    }
    for (const Mesh& mesh : model.meshes) {
        json["meshes"].push_back(
            {{"triangles", mesh.triangleCount()}, {"vertices", mesh.vertices.size()}, {"material", mesh.material}});
    }
    for (const Material& material : model.materials) {
        json["materials"].push_back(
            {{"name", material.name}, {"color", toJson(material.color)}, {"texture", material.texture.path}});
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
    const Skeleton& skeleton = model.skeleton;
    fmt::print("bones: {}{}\n", listedBonesOf(model).size(), skeleton.isHumanoid ? ", of a humanoid" : "");
    for (const BoneIndex index : listedBonesOf(model)) {
        const Bone& bone = skeleton[index];
        const auto part = std::ranges::find(skeleton.bodyParts, index, &BodyParts::value_type::second);
        fmt::print("  {}{}{}\n", bone.name, bone.parent == noBone ? "" : ", on " + skeleton[bone.parent].name,
                   part == skeleton.bodyParts.end() || part->first == bone.name ? "" : " (" + part->first + ")");
    }
    fmt::print("nodes that an actor can hide: {}\n", model.nodeNames().size());
    for (const std::string& name : model.nodeNames()) {
        fmt::print("  {}\n", name);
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

/// What the editor's import dialog would offer.
void printGuess(const Model& model, const std::string& file) {
    std::string guess;
    for (const Attribute& attribute : guessModelElement(model, "m", file).attributes) {
        if (attribute.name != prop::id.name && attribute.name != prop::file.name) {
            guess += fmt::format(" {}=\"{}\"", attribute.name, attribute.text);
        }
    }
    if (!guess.empty()) {
        fmt::print("its <model> probably needs:{}\n", guess);
    }
}

/// The takes are listed as the file has them, and the rest is of the one that is asked for.
int describeScene(const Options& options) try {
    const Scene scene = loadScene(options.input);
    ModelLibrary library(FilePath(options.input).parent_path());
    StageCache cache(library);
    const Stage stage = compile(openedAtTake(scene, options.take), cache);
    for (const Diagnostic& diagnostic : stage.diagnostics) {
        printDiagnostic(diagnostic, options.input);
    }
    Json json{{"fps", stage.fps}, {"duration", stage.duration}, {"actors", stage.actors.size()}};
    std::string text = fmt::format("length: {:.4g} s at {:.5g} fps\nactors: {}\ntakes: {}\n", stage.duration, stage.fps,
                                   stage.actors.size(), takesOf(scene).size());
    for (const SceneTake& take : takesOf(scene)) {
        json["takes"].push_back({{"name", take.name}, {"current", take.isCurrent}});
        text += fmt::format("{} {}\n", take.isCurrent ? '*' : ' ', take.name);
    }
    if (options.json) {
        printJson(json);
    } else {
        fmt::print("{}", text);
    }
    // The list is given even so, since another take may be the way out.
    return hasErrors(stage.diagnostics) ? exitFailure : exitSuccess;
} catch (const FileError& error) {
    printError(error, options.input);
    return exitFailure;
}

} // namespace

int info(const Options& options) {
    if (extensionOf(options.input) == ".xml") {
        return describeScene(options);
    }
    if (!options.take.empty()) {
        throw UsageError("--take is for a scene, whose name ends in .xml");
    }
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
        printGuess(*file.model, options.input);
    }
    return exitSuccess;
}

} // namespace hitmark::app
