/// A scene to try edits on, with no editor and no Qt.
#pragma once

#include "edit/edit.h"
#include "support/staging.h"

namespace hitmark::test {

/// Of the last element with that id, at any depth; 0 if there is none.
inline Uid uidOf(const Scene& scene, const std::string& id) {
    Uid found = 0;
    visitBelow(scene.root(), [&](const Element& element) { found = element.id() == id ? element.uid : found; });
    return found;
}

/// Of exactly that kind, at any depth.
inline std::vector<Uid> uidsOf(const Scene& scene, Kind kind) {
    std::vector<Uid> found;
    visitBelow(scene.root(), [&](const Element& element) {
        if (element.kind == kind) {
            found.push_back(element.uid);
        }
    });
    return found;
}

/// A snapshot that compiles each edit that it is given.
struct Workbench : Snapshot {
    explicit Workbench(const std::string& body) {
        compileAside = [](const Scene& tried) { return stageOf(tried); };
        apply(sceneOf(body));
    }

    void apply(const Edit& edit) {
        scene = edit.scene;
        stage = std::make_shared<const Stage>(stageOf(scene));
    }

    /// Until the next edit.
    void raiseGround(double level) {
        Stage raised = *stage;
        raised.ground = Ground(level);
        stage = std::make_shared<const Stage>(std::move(raised));
    }

    Uid uid(const std::string& id) const { return uidOf(scene, id); }
    std::vector<Uid> all(Kind kind) const { return uidsOf(scene, kind); }
    std::string xml() const { return writeScene(scene); }
    double when(const std::string& written) const { return timeOf(*stage, written); }
};

inline std::string cameraIdAt(const Workbench& bench, double time) {
    return bench.stage->actors[must(bench.stage->cameraAt(time))].id;
}

} // namespace hitmark::test
