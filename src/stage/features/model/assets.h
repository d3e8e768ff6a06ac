/// The scene's models as nodes of the graph, so that an edit rebuilds only the one that it touches.
#pragma once

#include "stage/asset.h"
#include "stage/graph/graph.h"
#include "stage/model_source.h"

namespace hitmark {

/// The scene's models, its surfaces and the built-in ones, by id. One that cannot be read is there as null.
const std::map<std::string, AssetPtr>& assetsOf(Graph& graph);
/// Nothing for an unknown id.
const std::optional<AssetPtr>& assetWithId(Graph& graph, const std::string& id);

/// The built-in model of that id in another shape, with the clips that the scene adds to it.
AssetPtr buildVariant(Graph& graph, const std::string& id, const ModelPtr& variant);

/// Less the meshes and nodes that `wearer` lists in `hide`. Those who hide the same share one. Null for a null asset.
AssetPtr withHiddenNodes(Graph& graph, const AssetPtr& asset, const Element& wearer);

/// Reads files through the graph, which then knows what to compute again when one changes.
class WatchedSource final : public ModelSource {
public:
    explicit WatchedSource(Graph& graph) : m_graph(graph) {}

    std::shared_ptr<const ModelFile> load(const ModelRequest& request) override;
    std::shared_ptr<const LibraryFile> loadLibrary(const std::string& file) override;
    std::shared_ptr<const SoundFile> loadSound(const std::string& file) override;

private:
    Graph& m_graph;
};

} // namespace hitmark
