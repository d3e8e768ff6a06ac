#include "io/import/gltf/vrm.h"

#include "io/gltf_material.h"

#include <algorithm>

namespace hitmark {

namespace {

/// By VRM's own names.
std::map<std::string, int> humanBonesOf(const tinygltf::Model& gltf) {
    std::map<std::string, int> nodes;
    for (const char* extension : {"VRM", "VRMC_vrm", "VRMC_vrm_animation"}) {
        const tinygltf::Value& bones =
            fieldOf(fieldOf(extensionIn(gltf.extensions, extension), "humanoid"), "humanBones");
        for (const tinygltf::Value& bone : bones.Get<tinygltf::Value::Array>()) {
            nodes[fieldOf(bone, "bone").Get<std::string>()] = indexOf(bone, "node");
        }
        for (const auto& [name, bone] : bones.Get<tinygltf::Value::Object>()) {
            nodes[name] = indexOf(bone, "node");
        }
    }
    return nodes;
}

} // namespace

std::map<std::string, int> vrmBodyNodes(const tinygltf::Model& gltf) {
    // The rest of the body is found from these.
    constexpr auto limbs = std::to_array<std::pair<const char*, const char*>>({{"UpperArm", "upper_arm"},
                                                                               {"LowerArm", "forearm"},
                                                                               {"Hand", "hand"},
                                                                               {"UpperLeg", "thigh"},
                                                                               {"LowerLeg", "shin"},
                                                                               {"Foot", "foot"},
                                                                               {"Toes", "toe"}});
    const std::map<std::string, int> declared = humanBonesOf(gltf);
    std::map<std::string, int> parts;
    const auto take = [&](const std::string& name, const std::string& part) {
        if (const auto found = declared.find(name); found != declared.end() && found->second >= 0) {
            parts[part] = found->second;
        }
    };
    for (const auto& [name, part] : limbs) {
        take(std::string("left") + name, std::string(part) + "_l");
        take(std::string("right") + name, std::string(part) + "_r");
    }
    take("hips", "hips");
    take("head", "head");
    return parts;
}

std::map<std::string, std::vector<VrmBind>> vrmVowels(const tinygltf::Model& gltf) {
    const tinygltf::Value& groups =
        fieldOf(fieldOf(extensionIn(gltf.extensions, "VRM"), "blendShapeMaster"), "blendShapeGroups");
    const tinygltf::Value& presets =
        fieldOf(fieldOf(extensionIn(gltf.extensions, "VRMC_vrm"), "expressions"), "preset");
    const auto weightOf = [](const tinygltf::Value& bind, double full) {
        const tinygltf::Value& weight = fieldOf(bind, "weight");
        return weight.IsNumber() ? std::clamp(weight.GetNumberAsDouble() / full, 0.0, 1.0) : 1;
    };
    std::map<std::string, std::vector<VrmBind>> vowels;
    for (const auto& [name, oldName] : {std::pair("aa", "a"), {"ih", "i"}, {"ou", "u"}, {"ee", "e"}, {"oh", "o"}}) {
        for (const tinygltf::Value& bind :
             fieldOf(fieldOf(presets, name), "morphTargetBinds").Get<tinygltf::Value::Array>()) {
            vowels[name].push_back({-1, indexOf(bind, "node"), indexOf(bind, "index"), weightOf(bind, 1)});
        }
        for (const tinygltf::Value& group : groups.Get<tinygltf::Value::Array>()) {
            if (vowels.contains(name) || fieldOf(group, "presetName").Get<std::string>() != oldName) {
                continue;
            }
            for (const tinygltf::Value& bind : fieldOf(group, "binds").Get<tinygltf::Value::Array>()) {
                vowels[name].push_back({indexOf(bind, "mesh"), -1, indexOf(bind, "index"), weightOf(bind, 100)});
            }
        }
    }
    return vowels;
}

bool facesBackward(const tinygltf::Model& gltf) {
    return gltf.extensions.contains("VRM") && !gltf.extensions.contains("VRMC_vrm");
}

} // namespace hitmark
