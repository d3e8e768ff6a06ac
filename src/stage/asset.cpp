#include "stage/asset.h"

#include "base/text.h"

#include <fmt/format.h>

namespace hitmark {

const Skeleton& skeletonOf(const ModelPtr& model) {
    static const Skeleton none;
    return model ? model->skeleton : none;
}

BoneIndex boneOrError(const Skeleton& skeleton, const std::string& name, std::string_view owner, const Element& where,
                      Diagnostics& diagnostics) {
    const BoneIndex bone = skeleton.find(name);
    if (bone == noBone && !name.empty()) {
        diagnostics.push_back(
            errorAt(where, "unknown-bone",
                    fmt::format("{} has no bone '{}'{}", owner, name, suggestion(name, skeleton.names()))));
    }
    return bone;
}

ClipPtr Asset::clip(std::string_view name) const {
    const auto found = std::ranges::find(clips, name, &Clip::name);
    return found == clips.end() ? nullptr : *found;
}

Names Asset::clipNames() const {
    Names names(clips.size());
    std::ranges::transform(clips, names.begin(), &Clip::name);
    return names;
}

ClipPtr Asset::requireClip(const std::string& name, const Element& where, Diagnostics& diagnostics) const {
    ClipPtr found = clip(name);
    if (!found && !name.empty()) {
        diagnostics.push_back(
            errorAt(where, "unknown-clip",
                    fmt::format("model '{}' has no clip '{}'{}", id, name, suggestion(name, clipNames()))));
    }
    return found;
}

BoneIndex Asset::requireBone(const std::string& name, const Element& where, Diagnostics& diagnostics) const {
    return boneOrError(model->skeleton, name, fmt::format("model '{}'", id), where, diagnostics);
}

std::vector<BoneIndex> Asset::requireBones(const Names& names, const Element& where, Diagnostics& diagnostics) const {
    std::vector<BoneIndex> bones;
    for (const std::string& name : names) {
        bones.push_back(requireBone(name, where, diagnostics));
    }
    std::erase(bones, noBone);
    return bones;
}

Names guessGaitClips(const Names& clipNames) {
    Names chosen;
    for (const std::string_view words : {"idle stand survey rest", "walk", "run sprint gallop"}) {
        const auto found = std::ranges::find_if(clipNames, [&](const std::string& name) {
            return std::ranges::any_of(split(words, " "), [&](std::string_view word) {
                return lowerCase(name).find(word) != std::string::npos;
            });
        });
        if (found != clipNames.end()) {
            chosen.push_back(*found);
        } else if (chosen.empty()) {
            return {};
        }
    }
    return chosen.size() > 1 ? chosen : Names();
}

} // namespace hitmark
