#include "io/import/gltf_source.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <tiny_gltf.h>

#include <cstring>
#include <set>

namespace hitmark {

namespace {

constexpr std::size_t glbJsonStart = 20;

bool isGlb(std::string_view gltf) {
    return gltf.starts_with("glTF") && gltf.size() >= glbJsonStart;
}

std::string_view jsonPartOf(std::string_view gltf) {
    if (!isGlb(gltf)) {
        return gltf;
    }
    std::uint32_t length = 0;
    std::memcpy(&length, gltf.data() + 12, sizeof length);
    return gltf.substr(glbJsonStart, length);
}

/// Empty unless the accessor is plain floats that lie within their buffer.
std::vector<Vec4> floatsOf(const tinygltf::Model& gltf, int index) {
    const tinygltf::Accessor& accessor = gltf.accessors.at(static_cast<std::size_t>(index));
    if (accessor.componentType != TINYGLTF_COMPONENT_TYPE_FLOAT || accessor.sparse.isSparse) {
        return {};
    }
    const tinygltf::BufferView& view = gltf.bufferViews.at(static_cast<std::size_t>(accessor.bufferView));
    const std::vector<unsigned char>& data = gltf.buffers.at(static_cast<std::size_t>(view.buffer)).data;
    const std::size_t size =
        sizeof(float) * std::clamp(tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type)), 1, 4);
    std::vector<Vec4> values;
    for (std::size_t at = view.byteOffset + accessor.byteOffset; values.size() < accessor.count;
         at += std::max(view.byteStride, size)) {
        if (at > data.size() || size > data.size() - at) {
            return {};
        }
        std::array<float, 4> value{};
        std::memcpy(value.data(), data.data() + at, size);
        values.emplace_back(value[0], value[1], value[2], value[3]);
    }
    return values;
}

Channel<Vec4> traceSteps(const std::vector<Vec4>& times, const std::vector<Vec4>& values) {
    Channel<Vec4> traced;
    for (std::size_t i = 0; i < times.size(); ++i) {
        // A float's time may fall just after the frame that it stands for, which would then show the old value.
        const double time = times[i].x * (1 - 2e-7);
        if (i > 0) {
            traced.add(time, values[i - 1]);
        }
        traced.add(time, values[i]);
    }
    return traced;
}

/// Each key has three values: the slope on arrival, the value itself, and the slope on leaving.
Channel<Vec4> traceSpline(const std::vector<Vec4>& times, const std::vector<Vec4>& values) {
    // The common frame rates divide it.
    constexpr double keysPerSecond = 120;
    constexpr double mostBetweenKeys = 240;
    Channel<Vec4> traced;
    for (std::size_t i = 0; i + 1 < times.size(); ++i) {
        const double span = times[i + 1].x - times[i].x;
        const int steps = static_cast<int>(std::clamp(std::round(span * keysPerSecond), 1.0, mostBetweenKeys));
        for (int step = 0; step < steps; ++step) {
            const double u = static_cast<double>(step) / steps;
            traced.add(times[i].x + u * span,
                       glm::mix(values[3 * i + 1], values[3 * i + 4], u * u * (3 - 2 * u)) +
                           span * u * (1 - u) * ((1 - u) * values[3 * i + 2] - u * values[3 * i + 3]));
        }
    }
    traced.add(times.back().x, values[values.size() - 2]);
    return traced;
}

bool traceChannel(const tinygltf::Model& gltf, const tinygltf::AnimationSampler& sampler, const std::string& path,
                  BoneTrack& track) {
    const bool steps = sampler.interpolation == "STEP";
    const std::vector<Vec4> times = floatsOf(gltf, sampler.input);
    const std::vector<Vec4> values = floatsOf(gltf, sampler.output);
    const auto isFinite = [](const Vec4& value) { return std::isfinite(glm::length(value)); };
    if (times.empty() || values.size() != times.size() * (steps ? 1 : 3) || !std::ranges::all_of(times, isFinite) ||
        !std::ranges::all_of(values, isFinite)) {
        return false;
    }
    const Channel<Vec4> traced = steps ? traceSteps(times, values) : traceSpline(times, values);
    if (path == "rotation") {
        track.rotation = {traced.times};
        for (const Vec4& value : traced.values) {
            track.rotation.values.push_back(glm::normalize(Quat(value.w, value.x, value.y, value.z)));
        }
    } else {
        Channel<Vec3>& channel = path == "scale" ? track.scale : track.position;
        channel.times = traced.times;
        channel.values = std::vector<Vec3>(traced.values.begin(), traced.values.end());
    }
    return true;
}

bool traceAnimation(const tinygltf::Model& gltf, const tinygltf::Animation& source, NodeAnimation& animation) {
    bool whole = true;
    for (const tinygltf::AnimationChannel& channel : source.channels) {
        const tinygltf::AnimationSampler& sampler = source.samplers.at(static_cast<std::size_t>(channel.sampler));
        if (sampler.interpolation != "LINEAR" && channel.target_path != "weights") {
            const std::string& node = gltf.nodes.at(static_cast<std::size_t>(channel.target_node)).name;
            whole = traceChannel(gltf, sampler, channel.target_path, animation.tracks.at(node)) && whole;
        }
    }
    return whole;
}

} // namespace

std::string withUniqueNodeNames(std::string gltf) {
    const std::string_view oldJson = jsonPartOf(gltf);
    nlohmann::json json = nlohmann::json::parse(oldJson, nullptr, false);
    if (!json.is_object() || !json["nodes"].is_array()) {
        return gltf;
    }
    bool renamed = false;
    std::set<std::string> taken;
    for (nlohmann::json& node : json["nodes"]) {
        if (!node.is_object()) {
            return gltf;
        }
        const std::string written = node["name"].is_string() ? node["name"].get<std::string>() : "";
        std::string name = written.empty() ? fmt::format("nodes[{}]", taken.size()) : written;
        while (!taken.insert(name).second) {
            name += fmt::format("_{}", taken.size());
        }
        renamed = renamed || name != written;
        node["name"] = name;
    }
    if (!renamed) {
        return gltf;
    }
    std::string newJson = json.dump();
    if (!isGlb(gltf)) {
        return newJson;
    }
    newJson.resize((newJson.size() + 3) / 4 * 4, ' ');
    gltf.replace(glbJsonStart, oldJson.size(), newJson);
    const std::array lengths{static_cast<std::uint32_t>(gltf.size()), static_cast<std::uint32_t>(newJson.size())};
    std::memcpy(gltf.data() + 8, lengths.data(), sizeof lengths);
    return gltf;
}

bool traceGltfEasing(std::string_view gltf, const FilePath& folder, std::vector<NodeAnimation>& animations) {
    const std::string_view json = jsonPartOf(gltf);
    if (json.find("\"STEP\"") == std::string_view::npos && json.find("\"CUBICSPLINE\"") == std::string_view::npos) {
        return true;
    }
    tinygltf::TinyGLTF reader;
    reader.SetImageLoader([](auto... /*image*/) { return true; }, nullptr);
    tinygltf::Model model;
    std::string error;
    std::string warning;
    const char* bytes = std::to_address(gltf.begin());
    const auto size = static_cast<unsigned>(gltf.size());
    bool whole = isGlb(gltf)
                     ? reader.LoadBinaryFromMemory(&model, &error, &warning,
                                                   reinterpret_cast<const unsigned char*>(bytes), size, folder.string())
                     : reader.LoadASCIIFromString(&model, &error, &warning, bytes, size, folder.string());
    try {
        for (std::size_t i = 0; i < model.animations.size(); ++i) {
            whole = traceAnimation(model, model.animations[i], animations.at(i)) && whole;
        }
    } catch (const std::out_of_range&) {
        return false;
    }
    return whole;
}

} // namespace hitmark
