#include "stage/asset_cache.h"

#include "base/limits.h"
#include "builtin/builtin_models.h"
#include "stage/definitions.h"
#include "stage/features/model/schema.h"
#include "stage/features/surface/schema.h"

namespace hitmark {

namespace {

const std::map<std::string, AssetPtr>& builtinAssets(ModelSource& source) {
    static const std::map<std::string, AssetPtr> assets = [&] {
        std::map<std::string, AssetPtr> built;
        Diagnostics none;
        for (const std::string& name : builtinModelNames()) {
            built[name] = buildAsset(Element::make(kinds::model).set(prop::id, name), source, none);
        }
        return built;
    }();
    return assets;
}

} // namespace

std::map<std::string, AssetPtr> AssetCache::assetsOf(const Element& root, Diagnostics& diagnostics) {
    std::map<std::string, AssetPtr> assets;
    std::map<Uid, Entry> kept;
    const std::vector<Definition> definitions = gatherDefinitions(root, m_source, diagnostics);
    CurvesById curves;
    for (const Definition& definition : definitions) {
        if (definition.element->kind == kinds::curve) {
            curves.emplace(definition.element->id(), definition.element);
        }
    }
    std::size_t vertices = 0;
    for (const Definition& definition : definitions) {
        const Element& element = *definition.element;
        if (element.kind == kinds::curve) {
            continue;
        }
        if (vertices > limits::sceneVertices) {
            assets.emplace(element.id(), nullptr);
            continue;
        }
        Entry entry{sourcesOf(definition.element, curves)};
        const auto old = m_entries.find(element.uid);
        if (old != m_entries.end() && old->second.sources == entry.sources && old->second.asset) {
            entry = old->second;
        } else {
            entry.asset = element.kind == kinds::model ? buildAsset(element, m_source, entry.diagnostics)
                                                       : buildSurfaceAsset(element, curves, entry.diagnostics);
        }
        assets.emplace(element.id(), entry.asset);
        for (const Diagnostic& problem : entry.diagnostics) {
            diagnostics.push_back(definition.locate(problem));
        }
        for (std::size_t i = 0; entry.asset && i < entry.asset->model->meshes.size(); ++i) {
            vertices += entry.asset->model->meshes[i].vertices.size();
        }
        if (vertices > limits::sceneVertices) {
            diagnostics.push_back(definition.locate(errorAt(
                element, "too-large", limits::tooMany(limits::sceneVertices, "vertices in the models and surfaces"))));
        }
        kept[element.uid] = std::move(entry);
    }
    std::erase_if(m_grown, [](const auto& entry) { return entry.second.use_count() <= 1; });
    m_entries = std::move(kept);
    std::erase_if(m_builds, [](const auto& entry) { return entry.first.expired(); });
    std::erase_if(m_gaits, [](const auto& entry) { return entry.second.use_count() == 1; });
    const std::map<std::string, AssetPtr>& builtin = builtinAssets(m_source);
    assets.insert(builtin.begin(), builtin.end());
    return assets;
}

std::shared_ptr<const Build> AssetCache::build(const ModelPtr& model) {
    std::shared_ptr<const Build>& build = m_builds[model];
    if (!build) {
        build = std::make_shared<const Build>(Build::of(*model));
    }
    return build;
}

std::shared_ptr<const Gait> AssetCache::gait(const std::vector<ClipPtr>& clips, const std::vector<BoneIndex>& toes,
                                             const std::vector<double>& strides) {
    std::shared_ptr<const Gait>& gait = m_gaits[{clips, toes, strides}];
    if (!gait) {
        gait = std::make_shared<const Gait>(Gait::make(clips.front(), {clips.begin() + 1, clips.end()}, toes, strides));
    }
    return gait;
}

std::vector<std::shared_ptr<const void>> AssetCache::sourcesOf(const ElementPtr& element, const CurvesById& curves) {
    std::vector<std::shared_ptr<const void>> sources{element};
    visitBelow(*element, [&](const Element& holder) {
        if (holder.get(prop::file)) {
            sources.push_back(m_source.load(ModelRequest::of(holder)));
        }
    });
    for (const std::string& id : curvesNamedBy(*element)) {
        sources.push_back(curves.contains(id) ? curves.at(id) : nullptr);
    }
    return sources;
}

} // namespace hitmark
