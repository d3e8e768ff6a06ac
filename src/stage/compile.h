/// Compiling: from a scene, which is exactly the file, to a stage that can be played.
#pragma once

#include "scene/scene.h"
#include "stage/model_source.h"
#include "stage/stage.h"

namespace hitmark {

class Graph;

/// Keeps the dependency graph from one compile to the next, so that an edit computes only what depends on it.
/// For one thread at a time. It keeps a reference to `source`.
class StageCache {
public:
    explicit StageCache(ModelSource& source, const Ground& ground = {});
    StageCache(const StageCache&) = delete;
    ~StageCache();

    const Graph& graph() const { return *m_graph; }

private:
    friend Stage compile(const Scene& scene, StageCache& cache);
    friend std::map<Uid, double> startsOfShots(const Scene& scene, StageCache& cache);

    /// Starts a revision of the graph.
    Graph& begin(const Scene& scene);

    ModelSource& m_source;
    Ground m_ground;
    std::unique_ptr<Graph> m_graph;
};

/// Never gives up: what is wrong goes into the stage's diagnostics, and the rest plays.
/// The stage is the same whatever the cache held before.
Stage compile(const Scene& scene, StageCache& cache);
/// Compiles only as much as says when the shots start, and the cache forgets the rest. A wrong start is left out.
std::map<Uid, double> startsOfShots(const Scene& scene, StageCache& cache);

} // namespace hitmark
