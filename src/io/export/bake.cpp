#include "io/export/bake.h"

#include "base/numbers.h"
#include "io/export/take.h"
#include "sim/simulation.h"
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitmark {

namespace {

/// Before the simulation, which could take long.
void checkSize(const Take& take, const std::string& extension) {
    // Past this, single-precision key times run together.
    constexpr std::size_t mostKeys = 2'000'000;
    if (take.keys > mostKeys) {
        throw FileError(
            fmt::format("{} frames are more than the limit of {}; bake a shorter range", take.keys, mostKeys));
    }
    double bytes = 0;
    for (const Performer& performer : take.cast) {
        const auto bones = static_cast<double>(performer.skeleton().size());
        bytes += (extension == ".csv" ? 150 * (1 + (take.options.bones ? bones : 0)) : 28 + 16 * bones) *
                 static_cast<double>(take.keys);
    }
    if (bytes > 4e9 && (extension.starts_with(".gl") || extension == ".csv")) {
        throw FileError(fmt::format("the animation would take about {:.1f} GB, and one file holds 4; bake a shorter "
                                    "range, at a lower rate, or fewer actors",
                                    bytes / 1e9));
    }
    if (extension == ".obj" && take.keys > 1 && !isSequence(take.file)) {
        throw FileError("an OBJ file holds one frame; name a sequence like frame_####.obj, or bake a single frame");
    }
}

} // namespace

bool isBakeFormat(const FilePath& file) {
    return std::ranges::count(bakeExtensions, extensionOf(file)) > 0;
}

FilePath numbered(const FilePath& pattern, long frame) {
    std::string name = pattern.filename().string();
    const std::size_t last = name.rfind('#');
    if (last != std::string::npos) {
        const std::size_t first = name.find_last_not_of('#', last) + 1;
        name.replace(first, last + 1 - first, fmt::format("{:0{}}", frame, last + 1 - first));
    }
    return pattern.parent_path() / name;
}

Names bake(const Stage& stage, const FilePath& file, const FrameRange& frames, const Progress& progress,
           const BakeOptions& options) {
    if (!isBakeFormat(file)) {
        throw FileError(fmt::format("its name must end in one of {}", fmt::join(bakeExtensions, ", ")));
    }
    const Result<Cast> cast = castOf(stage, options.actors);
    if (!cast) {
        throw FileError(cast.error());
    }
    const std::string extension = extensionOf(file);
    if (extension == ".xml") {
        progress(1);
        writeFileAtomically(file, writeSolvedPaths(stage, options.actors));
        return {"this file has only the paths; glTF carries the rest of the scene"};
    }
    const double rate = options.rate.value_or(stage.fps);
    const double intervals = std::ceil(static_cast<double>(frames.count() - 1) / stage.fps * rate - 1e-6);
    Take take{stage, *cast, file, frames, options, progress, rate, static_cast<std::size_t>(intervals) + 1};
    if (extension == ".otio") {
        bakeTimeline(take);
        return take.notes;
    }
    checkSize(take, extension);
    const double simulating = stage.signature != 0 ? 0.6 : 0;
    take.stage =
        simulated(std::move(take.stage), take.timeOf(take.keys - 1), [&](double done) { progress(done * simulating); });
    take.progress = [&](double done) { progress(glm::mix(simulating, 1.0, done)); };
    static const std::map<std::string, void (*)(Take&)> writers{{".glb", bakeGltf}, {".gltf", bakeGltf},
                                                                {".bvh", bakeBvh},  {".ms3d", bakeMilkShape},
                                                                {".obj", bakeObj},  {".csv", bakeCsv}};
    writers.at(extension)(take);
    return take.notes;
}

std::string writeSolvedPaths(const Stage& stage, const Names& only) {
    std::string text = fmt::format("<scene version=\"{}\" fps=\"{}\">\n", formatVersion, formatNumber(stage.fps));
    for (const StageActor& actor : stage.actors) {
        if (!actor.path || (!only.empty() && std::ranges::count(only, actor.id) == 0)) {
            continue;
        }
        text += fmt::format("  <actor id=\"{}\">\n    <path>\n", actor.id);
        for (const AccelerationPoint& point : actor.path->trajectory->solved().points) {
            text += fmt::format("      <AP time=\"{}\" p0=\"{}\" v0=\"{}\" a0=\"{}\"/>\n", formatNumber(point.time),
                                formatVector(point.p0), formatVector(point.v0), formatVector(point.a0));
        }
        text += "    </path>\n  </actor>\n";
    }
    return text + "</scene>\n";
}

} // namespace hitmark
