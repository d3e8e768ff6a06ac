#include "io/export/bake.h"

#include "base/contract.h"
#include "io/export/formats.h"
#include "io/export/writers.h"
#include "sim/simulation.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

void requireRoomInOneFile(const Take& take, const BakeWriter& writer) {
    double bytes = 0;
    for (const Performer& performer : take.cast) {
        bytes += writer.bytesPerKey(performer, take.options) * static_cast<double>(take.keys);
    }
    if (bytes > 4e9) {
        throw FileError(fmt::format("the animation would take about {:.1f} GB, and one file holds 4; bake a shorter "
                                    "range, at a lower rate, or fewer actors",
                                    bytes / 1e9));
    }
}

/// Refuses what it can before the simulation, which could take long.
std::vector<FilePath> planFiles(const Take& take, const ExportFormat& format) {
    const BakeWriter& writer = required(format.writer);
    if (writer.hasPoses) {
        requireFramesWithinLimit(take.keys);
    }
    if (writer.bytesPerKey) {
        requireRoomInOneFile(take, writer);
    }
    std::vector<FilePath> files;
    if (format.has(ExportFormat::FileForEachFrame)) {
        requireFileForEachFrame(take.file, take.keys);
        for (std::size_t key = 0; key < take.keys; ++key) {
            files.push_back(numbered(take.file, take.frameNumberOf(key)));
        }
    } else {
        files.push_back(take.file);
    }
    if (writer.sideFiles) {
        std::ranges::move(writer.sideFiles(take), std::back_inserter(files));
    }
    return files;
}

} // namespace

Names bake(const Stage& stage, const Destination& destination, const FrameRange& frames, const Progress& progress,
           const BakeOptions& options) {
    const ExportFormat& format = exportFormatOf(destination.file, ExportCommand::Bake, options.shots);
    const BakeWriter& writer = required(format.writer);
    Take take = Take::of(stage, destination.file, frames, options);
    const ExportFiles files(planFiles(take, format), destination.sources);

    const double simulationShare = writer.hasPoses && stage.signature != 0 ? 0.6 : 0;
    if (writer.hasPoses) {
        take.stage = simulated(std::move(take.stage), take.timeOf(take.keys - 1),
                               [&](double done) { progress(done * simulationShare); });
    }
    take.progress = [&](double done) { progress(glm::mix(simulationShare, 1.0, done)); };
    writer.write(take, files);
    return take.notes;
}

std::vector<FilePath> filesOfBake(const Stage& stage, const FilePath& file, const FrameRange& frames,
                                  const BakeOptions& options) {
    const ExportFormat& format = exportFormatOf(file, ExportCommand::Bake, options.shots);
    return planFiles(Take::of(stage, file, frames, options), format);
}

} // namespace hitmark
