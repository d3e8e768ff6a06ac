#pragma once

#include "rig/locomotion/gait.h"
#include "scene/validate.h"
#include "stage/keyed_tracks.h"
#include "stage/route_solver.h"
#include "stage/surface_asset.h"

#include "stage/crowd.h"
#include <map>

namespace hitmark {

/// Keeps what is slow to build from one compile to the next, so that dragging a mark rebuilds no model, and
/// solves and plans only the paths that it changes.
class AssetCache {
public:
    explicit AssetCache(ModelSource& source) : m_source(source) {}

    /// The scene's models, its surfaces and the built-in ones, by id. A model that cannot be read is there as null.
    std::map<std::string, AssetPtr> assetsOf(const Element& root, Diagnostics& diagnostics);

    /// `clips` are the standing clip, then at least one moving clip.
    std::shared_ptr<const Gait> gait(const std::vector<ClipPtr>& clips, const std::vector<BoneIndex>& toes,
                                     const std::vector<double>& strides);

    std::shared_ptr<const Build> build(const ModelPtr& model);
    ModelSource& source() { return m_source; }

    /// Where to keep `base` with the tentacles that `shapes` describes. Null until something is put there.
    ModelPtr& grownModel(const ModelPtr& base, const std::string& shapes) { return m_grown[{base, shapes}]; }

    /// Those of the last compile.
    SoundElements& soundElements() { return m_sound; }
    SolvedRoutes& routes() { return m_routes; }
    /// Those of the last compile, by actor.
    std::unordered_map<Uid, KeyedTracks>& keys() { return m_keys; }
    std::unordered_map<Uid, std::shared_ptr<const Walker>>& walkers() { return m_walkers; }

private:
    struct Entry {
        /// The element, and the files or curves that it was built from.
        std::vector<std::shared_ptr<const void>> sources;
        AssetPtr asset;
        Diagnostics diagnostics;
    };
    using GaitKey = std::tuple<std::vector<ClipPtr>, std::vector<BoneIndex>, std::vector<double>>;

    std::vector<std::shared_ptr<const void>> sourcesOf(const ElementPtr& element, const CurvesById& curves);

    ModelSource& m_source;
    std::map<Uid, Entry> m_entries;
    std::map<std::weak_ptr<const Model>, std::shared_ptr<const Build>, std::owner_less<>> m_builds;
    std::map<std::pair<ModelPtr, std::string>, ModelPtr> m_grown;
    std::map<GaitKey, std::shared_ptr<const Gait>> m_gaits;
    SoundElements m_sound;
    SolvedRoutes m_routes;
    std::unordered_map<Uid, KeyedTracks> m_keys;
    std::unordered_map<Uid, std::shared_ptr<const Walker>> m_walkers;
};

} // namespace hitmark
