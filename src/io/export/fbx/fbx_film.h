/// The cameras and lights of an FBX.
#pragma once

#include "io/export/fbx/fbx_nodes.h"

namespace hitmark {

class FbxFilm {
public:
    /// Keeps references to all three.
    FbxFilm(FbxDocument& document, FbxCurves& curves, const Stage& stage)
        : m_document(document), m_curves(curves), m_stage(stage) {}

    /// These two add `node` itself, as a camera or a light.
    FbxId addCamera(FbxModel node, const BakedNode& motion, const BakedLens& lens);
    FbxId addLight(FbxModel node, const BakedNode& motion, const BakedLight& light);
    void addCut(const BakedCut& cut);
    void addSun(const BakedScene& scene);

private:
    enum class LightType { Point, Directional, Spot };
    /// A property of a camera or a light.
    using Setting = std::pair<std::string_view, FbxAnimCurve>;

    FbxId addLamp(FbxModel node, const BakedNode& motion, LightType type, const Beam& beam,
                  const std::vector<Setting>& settings);
    /// An intensity of 100 shows a white surface as white: at a metre, or anywhere for the sun.
    double intensityOfLux() const;

    FbxDocument& m_document;
    FbxCurves& m_curves;
    const Stage& m_stage;
};

} // namespace hitmark
