#include "rig/retarget/bone_map.h"

#include "base/text.h"

#include <array>

namespace hitmark {

namespace {

struct BodyPart {
    std::string_view name;
    bool sided;
    std::string_view aliases; ///< Best first.
};

// A bone serves one part only, so the order matters: "shoulder" is the upper arm only where nothing better is.
constexpr std::array bodyParts = std::to_array<BodyPart>({
    {"hips", false, "hips pelvis hip root"},
    {"chest", false, "upperchest chest2 chest spine3 spine03 spine2 spine02 spine1 thorax torso top"},
    {"spine", false, "spine spine01 abdomen lowerback spine1 chest waist middle"},
    {"neck", false, "neck neck01 neck1"},
    {"head", false, "head"},
    {"upper_arm", true, "upperarm uparm arm shldr humerus shoulder sholda"},
    {"shoulder", true, "shoulder clavicle collar"},
    {"forearm", true, "forearm lowerarm lowarm elbow elbo radius"},
    {"hand", true, "hand wrist"},
    {"thigh", true, "thigh upleg upperleg femur hip"},
    {"shin", true, "shin calf lowerleg lowleg leg knee tibia"},
    {"foot", true, "foot ankle"},
    {"toe", true, "toebase toe toes toe0 ball"},
});

/// Lower-case letters and digits, without the rig's prefix.
std::string bareName(std::string_view name) {
    name.remove_prefix(name.find_last_of(":|") + 1);
    std::string bare = lowerCase(name);
    std::erase_if(bare, [](char c) { return !isLetter(c) && !isDigit(c); });
    for (const std::string_view prefix : {"mixamorig", "character1", "bip001", "bip01", "def", "ccbase"}) {
        if (bare.starts_with(prefix)) {
            return bare.substr(prefix.size());
        }
    }
    return bare;
}

} // namespace

HumanoidBones findHumanoidBones(const Skeleton& skeleton) {
    std::map<std::string, BoneIndex> unused;
    for (BoneIndex i = 0; i < skeleton.size(); ++i) {
        unused.emplace(bareName(skeleton[i].name), i);
    }
    HumanoidBones found;
    const auto claim = [&](const BodyPart& part, const std::string& suffix, const std::string& side) {
        for (const std::string_view aliasView : split(part.aliases, " ")) {
            const std::string alias(aliasView);
            const std::string letter = side.substr(0, 1);
            for (const std::string& spelling : {side + alias, letter + alias, alias + letter, alias + side}) {
                if (const auto bone = unused.extract(spelling)) {
                    found[std::string(part.name) + suffix] = bone.mapped();
                    return;
                }
            }
        }
    };
    for (const BodyPart& part : bodyParts) {
        if (part.sided) {
            claim(part, "_l", "left");
            claim(part, "_r", "right");
        } else {
            claim(part, "", "");
        }
    }
    return found;
}

BoneMap mapBones(const Skeleton& source, const Skeleton& target) {
    BoneMap map(target.size(), noBone);
    const HumanoidBones sourceParts = findHumanoidBones(source);
    for (const auto& [part, bone] : findHumanoidBones(target)) {
        if (const auto match = sourceParts.find(part); match != sourceParts.end()) {
            map[bone] = match->second;
        }
    }
    for (BoneIndex bone = 0; bone < target.size(); ++bone) {
        const BoneIndex namesake = source.find(target[bone].name);
        if (map[bone] == noBone && std::ranges::find(map, namesake) == map.end()) {
            map[bone] = namesake;
        }
    }
    return map;
}

} // namespace hitmark
