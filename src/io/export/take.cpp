#include "io/export/take.h"

#include "base/contract.h"
#include "base/text.h"

#include <fmt/format.h>

namespace hitmark {

Take Take::of(const Stage& stage, const FilePath& file, const FrameRange& frames, const BakeOptions& options) {
    const double rate = options.rate.value_or(stage.fps);
    HITMARK_ASSERT(rate > 0 && frames.first <= frames.last);
    Result<Cast> cast = castOf(stage, options.actors);
    if (!cast) {
        throw FileError(cast.error());
    }
    const double intervals = std::ceil(static_cast<double>(frames.count() - 1) / stage.fps * rate - 1e-6);
    return {stage, std::move(*cast), file, frames, options, rate, static_cast<std::size_t>(intervals) + 1};
}

const Performer& Take::onlyPerformer(const std::function<bool(const Performer&)>& suits, std::string_view what) const {
    const auto first = std::ranges::find_if(cast, suits);
    if (first == cast.end()) {
        throw FileError(fmt::format("this format holds one {}, and there is none", what));
    }
    if (const auto count = std::ranges::count_if(cast, suits); count > 1) {
        throw FileError(fmt::format("this format holds one {}, and there are {}; choose one, such as '{}'", what, count,
                                    first->id));
    }
    return *first;
}

bool Take::fades(const Performer& performer) const {
    return !performer.crowd && stage.tracks.contains({stage.actors[performer.index].element, "", prop::opacity});
}

std::string Take::stem() const {
    std::string name = file.stem().string();
    std::erase(name, '#');
    name = trim(name, "_-. ");
    return name.empty() ? "scene" : name;
}

} // namespace hitmark
