/// Baked channels as the animation curves of an FBX.
#pragma once

#include "io/export/fbx/fbx_document.h"
#include "motion/baked_channel.h"

namespace hitmark {

/// One number: a value for each key, or one for all.
using FbxAnimCurve = std::vector<float>;

/// One component of each of the channel's values, times `factor`.
FbxAnimCurve fbxCurveOf(const BakedChannel& channel, double factor = 1, std::size_t component = 0);

class FbxCurves {
public:
    /// Keeps a reference to `document`.
    explicit FbxCurves(FbxDocument& document);

    /// Animates a property of one or three numbers, in straight lines.
    /// `jumps` are keys, in order, that are not to be blended with the key before.
    void add(FbxId object, std::string_view property, std::span<const FbxAnimCurve> curves,
             const std::vector<std::size_t>& jumps = {});
    void add(FbxId object, std::string_view property, const FbxAnimCurve& curve,
             const std::vector<std::size_t>& jumps = {}) {
        add(object, property, std::span(&curve, 1), jumps);
    }

private:
    FbxId addCurve(const FbxAnimCurve& curve, const std::vector<std::size_t>& jumps);

    FbxDocument& m_document;
    FbxArray m_allTimes;
    FbxArray m_endTimes;
};

} // namespace hitmark
