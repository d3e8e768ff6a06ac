#include "stage/features/model/borrowed_clips.h"

#include "base/contract.h"
#include "builtin/builtin_models.h"
#include "stage/asset.h"
#include "stage/features/model/schema.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitmark {

namespace {

std::string sourceNameOf(const Element& lender) {
    return lender.kind == kinds::model ? "the built-in man" : lender.value(prop::file);
}

} // namespace

BoneMap boneMapOf(const Element& lender, const Skeleton& source, const Skeleton& target, Diagnostics& diagnostics) {
    BoneMap map = mapBones(source, target);
    for (const Element* pair : lender.all(kinds::map)) {
        const BoneIndex bone = boneOrError(target, pair->value(prop::mappedBone), "the model", *pair, diagnostics);
        if (bone != noBone) {
            map[bone] = boneOrError(source, pair->value(prop::mappedSource), sourceNameOf(lender), *pair, diagnostics);
        }
    }
    return map;
}

const Model& builtinClipsModel() {
    return required(builtinModel("man"));
}

BorrowedClips borrowClips(const Element& lender, const Model& source, const std::vector<std::size_t>& animations,
                          const Model& target, const std::string& modelId, Diagnostics& diagnostics) {
    const BoneMap map = boneMapOf(lender, source.skeleton, target.skeleton, diagnostics);
    const double from = lender.kind == kinds::clip
                            ? lender.value(prop::from).offset(source.animations[animations.front()].frameRate)
                            : 0;
    Result<std::vector<Retargeted>> played = retarget(source, animations, target, map, std::max(from, 0.0));
    if (!played) {
        diagnostics.push_back(errorAt(lender, "bone-map",
                                      fmt::format("the motion of {} cannot play on model '{}': {}",
                                                  sourceNameOf(lender), modelId, played.error())));
        return {};
    }
    BorrowedClips borrowed;
    const auto isDoubtful = [](const Retargeted& each) { return !each.doubts.empty(); };
    if (const auto first = std::ranges::find_if(*played, isDoubtful); first != played->end()) {
        const auto others = std::ranges::count_if(*played, isDoubtful) - 1;
        borrowed.doubt =
            warningAt(lender, "retarget",
                      fmt::format("clip '{}'{} from {} may look wrong on model '{}': {}; check the bone map",
                                  lender.kind == kinds::clip ? lender.id() : first->animation.name,
                                  others > 0 ? fmt::format(" and {} more", others) : "", sourceNameOf(lender), modelId,
                                  fmt::join(first->doubts, ", and ")));
    }
    for (Retargeted& each : *played) {
        borrowed.animations.push_back(std::move(each.animation));
    }
    return borrowed;
}

} // namespace hitmark
