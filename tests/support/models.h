/// Opening sample files, and measuring the meshes that come of them.
#pragma once

#include "support/staging.h"

namespace hitmark::test {

/// It must open with no warning.
inline ModelPtr quietModel(const FilePath& file) {
    const ModelFile read = importModel(file);
    INFO(file << " " << read.error);
    REQUIRE(read.model);
    CAPTURE(read.warnings);
    CHECK(read.warnings.empty());
    return read.model;
}

/// It must have no problems.
inline Stage quietStageOf(const FilePath& file) {
    const Stage stage = stageOf(loadScene(file), file.parent_path());
    INFO(file << " " << problemsOf(stage));
    REQUIRE(stage.diagnostics.empty());
    return stage;
}

/// In its first animation.
inline std::vector<Vec3> verticesAt(const Model& model, double time) {
    return model.posedVertices(model.skeleton.modelMatrices(model.animations.at(0).poseAt(model.skeleton, time)));
}

/// Of the first actor, as are the rest.
inline std::vector<Vec3> verticesAt(const Stage& stage, double time) {
    return verticesOf(stage.actors.at(0), Evaluator(stage, time).actor(0));
}

inline Bounds boundsOf(const Stage& stage, double time) {
    Bounds bounds;
    for (const Vec3& vertex : verticesAt(stage, time)) {
        bounds.add(vertex);
    }
    return bounds;
}

/// The two have the same mesh.
inline double farthestApart(const Stage& one, const Stage& other, double time) {
    const std::vector<Vec3> ours = verticesAt(one, time);
    const std::vector<Vec3> theirs = verticesAt(other, time);
    REQUIRE(ours.size() == theirs.size());
    double farthest = 0;
    for (std::size_t i = 0; i < ours.size(); ++i) {
        const double apart = glm::distance(ours[i], theirs[i]);
        farthest = std::isnan(apart) ? infinity : std::max(farthest, apart);
    }
    return farthest;
}

inline double distanceToNearest(const std::vector<Vec3>& points, const Vec3& to) {
    return glm::distance(to, std::ranges::min(points, {}, [&](const Vec3& point) { return glm::distance(point, to); }));
}

} // namespace hitmark::test
