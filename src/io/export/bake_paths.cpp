#include "base/numbers.h"
#include "io/export/writers.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

void writePathsFile(Take& take, const ExportFiles& files) {
    take.progress(1);
    files.write(take.file, writeSolvedPaths(take.stage, take.options.actors));
    take.notes.emplace_back("this file has only the paths; glTF carries the rest of the scene");
}

} // namespace

const BakeWriter writers::solvedPaths{.write = writePathsFile, .hasPoses = false};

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
