#include "io/export/fbx/fbx_curves.h"

namespace hitmark {

FbxAnimCurve fbxCurveOf(const BakedChannel& channel, double factor, std::size_t component) {
    FbxAnimCurve curve(channel.size());
    for (std::size_t key = 0; key < curve.size(); ++key) {
        curve[key] = static_cast<float>(channel.values()[key * channel.width() + component] * factor);
    }
    if (std::ranges::count(curve, curve.front()) == std::ssize(curve)) {
        curve.resize(1);
    }
    return curve;
}

FbxCurves::FbxCurves(FbxDocument& document) : m_document(document) {
    std::vector<std::int64_t> times(document.keys());
    for (std::size_t key = 0; key < times.size(); ++key) {
        times[key] = document.ticksOf(key);
    }
    m_allTimes = FbxArray(times);
    m_endTimes = FbxArray(std::vector{times.front(), times.back()});
}

void FbxCurves::add(FbxId object, std::string_view property, std::span<const FbxAnimCurve> curves,
                    const std::vector<std::size_t>& jumps) {
    const auto channelOf = [&](std::size_t i) {
        return "d|" + std::string(curves.size() == 1 ? property : std::string_view("XYZ").substr(i, 1));
    };
    // Readers know a transform's three by the names T, R and S.
    const std::string_view name = property.starts_with("Lcl ") ? property.substr(4, 1) : property;
    const FbxId node = m_document.openObject({"AnimationCurveNode", "AnimCurveNode"}, name);
    m_document.open("Properties70");
    for (std::size_t i = 0; i < curves.size(); ++i) {
        m_document.number(channelOf(i), curves[i].front());
    }
    m_document.close();
    m_document.close();
    m_document.connect(node, m_document.layer());
    m_document.connect(node, object, property);
    for (std::size_t i = 0; i < curves.size(); ++i) {
        m_document.connect(addCurve(curves[i], jumps), node, channelOf(i));
    }
}

FbxId FbxCurves::addCurve(const FbxAnimCurve& curve, const std::vector<std::size_t>& jumps) {
    constexpr std::int32_t stepped = 0x2;
    constexpr std::int32_t linear = 0x104;
    // Two weights of a third, packed into a float's bits. Straight lines do not use them.
    constexpr auto usualWeights = std::bit_cast<float>(0x0d050d05);

    const bool isHeld = curve.size() < m_document.keys();
    const FbxAnimCurve ends(2, curve.front());
    const FbxAnimCurve& values = isHeld ? ends : curve;
    // Each run of keys says how it leads to the next key.
    std::vector<std::int32_t> flags;
    std::vector<std::int32_t> runs;
    std::vector<float> tangents;
    for (std::size_t key = 0; key < values.size(); ++key) {
        const std::int32_t flag = !isHeld && std::ranges::binary_search(jumps, key + 1) ? stepped : linear;
        if (flags.empty() || flags.back() != flag) {
            flags.push_back(flag);
            runs.push_back(0);
            tangents.insert(tangents.end(), {0, 0, usualWeights, 0});
        }
        ++runs.back();
    }
    const FbxId id = m_document.openObject({"AnimationCurve", "AnimCurve"}, "");
    m_document.leaf("Default", double{curve.front()});
    m_document.leaf("KeyVer", 4008);
    m_document.leaf("KeyTime", isHeld ? m_endTimes : m_allTimes);
    // Sampled motion deflates slowly and badly.
    m_document.leaf("KeyValueFloat", FbxArray(values, FbxArray::Packing::Raw));
    m_document.leaf("KeyAttrFlags", FbxArray(flags));
    m_document.leaf("KeyAttrDataFloat", FbxArray(tangents));
    m_document.leaf("KeyAttrRefCount", FbxArray(runs));
    m_document.close();
    return id;
}

} // namespace hitmark
