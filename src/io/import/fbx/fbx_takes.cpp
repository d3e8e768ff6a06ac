#include "io/import/fbx/fbx_takes.h"

#include "base/limits.h"
#include "io/import/fbx/fbx_curve.h"

#include <set>
#include <utility>

namespace hitmark {

namespace {

/// What one layer of a take does to one of a node's three properties.
struct LayerKeys {
    std::size_t property = 0;
    double weight = 1;
    bool adds = false; ///< To the layers under it, which it otherwise replaces.
    Vec3 unkeyed{0};
    std::vector<std::pair<int, FbxCurve>> curves; ///< With their axes.
};

struct KeyedNode {
    const FbxNode* node = nullptr;
    std::vector<LayerKeys> layers; ///< From the lowest.

    Transform at(double time) const {
        FbxPose pose = node->rest;
        Quat addedTurn = noRotation;
        for (const LayerKeys& layer : layers) {
            Vec3 value = layer.unkeyed;
            for (const auto& [axis, curve] : layer.curves) {
                value[axis] = curve.at(time);
            }
            Vec3& blended = pose[layer.property];
            const auto power = [](const Vec3& scale, double by) {
                return glm::sign(scale) * glm::pow(glm::abs(scale), Vec3(by));
            };
            if (!layer.adds && layer.property == 2 && layer.weight < 1) {
                blended = power(blended, 1 - layer.weight) * power(value, layer.weight);
            } else if (!layer.adds && layer.property == 1 && layer.weight < 1) {
                const Quat below = node->pivots.rotationOf(blended);
                addedTurn =
                    glm::conjugate(below) * slerp(below * addedTurn, node->pivots.rotationOf(value), layer.weight);
            } else if (!layer.adds) {
                blended = glm::mix(blended, value, layer.weight);
                addedTurn = layer.property == 1 ? noRotation : addedTurn;
            } else if (layer.property == 0) {
                blended += value * layer.weight;
            } else if (layer.property == 1) {
                addedTurn *= slerp(noRotation, node->pivots.rotationOf(value), layer.weight);
            } else {
                blended *= power(value, layer.weight);
            }
        }
        FbxPivots pivots = node->pivots;
        pivots.postRotation *= glm::conjugate(addedTurn);
        return pivots.localOf(pose) * node->geometric;
    }

    template <class Test>
    bool anyCurve(const Test& test) const {
        return std::ranges::any_of(layers, [&](const LayerKeys& layer) {
            return std::ranges::any_of(layer.curves, [&](const auto& entry) { return test(layer, entry.second); });
        });
    }

    /// In order, each once.
    std::vector<double> keyTimes() const {
        std::vector<double> times;
        for (const LayerKeys& layer : layers) {
            for (const auto& [axis, curve] : layer.curves) {
                std::ranges::copy(curve.times(), std::back_inserter(times));
            }
        }
        std::ranges::sort(times);
        times.erase(std::unique(times.begin(), times.end()), times.end());
        return times;
    }
};

/// 0 if the file does not say.
double declaredFrameRate(const FbxRecord& settings) {
    constexpr std::array<double, 19> rates{0,  120, 100,  60,     50, 48, 30, 30,    29.9700262, 29.9700262,
                                           25, 24,  1000, 23.976, 0,  96, 72, 59.94, 119.88};
    constexpr std::size_t custom = 14;
    const auto mode = static_cast<std::size_t>(settings.property("TimeMode").value(4).whole);
    if (mode == custom) {
        return settings.property("CustomFrameRate").value(4).number;
    }
    return mode < rates.size() ? rates[mode] : 0;
}

class TakeReader {
public:
    TakeReader(const FbxScene& scene, const std::vector<FbxNode>& nodes) : m_scene(scene) {
        for (const FbxNode& node : nodes) {
            for (const FbxScene::Connection& link : scene.connectedTo(node.id, "AnimationCurveNode")) {
                const auto* property = std::ranges::find(fbxPoseProperties, link.property);
                if (property != fbxPoseProperties.end()) {
                    m_driven[link.id] = {&node, property - fbxPoseProperties.begin()};
                }
            }
        }
    }

    NodeAnimation read(const FbxRecord& stack) {
        const std::map<std::size_t, KeyedNode> keyed = keyedNodesOf(stack);
        double start = stack.property("LocalStart").value(4).number / fbxTicksPerSecond;
        double stop = stack.property("LocalStop").value(4).number / fbxTicksPerSecond;
        double first = infinity;
        double last = -infinity;
        double shortestGap = 1;
        for (const auto& [index, node] : keyed) {
            const std::vector<double> times = node.keyTimes();
            first = std::min(first, times.front());
            last = std::max(last, times.back());
            shortestGap = std::min(shortestGap, shortestGapIn(times));
        }
        if (!keyed.empty() && !(stop > start)) {
            start = first;
            stop = last;
        }
        const double rate = declaredFrameRate(m_scene.file().root.child("GlobalSettings"));
        NodeAnimation take{{FbxScene::nameOf(stack), stop - start,
                            rate >= 5 && rate <= 300 ? rate : frameRateOfKeysApart(shortestGap)}};
        for (const auto& [index, node] : keyed) {
            if (node.anyCurve([&](const LayerKeys& /*layer*/, const FbxCurve& curve) {
                    return curve.goesOnWithin(start, stop);
                })) {
                m_warnings.insert("some of its curves go on beyond their keys, and are held there instead");
            }
            take.tracks[index] = trace(node, start, stop, take.timeline.frameRate);
        }
        return take;
    }

    const std::set<std::string>& warnings() const { return m_warnings; }

private:
    std::map<std::size_t, KeyedNode> keyedNodesOf(const FbxRecord& stack) {
        std::map<std::size_t, KeyedNode> keyed;
        bool isLowest = true;
        for (const FbxScene::Connection& layer : m_scene.connectedTo(stack.value(0).whole, "AnimationLayer")) {
            const FbxRecord& percent = layer.object->property("Weight");
            const double weight = isLowest || percent.empty() ? 1 : saturate(percent.value(4).number / 100);
            if (!isLowest && blendsUnusually(layer)) {
                m_warnings.insert(
                    "an animation layer has a keyed weight or blends channel by channel, which is ignored");
            }
            const bool adds =
                !std::exchange(isLowest, false) && layer.object->property("BlendMode").value(4).whole == 0;
            if (layer.object->property("Mute").value(4).whole != 0) {
                continue;
            }
            for (const FbxScene::Connection& curves : m_scene.connectedTo(layer.id, "AnimationCurveNode")) {
                const auto driven = m_driven.find(curves.id);
                if (driven == m_driven.end()) {
                    continue;
                }
                const auto [node, property] = driven->second;
                LayerKeys keys{property, weight, adds, adds ? Vec3(property == 2 ? 1 : 0) : node->rest[property]};
                readCurves(curves, keys);
                if (!keys.curves.empty()) {
                    keyed.try_emplace(node->node, KeyedNode{node}).first->second.layers.push_back(std::move(keys));
                }
            }
        }
        return keyed;
    }

    bool blendsUnusually(const FbxScene::Connection& layer) const {
        return layer.object->property("RotationAccumulationMode").value(4).whole != 0 ||
               std::ranges::count(m_scene.connectedTo(layer.id, "AnimationCurveNode"), "Weight",
                                  &FbxScene::Connection::property) > 0;
    }

    void readCurves(const FbxScene::Connection& curveNode, LayerKeys& keys) const {
        const std::vector<FbxScene::Connection> curves = m_scene.connectedTo(curveNode.id, "AnimationCurve");
        for (int axis = 0; axis < 3; ++axis) {
            const std::string name = std::string("d|") + "XYZ"[axis];
            if (const FbxRecord& unkeyed = curveNode.object->property(name); !unkeyed.empty()) {
                keys.unkeyed[axis] = unkeyed.value(4).number;
            }
            const auto found = std::ranges::find(curves, name, &FbxScene::Connection::property);
            if (found == curves.end()) {
                continue;
            }
            if (FbxCurve curve(*found->object, m_scene.file().isBinary); !curve.empty()) {
                keys.curves.emplace_back(axis, std::move(curve));
            }
        }
    }

    BoneTrack trace(const KeyedNode& node, double start, double stop, double frameRate) {
        // Less than the gap between any two frames, and more than the rounding of a frame's time.
        constexpr double instant = 1e-7;
        std::vector<double> times = node.keyTimes();
        std::erase_if(times, [&](double time) { return time <= start || time >= stop; });
        times.insert(times.begin(), start);
        times.push_back(stop);

        BoneTrack track;
        const auto addKey = [&](double time, double sampledAt) {
            limits::require(++m_keyCount, limits::modelKeys, "keys");
            const Transform local = node.at(sampledAt);
            track.position.add(time - start, local.position);
            track.rotation.add(time - start, local.rotation);
            track.scale.add(time - start, local.scale);
        };
        for (std::size_t i = 0; i < times.size(); ++i) {
            const double time = times[i];
            if (node.anyCurve([&](const LayerKeys& /*layer*/, const FbxCurve& curve) { return curve.jumpsAt(time); })) {
                addKey(time - instant, time - instant);
                addKey(time - instant, time + instant);
            } else {
                addKey(time, time);
            }
            // Angles that change evenly still make a curve. Keys on every frame need none between them.
            const double span = i + 1 < times.size() ? times[i + 1] - time : 0;
            const auto bends = [&](const LayerKeys& layer, const FbxCurve& curve) {
                return curve.bendsAt(time + span / 2) ||
                       (layer.property == 1 && curve.at(time) != curve.at(time + span));
            };
            const int pieces = span * frameRate > 1.5 && node.anyCurve(bends) ? piecesToTrace(span) : 1;
            for (int piece = 1; piece < pieces; ++piece) {
                addKey(time + span * piece / pieces, time + span * piece / pieces);
            }
        }
        return track;
    }

    const FbxScene& m_scene;
    /// The node and the property of each `AnimationCurveNode`.
    std::map<FbxId, std::pair<const FbxNode*, std::size_t>> m_driven;
    std::size_t m_keyCount = 0;
    std::set<std::string> m_warnings;
};

} // namespace

std::vector<NodeAnimation> readFbxTakes(const FbxScene& scene, const std::vector<FbxNode>& nodes, SideFiles& files) {
    TakeReader reader(scene, nodes);
    std::vector<NodeAnimation> takes;
    for (const FbxRecord& object : scene.file().root.child("Objects").children) {
        if (object.name == "AnimationStack") {
            takes.push_back(reader.read(object));
        }
    }
    for (const std::string& warning : reader.warnings()) {
        files.warn(warning + "; bake its animation before exporting it");
    }
    return takes;
}

} // namespace hitmark
