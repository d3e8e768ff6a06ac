#include "io/export/take.h"

#include "base/text.h"
#include "io/images.h"
#include <fmt/format.h>

namespace hitmark {

const Performer& Take::soloist(const std::function<bool(const Performer&)>& suits, std::string_view what) const {
    const auto count = std::ranges::count_if(cast, suits);
    if (count != 1) {
        throw FileError(count == 0 ? fmt::format("this format holds one {}, and there is none", what)
                                   : fmt::format("this format holds one {}, and there are {}; choose one, such as '{}'",
                                                 what, count, std::ranges::find_if(cast, suits)->id));
    }
    return *std::ranges::find_if(cast, suits);
}

std::vector<std::vector<Transform>> Take::rigidMotionOf(const Performer& performer) {
    std::vector<std::vector<Transform>> motion;
    const ActorFrame first = Performance(stage, timeOf(0)).frameOf(performer);
    bool scales = false;
    bool morphs = false;
    for (std::size_t key = 0; key < keys; ++key) {
        report(key);
        const ActorFrame frame = Performance(stage, timeOf(key)).frameOf(performer);
        std::vector<Transform>& placed = motion.emplace_back(1, Transform{frame.world.position, frame.world.rotation});
        scales = scales || glm::distance(frame.world.scale, first.world.scale) > 1e-6;
        morphs = morphs || frame.morphWeights != first.morphWeights;
        for (BoneIndex bone = 0; bone < performer.skeleton().size(); ++bone) {
            placed.push_back({frame.bonePosition(bone), frame.boneRotation(bone)});
            scales =
                scales || glm::distance(frame.posture.pose()[bone].scale, performer.skeleton()[bone].rest.scale) > 1e-4;
        }
    }
    if (scales || morphs) {
        notes.push_back(fmt::format("this format has no keys for {}, so '{}' keeps that of its first frame",
                                    scales ? "scale" : "shape", performer.id));
    }
    return motion;
}

std::string Take::stem() const {
    std::string name = file.stem().string();
    std::erase(name, '#');
    name = trim(name, "_-. ");
    return name.empty() ? "scene" : name;
}

std::string Take::writeTexture(const Image& image, std::size_t number) const {
    const std::string bytes = image.original.empty() ? encodePng(image) : image.original;
    std::string name = fmt::format("{}_texture{}.{}", stem(), number, bytes.starts_with("\x89PNG") ? "png" : "jpg");
    writeFileAtomically(file.parent_path() / name, bytes);
    return name;
}

} // namespace hitmark
