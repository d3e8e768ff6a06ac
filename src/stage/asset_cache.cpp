#include "stage/asset_cache.h"

#include "rig/builtin_models.h"

namespace hitmark {

namespace {

const std::map<std::string, AssetPtr>& builtinAssets(ModelSource& source) {
    static const std::map<std::string, AssetPtr> assets = [&] {
        std::map<std::string, AssetPtr> built;
        Diagnostics none;
        for (const std::string& name : builtinModelNames()) {
            built[name] = buildAsset(Element::make(Kind::Model).set(prop::id, name), source, none);
        }
        return built;
    }();
    return assets;
}

} // namespace

std::map<std::string, AssetPtr> AssetCache::assetsOf(const Element& root, Diagnostics& diagnostics) {
    std::map<std::string, AssetPtr> assets;
    std::map<Uid, Entry> kept;
    for (const ElementPtr& element : root.children) {
        if (element->kind != Kind::Model) {
            continue;
        }
        Entry entry{element, filesOf(*element)};
        const auto old = m_entries.find(element->uid);
        if (old != m_entries.end() && old->second.element == element && old->second.files == entry.files) {
            entry = old->second;
        } else {
            entry.asset = buildAsset(*element, m_source, entry.diagnostics);
        }
        assets.emplace(element->id(), entry.asset);
        diagnostics.insert(diagnostics.end(), entry.diagnostics.begin(), entry.diagnostics.end());
        kept[element->uid] = std::move(entry);
    }
    m_entries = std::move(kept);
    std::erase_if(m_gaits, [](const auto& entry) { return entry.second.use_count() == 1; });
    const std::map<std::string, AssetPtr>& builtin = builtinAssets(m_source);
    assets.insert(builtin.begin(), builtin.end());
    return assets;
}

std::shared_ptr<const Gait> AssetCache::gait(const std::vector<ClipPtr>& clips, const std::vector<BoneIndex>& toes,
                                             const std::vector<double>& strides) {
    std::shared_ptr<const Gait>& gait = m_gaits[{clips, toes, strides}];
    if (!gait) {
        gait = std::make_shared<const Gait>(Gait::make(clips.front(), {clips.begin() + 1, clips.end()}, toes, strides));
    }
    return gait;
}

std::vector<std::shared_ptr<const ModelFile>> AssetCache::filesOf(const Element& model) {
    std::vector<const Element*> holders = model.all(Kind::Clip);
    holders.push_back(&model);
    std::vector<std::shared_ptr<const ModelFile>> files;
    for (const Element* holder : holders) {
        if (holder->get(prop::file)) {
            files.push_back(m_source.load(ModelRequest::of(*holder)));
        }
    }
    return files;
}

} // namespace hitmark
