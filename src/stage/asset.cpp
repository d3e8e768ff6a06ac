#include "stage/asset.h"

#include "base/text.h"
#include "builtin/builtin_models.h"
#include "builtin/people/person.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// By the first of `words` that any name holds. `Idle` is the plain one, beside `Sword_Idle`.
ClipPtr plainestClipWith(const std::vector<std::string_view>& words, const std::vector<ClipPtr>& clips) {
    for (const std::string_view word : words) {
        ClipPtr plainest;
        for (const ClipPtr& clip : clips) {
            if (lowerCase(clip->name()).find(word) != std::string::npos &&
                (!plainest || clip->name().size() < plainest->name().size())) {
                plainest = clip;
            }
        }
        if (plainest) {
            return plainest;
        }
    }
    return nullptr;
}

} // namespace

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

bool Asset::hasDefaultGait() const {
    return isPerson() || id == mannequinName || id == "boxy_soldier" || id == "round_soldier";
}

bool Asset::isPerson() const {
    return isBuiltin && Person::named(id);
}

ClipPtr Asset::clip(std::string_view name) const {
    for (const std::vector<ClipPtr>* list : {&clips, &builtinClips}) {
        if (const auto found = std::ranges::find(*list, name, &Clip::name); found != list->end()) {
            return *found;
        }
    }
    return nullptr;
}

Names Asset::clipNames() const {
    Names names;
    std::ranges::transform(clips, std::back_inserter(names), &Clip::name);
    std::ranges::transform(builtinClips, std::back_inserter(names), &Clip::name);
    return names;
}

ClipPtr Asset::requireClip(const std::string& name, const Element& where, Diagnostics& diagnostics) const {
    ClipPtr found = clip(name);
    if (!found && !name.empty()) {
        diagnostics.push_back(
            errorAt(where, "unknown-clip",
                    fmt::format("model '{}' has no clip '{}'{}", id, name, suggestion(name, clipNames()))));
    }
    if (builtinDoubt && std::ranges::count(builtinClips, found) > 0) {
        diagnostics.push_back(*builtinDoubt);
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

Names Asset::guessGaitClips() const {
    Names chosen;
    for (const std::string_view words : {"idle stand survey rest", "walk", "run jog sprint gallop"}) {
        if (const ClipPtr found = plainestClipWith(split(words, " "), clips)) {
            chosen.push_back(found->name());
        } else if (chosen.size() < 2) {
            return builtinClips.empty() ? Names() : Names{"idle", "walk", "run", "sprint"};
        }
    }
    return chosen;
}

} // namespace hitmark
