#include "stage/features/model/assets.h"

#include "base/limits.h"
#include "base/text.h"
#include "builtin/builtin_models.h"
#include "builtin/people/person.h"
#include "stage/features/actor/schema.h"
#include "stage/features/feature.h"
#include "stage/features/model/asset_builder.h"
#include "stage/features/model/definitions.h"
#include "stage/features/model/schema.h"
#include "stage/features/pose/pose.h"
#include "stage/features/surface/schema.h"
#include "stage/features/surface/surface_asset.h"
#include "stage/stage.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

ModelSource& watchedSourceOf(Graph& graph) {
    graph.alwaysCompute();
    return *graph.input<ModelSource*>();
}

std::shared_ptr<const ModelFile> readModelFile(Graph& graph, const ModelRequest& request) {
    return watchedSourceOf(graph).load(request);
}

std::shared_ptr<const LibraryFile> readLibraryFile(Graph& graph, const std::string& file) {
    return watchedSourceOf(graph).loadLibrary(file);
}

std::shared_ptr<const SoundFile> readSoundFile(Graph& graph, const std::string& file) {
    return watchedSourceOf(graph).loadSound(file);
}

std::vector<Definition> listDefinitions(Graph& graph, const WholeScene& /*key*/) {
    WatchedSource source(graph);
    return gatherDefinitions(graph.input<Scene>(), source, graph.problems());
}

CurvesById indexCurves(Graph& graph, const WholeScene& /*key*/) {
    CurvesById curves;
    for (const Definition& definition : graph.get<listDefinitions>()) {
        if (definition.element->kind == kinds::curve) {
            curves.emplace(definition.element->id(), definition.element);
        }
    }
    return curves;
}

/// All the curves if one is missing, so that another can be suggested.
CurvesById findCurvesOf(Graph& graph, const ElementPtr& surface) {
    const CurvesById& all = graph.get<indexCurves>();
    CurvesById named;
    for (const std::string& id : curvesNamedBy(*surface)) {
        const auto found = all.find(id);
        if (found == all.end()) {
            return all;
        }
        named.insert(*found);
    }
    return named;
}

std::vector<Definition> listPoses(Graph& graph, const WholeScene& /*key*/) {
    std::vector<Definition> poses;
    std::set<std::string> ids;
    for (const Definition& definition : graph.get<listDefinitions>()) {
        if (definition.element->kind == kinds::pose && ids.insert(definition.element->id()).second) {
            poses.push_back(definition);
        }
    }
    return poses;
}

/// Null if the scene has no poses.
ModelPtr buildPoses(Graph& graph, const WholeScene& /*key*/) {
    const std::vector<Definition>& poses = graph.get<listPoses>();
    const auto library = poses.empty() ? nullptr : std::make_shared<Model>(standardFigure());
    for (const Definition& definition : poses) {
        Diagnostics problems;
        library->animations.push_back(animationOfPose(*definition.element, problems));
        for (const Diagnostic& problem : problems) {
            graph.report(definition.locate(problem));
        }
    }
    return library;
}

PoseSource posesOf(Graph& graph) {
    return [&graph] { return graph.get<buildPoses>(); };
}

/// Its problems are not yet reported, since an included element's go on another line.
struct BuiltAsset {
    AssetPtr asset;
    Diagnostics problems;
};

BuiltAsset buildDefinition(Graph& graph, const ElementPtr& element) {
    BuiltAsset built;
    if (element->kind == kinds::surface) {
        built.asset = buildSurfaceAsset(*element, graph.get<findCurvesOf>(element), built.problems);
    } else {
        WatchedSource source(graph);
        built.asset = buildAsset(*element, source, posesOf(graph), built.problems);
    }
    return built;
}

std::set<std::string> listModelsOnStage(Graph& graph, const WholeScene& /*key*/) {
    std::set<std::string> names;
    for (const ElementPtr& thing : graph.input<Scene>().things()) {
        names.insert(thing->value(prop::model));
    }
    return names;
}

AssetPtr buildForScene(Graph& graph, const std::string& name) {
    return buildVariant(graph, name, nullptr);
}

/// The people are null, since they are slow to make, and so are made only for a scene that has them.
const std::map<std::string, AssetPtr>& builtinAssets(Graph& graph) {
    static const std::map<std::string, AssetPtr> assets = [&] {
        std::map<std::string, AssetPtr> built;
        WatchedSource unused(graph);
        Diagnostics none;
        for (const std::string& name : builtinModelNames()) {
            built[name] =
                Person::named(name)
                    ? nullptr
                    : buildAsset(Element::make(kinds::model).set(prop::id, name), unused, [] { return nullptr; }, none);
        }
        return built;
    }();
    return assets;
}

std::size_t vertexCountOf(const Model& model) {
    std::size_t count = 0;
    for (const Mesh& mesh : model.meshes) {
        count += mesh.vertices.size();
    }
    return count;
}

std::map<std::string, AssetPtr> indexAssets(Graph& graph, const WholeScene& /*key*/) {
    std::map<std::string, AssetPtr> assets;
    std::size_t vertices = 0;
    for (const Definition& definition : graph.get<listDefinitions>()) {
        const Element& element = *definition.element;
        if (element.kind == kinds::curve || element.kind == kinds::pose) {
            continue;
        }
        if (vertices > limits::sceneVertices) {
            assets.emplace(element.id(), nullptr);
            continue;
        }
        const BuiltAsset& built = graph.get<buildDefinition>(definition.element);
        assets.emplace(element.id(), built.asset);
        for (const Diagnostic& problem : built.problems) {
            graph.report(definition.locate(problem));
        }
        vertices += built.asset ? vertexCountOf(*built.asset->model) : 0;
        if (vertices > limits::sceneVertices) {
            graph.report(definition.locate(errorAt(
                element, "too-large", limits::tooMany(limits::sceneVertices, "vertices in the models and surfaces"))));
        }
    }
    const std::map<std::string, AssetPtr>& builtin = builtinAssets(graph);
    const bool hasPoses = graph.get<buildPoses>() != nullptr;
    for (const std::string& name : graph.get<listModelsOnStage>()) {
        const auto usual = builtin.find(name);
        if (usual != builtin.end() && !assets.contains(name) &&
            (!usual->second || (hasPoses && usual->second->model->skeleton.isHumanoid))) {
            assets[name] = graph.get<buildForScene>(name);
        }
    }
    assets.insert(builtin.begin(), builtin.end());
    return assets;
}

std::optional<AssetPtr> lookUpAsset(Graph& graph, const std::string& id) {
    const std::map<std::string, AssetPtr>& assets = assetsOf(graph);
    const auto found = assets.find(id);
    return found == assets.end() ? std::nullopt : std::optional(found->second);
}

AssetPtr hideNodesOf(Graph& /*graph*/, const std::pair<AssetPtr, Names>& key) {
    // Its clips keep the whole model, and the animations with it.
    Model model = *key.first->model;
    model.animations.clear();
    model.hideNodes(key.second);
    Asset asset = *key.first;
    asset.model = std::make_shared<const Model>(std::move(model));
    return std::make_shared<const Asset>(std::move(asset));
}

ElementPtr findDefinition(Graph& graph, const std::string& id) {
    for (const Definition& definition : graph.get<listDefinitions>()) {
        if (definition.element->kind == kinds::model && definition.element->id() == id) {
            return definition.element;
        }
    }
    return nullptr;
}

void listAssets(Graph& graph, Stage& stage) {
    stage.assets = assetsOf(graph);
}

} // namespace

constinit const Feature features::model{
    .kinds = {kinds::model, kinds::clip, kinds::clips, kinds::map, kinds::include},
    .finish = listAssets,
};

const std::map<std::string, AssetPtr>& assetsOf(Graph& graph) {
    return graph.get<indexAssets>();
}

const std::optional<AssetPtr>& assetWithId(Graph& graph, const std::string& id) {
    return graph.get<lookUpAsset>(id);
}

AssetPtr buildVariant(Graph& graph, const std::string& id, const ModelPtr& variant) {
    const ElementPtr& written = graph.get<findDefinition>(id);
    WatchedSource source(graph);
    Diagnostics alreadyReported;
    return buildAsset(written ? *written : Element::make(kinds::model).set(prop::id, id), source, posesOf(graph),
                      alreadyReported, variant);
}

AssetPtr withHiddenNodes(Graph& graph, const AssetPtr& asset, const Element& wearer) {
    const Names hidden = wearer.value(prop::hide);
    if (!asset || hidden.empty()) {
        return asset;
    }
    const Names known = asset->model->nodeNames();
    // One name with spaces in it needs no comma.
    const std::string whole(trim(required(wearer.text(prop::hide.name))));
    const Names names = std::ranges::count(known, whole) > 0 ? Names{whole} : hidden;
    for (const std::string& name : names) {
        if (std::ranges::count(known, name) == 0) {
            graph.report(warningAt(wearer, "unknown-node",
                                   fmt::format("model '{}' has no mesh or node '{}' to hide{}", asset->id, name,
                                               suggestion(name, known))));
        }
    }
    return graph.get<hideNodesOf>({asset, names});
}

std::shared_ptr<const ModelFile> WatchedSource::load(const ModelRequest& request) {
    return m_graph.get<readModelFile>(request);
}

std::shared_ptr<const LibraryFile> WatchedSource::loadLibrary(const std::string& file) {
    return m_graph.get<readLibraryFile>(file);
}

std::shared_ptr<const SoundFile> WatchedSource::loadSound(const std::string& file) {
    return m_graph.get<readSoundFile>(file);
}

} // namespace hitmark
